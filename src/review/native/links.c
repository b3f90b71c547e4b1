/* Changes in what a binary brings into the process: its libraries, run paths, loader and stack. */
#include "review/facts.h"
#include "review/native/change.h"

struct links {
    struct review *review;
    const struct binary_changes *changes;
    struct map renamed; /* from the old link name of a renamed binary to its place in `changes` */
};

static bool was_renamed(const struct binary_change *change)
{
    return change->old.is_native && change->new.is_native &&
           !str_eq(str_basename(change->pair->old->path), str_basename(change->pair->new->path));
}

static void index_renames(struct links *links)
{
    for (size_t i = 0; i < links->changes->len; i++) {
        const struct binary_change *change = links->changes->items[i];
        if (was_renamed(change))
            map_put(&links->renamed, binary_link_name(change->pair->old, &links->review->scratch),
                    i);
    }
}

/* One name for "python311.dll", "libpython3.12.so.1.0" and their like. Others stay as they are. */
static struct str without_python_version(struct str link)
{
    struct str rest = link;
    str_eat(&rest, STR("lib"));
    if (!str_eat(&rest, STR("python3")))
        return link;
    while (rest.len && (ascii_is_digit(rest.ptr[0]) || rest.ptr[0] == '.' || rest.ptr[0] == 't'))
        rest = str_skip(rest, 1);
    return str_is(rest, "dll") || str_is(rest, "so.1.0") ? STR("python3.dll") : link;
}

/* A module whose ABI tag changed links to another Python, and that is no news. */
static struct str key_of(const struct binary_change *change, struct str link)
{
    return was_renamed(change) ? without_python_version(link) : link;
}

/* What an old link becomes if it only follows the renaming of a bundled library. */
static struct str followed(struct links *links, const struct lone_fact *link)
{
    struct arena *arena = &links->review->scratch;
    struct str name = str_basename(link->name);
    const size_t *index = map_get(&links->renamed, name);
    if (!index)
        return link->text;
    struct str folder = str_head(link->name, link->name.len - name.len);
    struct str new_name = binary_link_name(links->changes->items[*index]->pair->new, arena);
    struct str slices = str_skip(link->text, link->name.len);
    return arena_printf(arena, "%.*s%.*s%.*s", STR_ARG(folder), STR_ARG(new_name), STR_ARG(slices));
}

static void report(struct review *review, const struct binary_change *change, enum fact_kind kind,
                   const struct lone_fact *fact, bool added)
{
    const char *what = kind == FACT_RUN_PATH ? "run path " : kind == FACT_LOADER ? "loader " : "";
    struct finding finding = {FINDING_NATIVE_LINKS, change->pair->new->path};
    finding.subject = arena_printf(&review->scratch, "%s%.*s", what, STR_ARG(fact->text));
    finding.group = added ? STR("added") : STR("removed");
    *(added ? &finding.new : &finding.old) = fact->name;
    review_add(review, finding, "%.*s %s %.*s", STR_ARG(finding.subject),
               added ? "added to" : "removed from", STR_ARG(finding.member));
}

/* Reports the added links, or the removed ones, that no rename explains. */
static void report_libraries(struct links *links, const struct binary_change *change, bool added)
{
    const struct lone_facts *sides[] = {&change->removed[FACT_LINK], &change->added[FACT_LINK]};
    struct map others = {0};
    for (size_t i = 0; i < sides[!added]->len; i++) {
        const struct lone_fact *link = &sides[!added]->items[i];
        map_put(&others, key_of(change, added ? followed(links, link) : link->text), 0);
    }
    for (size_t i = 0; i < sides[added]->len; i++) {
        const struct lone_fact *link = &sides[added]->items[i];
        if (!map_get(&others, key_of(change, added ? link->text : followed(links, link))))
            report(links->review, change, FACT_LINK, link, added);
    }
    map_release(&others);
}

static void report_side(struct links *links, const struct binary_change *change, bool added)
{
    static const enum fact_kind plain_kinds[] = {FACT_RUN_PATH, FACT_LOADER};
    report_libraries(links, change, added);
    for (size_t k = 0; k < COUNT_OF(plain_kinds); k++) {
        const struct lone_facts *facts = &(added ? change->added : change->removed)[plain_kinds[k]];
        for (size_t i = 0; i < facts->len; i++)
            report(links->review, change, plain_kinds[k], &facts->items[i], added);
    }
    const struct binary_summary *with = added ? &change->new : &change->old;
    const struct binary_summary *without = added ? &change->old : &change->new;
    struct lone_fact stack = {STR("executable stack"), .text = STR("executable stack")};
    if (with->stack && !without->stack && !without->gap.len &&
        (with->stack == STACK_EXECUTABLE || str_eq(with->architectures, without->architectures)))
        report(links->review, change, FACT_KIND_COUNT, &stack, added);
}

/* The first folder that has a library supplies it. */
static void report_order(struct review *review, const struct binary_change *change)
{
    struct finding finding = {FINDING_NATIVE_LINKS,     change->pair->new->path,
                              change->pair->new->path,  change->old.search_order,
                              change->new.search_order, .group = STR("run paths in another order")};
    if (!change->added[FACT_RUN_PATH].len && !change->removed[FACT_RUN_PATH].len &&
        str_eq(change->old.architectures, change->new.architectures) &&
        !str_eq(finding.old, finding.new))
        review_add_transition(
            review, finding,
            arena_printf(&review->scratch, "order of run paths in %.*s", STR_ARG(finding.member)));
}

/* A binary that cannot be read to the end may link to anything. */
static void report_gap(struct review *review, const struct binary_change *change)
{
    struct str path = change->pair->new->path;
    struct str gap = change->new.gap.len ? change->new.gap : change->old.gap;
    const char *side = change->new.gap.len ? "" : "old side ";
    struct finding finding = {FINDING_NATIVE_LINKS, path, path};
    finding.group = arena_printf(&review->scratch, "not all known (%s%.*s)", side, STR_ARG(gap));
    review_add(review, finding, "not all known for %.*s (%s%.*s)", STR_ARG(path), side,
               STR_ARG(gap));
}

void review_binary_links(struct review *review, const struct binary_changes *changes)
{
    struct links links = {.review = review, .changes = changes};
    index_renames(&links);
    for (size_t i = 0; i < changes->len; i++) {
        const struct binary_change *change = changes->items[i];
        if (binary_was_rebuilt(change) && (change->old.gap.len || change->new.gap.len))
            report_gap(review, change);
        else if (binary_was_rebuilt(change))
            report_order(review, change);
    }
    for (int added = 1; added >= 0; added--)
        for (size_t i = 0; i < changes->len; i++)
            if (binary_was_rebuilt(changes->items[i]))
                report_side(&links, changes->items[i], added);
    map_release(&links.renamed);
}
