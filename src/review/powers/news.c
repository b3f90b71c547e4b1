#include "review/powers/news.h"

static enum finding_id id_of(enum watch watch)
{
    static const enum finding_id ids[] = {
        [WATCH_PROCESS] = FINDING_CALLS_PROCESS,
        [WATCH_NETWORK] = FINDING_CALLS_NETWORK,
        [WATCH_CLIENT] = FINDING_CALLS_NETWORK,
        [WATCH_EVAL] = FINDING_CALLS_EVAL,
        [WATCH_LOAD] = FINDING_CALLS_EVAL,
        [WATCH_LIBRARY] = FINDING_CALLS_EVAL,
        [WATCH_ENVIRONMENT] = FINDING_READS_SECRETS,
        [WATCH_SECRET] = FINDING_READS_SECRETS,
        [WATCH_HOST] = FINDING_NEW_HOST,
        [WATCH_BLOB] = FINDING_ENCODED_BLOB,
    };
    return ids[watch];
}

static bool names_host(const struct python_use *use)
{
    return use->watch == WATCH_HOST || use->watch == WATCH_DOMAIN;
}

static void add_sighting(struct sightings *sightings, struct sighting sighting)
{
    VEC_PUSH(sightings, sighting);
    sighting.id = FINDING_RUNS_DECODED;
    if (sighting.use.site.decoded &&
        (sighting.use.watch == WATCH_EVAL || sighting.use.watch == WATCH_PROCESS))
        VEC_PUSH(sightings, sighting);
}

struct sighting powers_indirect_sighting(enum finding_id id, const struct powers_source *source,
                                         const struct python_link *link,
                                         const struct powers_targets *targets)
{
    struct python_quote quote =
        link->quote ? *link->quote : (struct python_quote){python_path_shown(link->target)};
    return (struct sighting){
        id,
        source,
        {link->site, targets->watch, targets->watched, python_quote_named(quote, targets->watched)},
        .is_unquoted = !link->quote};
}

static void add_other_names(struct map *names, const struct python_calls *calls)
{
    for (size_t i = 0; calls && i < calls->links.len; i++) {
        const struct python_link *link = &calls->links.items[i];
        if (link->renames)
            map_put(names, python_last_name(calls->symbols.items[link->site.symbol].path), 0);
    }
}

/* On its way a path keeps its last name, unless an alias gives it another. */
static bool may_be_watched(const struct map *other_names, struct str target)
{
    struct str name = python_last_name(target);
    return str_ends(name, STR(")")) || watch_of_last_name(name) || powers_path_names_main(target) ||
           map_get(other_names, name);
}

/* `harmless` has the absolute paths that are known to lead to no watched name on this side. */
static void sight_source(struct powers_study *study, struct powers_source *source,
                         const struct map *other_names, struct map *harmless,
                         struct sightings *sightings)
{
    if (!powers_source_counts(source))
        return;
    const struct python_calls *calls = source->calls;
    for (size_t i = 0; i < calls->uses.len; i++) {
        const struct python_use *use = &calls->uses.items[i];
        if (!names_host(use) && powers_site_differs(source, &use->site))
            add_sighting(sightings, (struct sighting){id_of(use->watch), source, *use});
    }
    struct map harmless_here = {0};
    struct powers_targets targets = {0};
    for (size_t i = 0; i < calls->links.len; i++) {
        const struct python_link *link = &calls->links.items[i];
        if (link->is_alias ||
            !(study->aliases_changed || powers_site_differs(source, &link->site)) ||
            !may_be_watched(other_names, link->target))
            continue;
        bool is_absolute = python_path_shown(link->target).len == link->target.len;
        struct map *known = is_absolute ? harmless : &harmless_here;
        if (map_get(known, link->target))
            continue;
        powers_resolve(study, source, link, &targets);
        if (targets.watch)
            add_sighting(sightings,
                         powers_indirect_sighting(id_of(targets.watch), source, link, &targets));
        else
            map_put(known, link->target, 0);
    }
    VEC_RELEASE(&targets.nodes);
    map_release(&harmless_here);
}

void powers_sight_uses(struct powers_study *study, struct sightings *sightings)
{
    for (int side = NEW; side == NEW || (side == OLD && sightings->len); side--) {
        struct map other_names = {0}, harmless = {0};
        for (size_t i = 0; i < study->review->pair_count; i++)
            add_other_names(&other_names, study->sources[i][side].calls);
        for (size_t i = 0; i < study->review->pair_count; i++)
            sight_source(study, &study->sources[i][side], &other_names, &harmless, sightings);
        map_release(&other_names);
        map_release(&harmless);
    }
}

void powers_sight_new_hosts(struct powers_study *study, struct sightings *sightings)
{
    const size_t known = SIZE_MAX;
    struct map hosts = {0}; /* to `known`, or an index of `sightings` */
    for (enum side side = OLD; side <= NEW; side++)
        for (size_t i = 0; i < study->review->pair_count; i++) {
            const struct powers_source *source = &study->sources[i][side];
            for (size_t n = 0; powers_source_counts(source) && n < source->calls->uses.len; n++) {
                const struct python_use *use = &source->calls->uses.items[n];
                if (side == OLD ? !names_host(use) : use->watch != WATCH_HOST)
                    continue;
                size_t index = *map_put(&hosts, use->name, side == OLD ? known : sightings->len);
                if (index == sightings->len)
                    VEC_PUSH(sightings, (struct sighting){FINDING_NEW_HOST, source, *use});
                else if (index != known)
                    sightings->items[index].repeats +=
                        sightings->items[index].source != source ||
                        sightings->items[index].use.site.first_line != use->site.first_line;
            }
        }
    map_release(&hosts);
}

/* What two sightings must have in common to be taken for one. */
enum {
    SAME_PAIR = 1,
    SAME_FUNCTION = 2,
    SAME_FORM = 4,
    SAME_GIST = 8,
    NEW_UNQUOTED = 16, /* with these, the watched name is enough */
    OLD_UNQUOTED = 32,
};

static uint64_t key_of(const struct sighting *sighting, unsigned same)
{
    const struct python_use *use = &sighting->use;
    struct str path = sighting->source->calls->symbols.items[use->site.symbol].path;
    uint64_t parts[] = {
        sighting->id,
        same & SAME_PAIR ? sighting->source->pair->index : 0,
        same & SAME_FORM   ? use->quote.form
        : same & SAME_GIST ? use->quote.gist
                           : hash_bytes(use->name),
        same & SAME_FUNCTION ? hash_bytes(python_last_name(path)) : 0,
    };
    return hash_bytes((struct str){(const char *)parts, sizeof parts});
}

/* Each old sighting answers for one new one. */
static void match(struct sightings *sightings, unsigned same)
{
    struct chained {
        uint64_t key;
        size_t next; /* with the same key, plus one */
    } *chains = xcalloc(sightings->len, sizeof *chains);
    struct map firsts = {0};
    for (enum side side = OLD; side <= NEW; side++)
        for (size_t i = 0; i < sightings->len; i++) {
            struct sighting *sighting = &sightings->items[i];
            if (sighting->source->side != side || sighting->is_matched ||
                (same & (side == OLD ? OLD_UNQUOTED : NEW_UNQUOTED) && !sighting->is_unquoted))
                continue;
            chains[i].key = key_of(sighting, same);
            size_t *first =
                map_put(&firsts, (struct str){(const char *)&chains[i].key, sizeof(uint64_t)}, 0);
            if (side == OLD) {
                chains[i].next = *first;
                *first = i + 1;
            } else if (*first) {
                sighting->is_matched = sightings->items[*first - 1].is_matched = true;
                *first = chains[*first - 1].next;
            }
        }
    map_release(&firsts);
    free(chains);
}

void powers_keep_news(struct sightings *sightings)
{
    /* The nearest counterpart first, so that what is left over is what was added. */
    static const unsigned rounds[] = {
        SAME_FORM | SAME_PAIR | SAME_FUNCTION,
        SAME_FORM | SAME_PAIR,
        SAME_GIST | SAME_PAIR | SAME_FUNCTION,
        SAME_FORM,
        SAME_GIST | SAME_FUNCTION,
        NEW_UNQUOTED | SAME_FUNCTION,
        OLD_UNQUOTED | SAME_FUNCTION,
    };
    for (size_t i = 0; i < COUNT_OF(rounds); i++)
        match(sightings, rounds[i]);
    size_t kept = 0;
    for (size_t i = 0; i < sightings->len; i++)
        if (sightings->items[i].source->side == NEW && !sightings->items[i].is_matched)
            sightings->items[kept++] = sightings->items[i];
    sightings->len = kept;
}
