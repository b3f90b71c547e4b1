#include "review/powers/wanted.h"

#include "review/powers/news.h"

enum {
    MAX_WAVES = 8,  /* then all is read at once */
    MAX_HOSTS = 16, /* to search for */
};

static bool is_waiting(const struct powers_source *source)
{
    return source->member && source->pair->turn == PAIR_WAITING;
}

/* Starts from all that is new in a source. */
static void follow_news(struct powers_wanted *wanted, struct powers_source *source)
{
    const struct python_calls *calls = source->calls;
    source->is_followed = true;
    for (size_t i = 0; i < calls->uses.len; i++) {
        const struct python_use *use = &calls->uses.items[i];
        wanted->all |=
            python_use_acts(use->watch, &use->site) && powers_site_differs(source, &use->site);
    }
    for (size_t i = 0; i < calls->links.len; i++)
        if (powers_site_differs(source, &calls->links.items[i].site))
            VEC_PUSH(&wanted->pending, (struct pending_link){source, &calls->links.items[i]});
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
        VEC_PUSH(&wanted->pending, (struct pending_link){node->source, &links[i]});
}

/* `import a as b` may change what each `b.name()` does, here and wherever `b` is imported. */
static bool renames(const struct pending_link *pending)
{
    struct str path = pending->source->calls->symbols.items[pending->link->site.symbol].path;
    struct str target = pending->link->target;
    return !str_eq(python_last_name(path), python_last_name(target));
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
        if (pending.link->is_alias && (targets.watch || (targets.is_module && renames(&pending))))
            wanted->all = study->aliases_changed = true;
        wanted->all |= targets.watch != WATCH_NONE;
        for (size_t n = 0; n < targets.nodes.len && !wanted->all; n++)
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
        VEC_PUSH(&wanted->hosts, hosts.items[i].use.name);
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
            follow_news(wanted, source);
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

bool powers_wants(const struct powers_wanted *wanted, const struct powers_source *source,
                  struct str text)
{
    if (wanted->is_over)
        return false;
    if (!wanted->is_sifting || wanted->hosts.len > MAX_HOSTS ||
        source->member->place.area == AREA_TESTS)
        return true;
    if (!wanted->hosts.len)
        return false;
    char *lower = xmalloc(text.len);
    for (size_t i = 0; i < text.len; i++)
        lower[i] = ascii_lower(text.ptr[i]);
    bool found = false;
    for (size_t i = 0; i < wanted->hosts.len && !found; i++)
        found = str_find((struct str){lower, text.len}, wanted->hosts.items[i]) != STR_NOT_FOUND;
    free(lower);
    return found;
}

void powers_wanted_release(struct powers_wanted *wanted)
{
    VEC_RELEASE(&wanted->hosts);
    VEC_RELEASE(&wanted->pending);
}
