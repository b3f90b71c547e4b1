/*
 * What acts when a module is imported. Two things are news: a use that the top level of no module
 * reached before, and a further call at a top level that leads to a process or a connection.
 */
#include "review/powers/news.h"

struct powers_edge {
    struct powers_node *from;
    const struct python_link *call;
    const struct powers_edge *previous; /* to the same node */
};

/* Of one side. The `effect` of a node is an index of `effects`, plus one. */
struct walk {
    struct powers_study *study;
    VEC(struct powers_node *) reached;
    struct sightings *effects;
};

static bool is_top_level(const struct powers_node *node)
{
    return node == node->source->nodes + PYTHON_TOP_LEVEL;
}

/* A node keeps the first call on the way to it that is new, or else the first of all. */
static void reach(struct walk *walk, struct powers_node *node, const struct powers_node *from,
                  const struct python_link *call)
{
    if (node->is_reached)
        return;
    node->is_reached = true;
    VEC_PUSH(&walk->reached, node);
    if (!from)
        return;
    bool inherits = from->call && (powers_site_differs(from->caller->source, &from->call->site) ||
                                   !powers_site_differs(from->source, &call->site));
    node->caller = inherits ? from->caller : from;
    node->call = inherits ? from->call : call;
}

static void add_effect(struct walk *walk, struct powers_node *node, struct sighting effect)
{
    if (!node->is_reached || !python_use_acts(effect.use.watch, &effect.use.site))
        return;
    effect.caller = node->caller ? node->caller->source : NULL;
    effect.call = node->call;
    VEC_PUSH(walk->effects, effect);
    if (!node->effect && effect.use.watch <= WATCH_NETWORK)
        node->effect = walk->effects->len;
}

static void follow_calls(struct walk *walk, struct powers_node *node,
                         struct powers_targets *targets)
{
    struct powers_source *source = node->source;
    const struct python_link *links = source->calls->links.items;
    for (uint32_t i = powers_symbol_of(node)->first_call; i != PYTHON_NO_LINK; i = links[i].next) {
        powers_resolve(walk->study, source, &links[i], targets);
        if (targets->watch)
            add_effect(
                walk, node,
                powers_indirect_sighting(FINDING_ACTS_ON_IMPORT, source, &links[i], targets));
        for (size_t n = 0; n < targets->nodes.len; n++) {
            struct powers_node *target = targets->nodes.items[n];
            struct powers_edge edge = {node, &links[i], target->last_edge};
            target->last_edge =
                arena_copy_array(&walk->study->review->scratch, &edge, 1, sizeof edge);
            reach(walk, target, node, &links[i]);
        }
    }
}

static void name_main_modules(struct powers_study *study, enum side side)
{
    struct powers_targets targets = {0};
    for (size_t i = 0; i < study->review->pair_count; i++) {
        struct powers_source *source = &study->sources[i][side];
        for (size_t n = 0; powers_source_counts(source) && n < source->calls->links.len; n++)
            if (powers_link_names_main(&source->calls->links.items[n]))
                powers_resolve(study, source, &source->calls->links.items[n], &targets);
    }
    VEC_RELEASE(&targets.nodes);
}

static void find_effects(struct walk *walk, enum side side)
{
    struct powers_study *study = walk->study;
    name_main_modules(study, side);
    for (size_t i = 0; i < study->review->pair_count; i++) {
        struct powers_source *source = &study->sources[i][side];
        if (powers_source_counts(source) && powers_source_is_imported(source))
            reach(walk, powers_node_of(study, source, PYTHON_TOP_LEVEL), NULL, NULL);
    }
    struct powers_targets targets = {0};
    for (size_t i = 0; i < walk->reached.len; i++)
        follow_calls(walk, walk->reached.items[i], &targets);
    VEC_RELEASE(&targets.nodes);
    for (size_t i = 0; i < study->review->pair_count; i++) {
        const struct powers_source *source = &study->sources[i][side];
        for (size_t n = 0; source->nodes && n < source->calls->uses.len; n++) {
            const struct python_use *use = &source->calls->uses.items[n];
            add_effect(walk, &source->nodes[use->site.symbol],
                       (struct sighting){FINDING_ACTS_ON_IMPORT, source, *use});
        }
    }
}

static bool is_first_time(struct map *seen, const struct python_link *call)
{
    return ++*map_put(seen, (struct str){(const char *)&call->target, sizeof call->target}, 0) == 1;
}

/* Goes back from each process and connection to the calls at top levels, which go by name. */
static void find_starts(struct walk *walk, struct sightings *starts)
{
    struct map seen = {0};
    size_t count = 0;
    for (size_t i = 0; i < walk->reached.len; i++)
        if (walk->reached.items[i]->effect)
            walk->reached.items[count++] = walk->reached.items[i];
    for (size_t i = 0; i < count; i++) {
        const struct powers_node *node = walk->reached.items[i];
        for (const struct powers_edge *edge = node->last_edge; edge; edge = edge->previous) {
            if (!is_top_level(edge->from) && !edge->from->effect) {
                edge->from->effect = node->effect;
                walk->reached.items[count++] = edge->from;
            } else if (is_top_level(edge->from) && is_first_time(&seen, edge->call)) {
                struct str target = edge->call->target;
                struct sighting start = {FINDING_ACTS_ON_IMPORT,
                                         edge->from->source,
                                         {edge->call->site},
                                         .call = edge->call,
                                         .effect = node->effect};
                start.use.quote.form = hash_bytes(python_last_name(target));
                start.use.quote.gist = walk->effects->items[node->effect - 1].use.quote.gist;
                VEC_PUSH(starts, start);
            }
        }
    }
    map_release(&seen);
}

void powers_sight_on_import(struct powers_study *study, struct sightings *news)
{
    struct sightings effects = {0}, starts = {0}, further = {0};
    for (enum side side = OLD; side <= NEW; side++) {
        struct walk walk = {study, .effects = &effects};
        find_effects(&walk, side);
        if (effects.len)
            find_starts(&walk, &starts);
        VEC_RELEASE(&walk.reached);
    }
    /* A use that moves from the top level into a function that it calls is no further call. */
    for (size_t i = 0; i < effects.len && effects.items[i].source->side == OLD; i++)
        if (!effects.items[i].call)
            VEC_PUSH(&starts, effects.items[i]);
    powers_keep_news(&starts);
    for (size_t i = 0; i < starts.len && effects.len; i++) {
        struct sighting effect = effects.items[starts.items[i].effect - 1];
        effect.caller = starts.items[i].source;
        effect.call = starts.items[i].call;
        VEC_PUSH(&further, effect);
    }

    struct map told = {0};
    powers_keep_news(&effects);
    for (size_t i = 0; i < effects.len; i++) {
        if (effects.items[i].call)
            is_first_time(&told, effects.items[i].call);
        VEC_PUSH(news, effects.items[i]);
    }
    for (size_t i = 0; i < further.len; i++)
        if (is_first_time(&told, further.items[i].call))
            VEC_PUSH(news, further.items[i]);
    map_release(&told);
    VEC_RELEASE(&effects);
    VEC_RELEASE(&starts);
    VEC_RELEASE(&further);
}
