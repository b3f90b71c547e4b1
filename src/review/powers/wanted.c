#include "review/powers/wanted.h"

#include "review/powers/news.h"

enum {
    MAX_WAVES = 8,  /* then all is read at once */
    MAX_WORDS = 16, /* to search for */
};

static bool is_waiting(const struct powers_source *source)
{
    return source->member && source->pair->turn == PAIR_WAITING;
}

/*
 * The name in `path` that the module or a class did not have, neither of its own nor by a star or a
 * base. Empty if code that did not change can have known of the symbol. `old` may be NULL.
 */
static struct str new_name(const struct python_calls *old, struct str path)
{
    struct str known = path;
    while (known.len > strlen("@") && (!old || python_calls_find(old, known) == PYTHON_NO_SYMBOL))
        known = python_path_shorter(known);
    const struct python_symbol *holder =
        old ? &old->symbols.items[python_calls_find(old, known)] : NULL;
    if (holder &&
        ((known.len > strlen("@") && !holder->is_class) || holder->first_alias != PYTHON_NO_LINK))
        return STR_NONE;
    struct str name = str_skip(path, known.len + 1);
    return str_head(name, str_find_byte(name, '.'));
}

/* Starts from what is new under the old names. New names matter if that leads to them. */
static void follow_news(struct powers_wanted *wanted, const struct powers_study *study,
                        struct powers_source *source)
{
    const struct python_calls *calls = source->calls;
    const size_t *index = map_get(&study->modules[OLD], source->module);
    const struct python_calls *old = index ? study->sources[*index][OLD].calls : NULL;
    wanted->all |= index && !old; /* it hides a module that waits */
    source->is_followed = true;
    for (size_t i = 0; i < calls->uses.len; i++) {
        const struct python_use *use = &calls->uses.items[i];
        struct str path = calls->symbols.items[use->site.symbol].path;
        if (!python_use_acts(use->watch, &use->site) || !powers_site_differs(source, &use->site))
            continue;
        struct str name = new_name(old, path);
        wanted->all |= !name.len;
        if (name.len)
            VEC_PUSH(&wanted->words, name);
    }
    for (size_t i = 0; i < calls->links.len; i++) {
        const struct python_link *link = &calls->links.items[i];
        if (!powers_site_differs(source, &link->site))
            continue;
        wanted->all |= powers_link_names_main(link);
        bool may_run = !new_name(old, calls->symbols.items[link->site.symbol].path).len;
        if (may_run || !link->is_alias)
            VEC_PUSH(&wanted->pending, (struct pending_link){source, link, may_run});
    }
}

static void visit(struct powers_wanted *wanted, struct powers_node *node)
{
    const struct python_symbol *symbol = powers_symbol_of(node);
    const struct python_link *links = node->source->calls->links.items;
    if (node->is_visited)
        return;
    node->is_visited = true;
    wanted->all |= symbol->acts;
    for (uint32_t i = symbol->first_call; i != PYTHON_NO_LINK; i = links[i].next)
        VEC_PUSH(&wanted->pending, (struct pending_link){node->source, &links[i], true});
}

/* Those that lead into a source that waits stay pending. */
static void follow_pending(struct powers_wanted *wanted, struct powers_study *study)
{
    struct powers_targets targets = {0};
    size_t kept = 0;
    for (size_t i = 0; i < wanted->pending.len; i++) {
        struct pending_link pending = wanted->pending.items[i];
        if (wanted->all && !pending.link->is_alias)
            continue;
        powers_resolve(study, pending.source, pending.link, &targets);
        /* `import a as b` may change what each `b.name()` does, wherever `b` is imported. */
        if (pending.link->is_alias &&
            (targets.watch || (targets.is_module && pending.link->renames)))
            wanted->all = study->aliases_changed = true;
        wanted->all |= pending.may_run && targets.watch;
        for (size_t n = 0; n < targets.nodes.len && pending.may_run; n++)
            visit(wanted, targets.nodes.items[n]);
        if (targets.incomplete)
            wanted->pending.items[kept++] = pending;
    }
    wanted->pending.len = kept;
    VEC_RELEASE(&targets.nodes);
}

static bool is_needed(const struct powers_wanted *wanted, const struct powers_source *source)
{
    const struct pair *pair = source->pair;
    if (source->is_wanted)
        return true;
    if (pair->is_test && pair->was_test)
        return false;
    return wanted->all || wanted->is_sifting || source->member->place.area == AREA_TESTS;
}

/* False if there was none to ask for. */
static bool ask_for_needed(const struct powers_wanted *wanted, struct powers_study *study)
{
    bool any = false;
    for (size_t i = 0; i < study->review->pair_count; i++)
        for (struct powers_source *source = study->sources[i]; source < study->sources[i + 1];
             source++)
            if (is_waiting(source) &&
                (is_needed(wanted, source) || wanted->waves > 2 * MAX_WAVES)) {
                source->pair->turn = PAIR_DUE;
                any = true;
            }
    return any;
}

static void find_new_hosts(struct powers_wanted *wanted, struct powers_study *study)
{
    struct sightings hosts = {0};
    powers_sight_new_hosts(study, &hosts);
    for (size_t i = 0; i < hosts.len; i++)
        VEC_PUSH(&wanted->words, hosts.items[i].use.name);
    VEC_RELEASE(&hosts);
}

void powers_ask(struct powers_wanted *wanted, struct powers_study *study)
{
    const struct review *review = study->review;
    for (size_t i = 0; i < review->pair_count; i++)
        if (review->pairs[i].turn == PAIR_DUE)
            return;
    for (size_t i = 0; i < review->pair_count; i++) {
        struct powers_source *source = &study->sources[i][NEW];
        if (!source->is_followed && powers_source_counts(source) && review->old)
            follow_news(wanted, study, source);
    }
    follow_pending(wanted, study);
    wanted->all |= ++wanted->waves > MAX_WAVES || !review->old;
    if (ask_for_needed(wanted, study))
        return;

    /* The rest of the code goes before the tests, since it may import some. */
    if (!wanted->all && !wanted->is_sifting) {
        find_new_hosts(wanted, study);
        wanted->is_sifting = true;
        if (ask_for_needed(wanted, study))
            return;
    }
    wanted->is_over = true;
}

/* A word with a dot is a host, which may stand in either case. */
static bool has_word(struct str text, struct str word)
{
    size_t dot = str_find_byte(word, '.');
    if (dot == STR_NOT_FOUND)
        return str_find(text, word) != STR_NOT_FOUND;
    for (size_t at = dot, next; (next = str_find_byte(str_skip(text, at), '.')) != STR_NOT_FOUND;
         at += next + 1) {
        struct str there = str_head(str_skip(text, at + next - dot), word.len);
        if (ascii_lower(there.ptr[0]) == word.ptr[0] && str_eq_nocase(there, word))
            return true;
    }
    return false;
}

bool powers_wants(const struct powers_wanted *wanted, const struct powers_source *source,
                  struct str text)
{
    if (wanted->is_over)
        return false;
    if (!wanted->is_sifting || wanted->words.len > MAX_WORDS ||
        source->member->place.area == AREA_TESTS)
        return true;
    for (size_t i = 0; i < wanted->words.len; i++)
        if (has_word(text, wanted->words.items[i]))
            return true;
    return false;
}

void powers_wanted_release(struct powers_wanted *wanted)
{
    VEC_RELEASE(&wanted->words);
    VEC_RELEASE(&wanted->pending);
}
