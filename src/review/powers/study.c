/* Which members are sources, what they are called, and where a path in one of them leads. */
#include "review/powers/study.h"

#include "archive/cache.h"
#include "review/hook_file.h"

enum {
    MAX_ALIASES = 100, /* in a row */
    BASE_STEPS = 1000000,
};

/* A script is known to be Python only by its first line. */
static bool may_be_source(const struct member *member)
{
    if (!member)
        return false;
    enum language language = member->place.language;
    if (language == LANGUAGE_PTH)
        return is_hook_file(member);
    return language == LANGUAGE_PYTHON || member->place.scheme == SCHEME_SCRIPTS ||
           (language == LANGUAGE_NONE && member->executable);
}

static void name_module(struct powers_study *study, struct powers_source *source)
{
    struct str path = source->member->place.import_path;
    if (source->member->place.language != LANGUAGE_PYTHON || !path.len ||
        path.len > PYTHON_MAX_PATH)
        return;
    char *name = arena_copy_array(&study->review->scratch, path.ptr, path.len, 1);
    for (size_t i = 0; i < path.len; i++)
        if (name[i] == '/')
            name[i] = '.';
    bool is_package = str_is(str_basename(path), "__init__.py");
    source->package = (struct str){name, str_dirname(path).len};
    source->module = is_package ? source->package : (struct str){name, str_rfind_byte(path, '.')};

    /* A package hides a module of its name. */
    size_t *index = map_put(&study->modules[source->side], source->module, source->pair->index);
    if (is_package)
        *index = source->pair->index;
    struct str top = str_head(source->module, str_find_byte(source->module, '.'));
    if (!(*map_put(&study->packages, top, 0))++)
        study->packages_hash += hash_bytes(top);
}

void powers_study_init(struct powers_study *study, struct review *review)
{
    *study = (struct powers_study){review, .steps = BASE_STEPS};
    study->sources = arena_array(&review->scratch, review->pair_count, sizeof *study->sources);
    for (enum side side = OLD; side <= NEW; side++)
        map_reserve(&study->modules[side], review->pair_count);
    for (struct pair *pair = review->pairs; pair < review->pairs + review->pair_count; pair++)
        for (enum side side = OLD; side <= NEW; side++) {
            if (!may_be_source(side_member(pair, side)))
                continue;
            struct powers_source *source = &study->sources[pair->index][side];
            *source = (struct powers_source){side_member(pair, side), pair, side};
            name_module(study, source);
            study->steps += (int64_t)min_size(member_size_bound(source->member), PYTHON_MAX_BYTES);
        }
}

static void release_calls(const struct powers_source *source)
{
    if (source->calls && (!source->member->cache || source->member->cache->calls != source->calls))
        free(source->calls);
}

void powers_study_release(struct powers_study *study)
{
    for (size_t i = 0; i < study->review->pair_count; i++) {
        if (study->sources[i][OLD].calls != study->sources[i][NEW].calls)
            release_calls(&study->sources[i][OLD]);
        release_calls(&study->sources[i][NEW]);
    }
    map_release(&study->modules[OLD]);
    map_release(&study->modules[NEW]);
    map_release(&study->packages);
}

bool powers_site_differs(const struct powers_source *source, const struct python_site *site)
{
    const struct powers_source *other = source->side == OLD ? source + 1 : source - 1;
    return site->differs || !powers_source_counts(other) ||
           !str_eq(source->module, other->module) || source->package.len != other->package.len;
}

bool powers_source_is_imported(const struct powers_source *source)
{
    return source->member->place.language == LANGUAGE_PTH || source->is_named ||
           (source->module.len && !str_is(str_basename(source->member->path), "__main__.py"));
}

struct powers_node *powers_node_of(struct powers_study *study, struct powers_source *source,
                                   uint32_t symbol)
{
    if (!source->nodes) {
        size_t count = source->calls->symbols.len;
        source->nodes = arena_array(&study->review->scratch, count, sizeof *source->nodes);
        for (size_t i = 0; i < count; i++)
            source->nodes[i].source = source;
    }
    return &source->nodes[symbol];
}

struct look_up {
    struct powers_study *study;
    struct powers_targets *targets;
};

/* NOLINTBEGIN(misc-no-recursion): MAX_ALIASES bounds it */
static void follow(const struct look_up *look_up, struct powers_source *source, struct str head,
                   struct str tail, unsigned depth);

/* `path` starts with "@". Its longest start that is a symbol says what the rest means. */
static void follow_own(const struct look_up *look_up, struct powers_source *source, struct str path,
                       unsigned depth)
{
    const struct python_calls *calls = source->calls;
    struct str head = path;
    uint32_t index;
    for (; (index = python_calls_find(calls, head)) == PYTHON_NO_SYMBOL; look_up->study->steps--)
        head = python_path_shorter(head);
    struct str tail = str_skip(path, head.len);
    const struct python_symbol *symbol = &calls->symbols.items[index];
    struct powers_node *node = powers_node_of(look_up->study, source, index);
    if (symbol->is_class && str_eat(&tail, STR("()"))) {
        follow(look_up, source, head, tail.len ? tail : STR(".__call__"), depth);
        return;
    }
    /* Once a look-up, or `self.x = self.x.y` would never end; but stars once for each name. */
    uint64_t stamp = look_up->study->look_ups;
    if (index == PYTHON_TOP_LEVEL)
        stamp = python_hash_more(stamp, tail);
    if (node->stamp == stamp)
        return;
    node->stamp = stamp;
    if (!tail.len)
        VEC_PUSH(&look_up->targets->nodes, node);
    for (uint32_t i = symbol->first_alias; i != PYTHON_NO_LINK && look_up->study->steps > 0;
         i = calls->links.items[i].next)
        follow(look_up, source, calls->links.items[i].target, tail, depth);
}

/*
 * `path` may be written over. A name can be both a module and something in its package, as in
 * `from .run import run`; what is called is never the module.
 */
static void follow_absolute(const struct look_up *look_up, enum side side, char *text, size_t len,
                            unsigned depth)
{
    struct powers_study *study = look_up->study;
    struct powers_targets *targets = look_up->targets;
    struct str path = {text, len}, module = python_path_shorter(path);
    enum watch watch = watch_of(path);
    if (watch_is_call(watch) && !targets->watch) {
        targets->watch = watch;
        targets->watched = arena_str(&study->review->scratch, path);
    }
    const size_t *index = map_get(&study->modules[side], path);
    targets->is_module |= watch == WATCH_PREFIX || index;
    if (index)
        study->sources[*index][side].is_named = true;
    index = NULL;
    for (; module.len && !(index = map_get(&study->modules[side], module)); study->steps--)
        module = python_path_shorter(module);
    if (!index)
        return;
    struct powers_source *source = &study->sources[*index][side];
    source->is_named = true;
    if (source->calls) {
        text[module.len - 1] = '@';
        follow_own(look_up, source, str_skip(path, module.len - 1), depth);
    } else if (source->pair->turn != PAIR_DONE) {
        source->is_wanted = targets->incomplete = true;
    }
}

static void follow(const struct look_up *look_up, struct powers_source *source, struct str head,
                   struct str tail, unsigned depth)
{
    struct str package = STR_NONE;
    if (str_eat(&head, STR("."))) {
        for (package = source->package; str_eat(&head, STR("."));)
            package = python_path_shorter(package);
        if (!package.len)
            return;
    }
    if (!head.len && !package.len) /* the built-ins */
        str_eat(&tail, STR("."));
    char text[PYTHON_MAX_PATH];
    const struct str parts[] = {package, package.len && head.len ? STR(".") : STR_NONE, head, tail};
    size_t len = 0;
    for (size_t i = 0; i < COUNT_OF(parts); len += parts[i++].len) {
        if (len + parts[i].len > sizeof text)
            return;
        if (parts[i].len)
            memcpy(text + len, parts[i].ptr, parts[i].len);
    }
    look_up->study->steps -= 1 + (int64_t)len / 64;
    if (!len || depth == MAX_ALIASES || look_up->study->steps < 0)
        return;
    if (text[0] == '@' && !package.len && (len == 1 || text[1] == '.' || text[1] == '('))
        follow_own(look_up, source, (struct str){text, len}, depth + 1);
    else
        follow_absolute(look_up, source->side, text, len, depth + 1);
}
/* NOLINTEND(misc-no-recursion) */

void powers_resolve(struct powers_study *study, struct powers_source *source,
                    const struct python_link *link, struct powers_targets *targets)
{
    *targets = (struct powers_targets){.nodes = targets->nodes};
    targets->nodes.len = 0;
    study->look_ups++;
    follow(&(struct look_up){study, targets}, source, link->target, STR_NONE, 0);
}
