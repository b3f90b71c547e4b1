#include "review/native/change.h"

#include "parse/text.h"

static struct binary_summary summarise(const struct binary *binary, struct arena *arena)
{
    const struct native_facts *machines = &binary->native.facts[FACT_ARCHITECTURE];
    struct binary_summary summary = {binary->native.format != NATIVE_NONE, .gap = binary->gap};
    struct buf text = {0};
    native_add_type(&binary->native, &text);
    summary.type = arena_str(arena, buf_str(&text));

    text.len = 0;
    for (size_t i = 0; i < machines->len; i++) {
        buf_puts(&text, i ? " + " : "");
        buf_add(&text, machines->items[i].name);
    }
    summary.architectures = arena_str(arena, buf_str(&text));
    summary.search_order = arena_str(arena, binary->native.search_order);
    summary.stack = binary->native.stack;
    buf_release(&text);
    return summary;
}

/* The search for the facts of one side that the other lacks. */
struct search {
    const struct native *side, *other;
    bool by_slice; /* both have the same slices, so a fact that spreads to another is news */
    struct arena *arena;
    struct buf text, other_text;
};

static struct str text_of(const struct native *native, const struct native_fact *fact,
                          struct buf *text)
{
    text->len = 0;
    native_add_fact(native, fact, text);
    return buf_str(text);
}

static bool is_same(struct search *search, const struct native_fact *fact,
                    const struct native_fact *other)
{
    return fact_compare(fact, other) == 0 &&
           (!search->by_slice || str_eq(text_of(search->side, fact, &search->text),
                                        text_of(search->other, other, &search->other_text)));
}

static struct lone_fact keep(struct search *search, const struct native_fact *fact)
{
    return (struct lone_fact){
        arena_str(search->arena, fact->name),
        arena_str(search->arena, fact->version),
        arena_str(search->arena, text_of(search->side, fact, &search->text)),
    };
}

static struct lone_facts find_lone(struct search *search, enum fact_kind kind)
{
    const struct native_facts *facts = &search->side->facts[kind],
                              *others = &search->other->facts[kind];
    struct lone_facts lone = {0};
    if (kind != FACT_EXPORT)
        lone.items = arena_array(search->arena, facts->len, sizeof *lone.items);
    for (size_t i = 0, j = 0; i < facts->len; i++) {
        while (j < others->len && fact_compare(&others->items[j], &facts->items[i]) < 0)
            j++;
        if (j < others->len && is_same(search, &facts->items[i], &others->items[j]))
            continue;
        if (lone.items)
            lone.items[lone.len] = keep(search, &facts->items[i]);
        lone.len++;
    }
    return lone;
}

static void find_all_lone(struct lone_facts *lone, const struct binary *side,
                          const struct binary *other, bool by_slice, struct arena *arena)
{
    struct search search = {&side->native, &other->native, by_slice, arena};
    for (enum fact_kind kind = 0; kind < FACT_KIND_COUNT && !other->gap.len; kind++)
        lone[kind] = find_lone(&search, kind);
    buf_release(&search.text);
    buf_release(&search.other_text);
}

struct binary_change *binary_change_new(const struct pair *pair, const struct binary *old,
                                        const struct binary *new, struct arena *arena)
{
    struct binary_change *change = arena_array(arena, 1, sizeof *change);
    change->pair = pair;
    change->old = summarise(old, arena);
    change->new = summarise(new, arena);
    bool by_slice =
        new->native.slices > 1 && str_eq(change->old.architectures, change->new.architectures);
    find_all_lone(change->removed, old, new, by_slice, arena);
    find_all_lone(change->added, new, old, by_slice, arena);
    return change;
}

struct str binary_short_name(const struct member *member, struct arena *arena)
{
    struct str name = str_basename(member->path);
    struct buf stable = {0};
    if (native_stable_name(name, &stable))
        name = arena_str(arena, buf_str(&stable));
    buf_release(&stable);
    return name;
}

struct str binary_link_name(const struct member *member, struct arena *arena)
{
    struct str name = str_basename(member->path);
    bool windows = text_ends_nocase(name, ".dll") || text_ends_nocase(name, ".pyd");
    return windows ? text_in_lower_case(name, arena) : name;
}
