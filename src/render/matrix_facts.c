#include "render/matrix_facts.h"

#include "parse/native.h"

void fact_add_key(struct buf *key, const struct member_change *change, struct str line)
{
    struct str label, value;
    str_cut(line, ' ', &label, &value);
    value = str_trim(value);
    buf_add(key, label);
    buf_putc(key, ' ');
    if (str_is(label, "imports") || str_is(label, "exports")) {
        if (str_starts(change->body.label, STR("Mach-O")))
            str_eat(&value, STR("_"));
    } else if ((str_is(label, "name") || str_is(label, "links")) &&
               native_stable_name(value, key)) {
        return;
    }
    buf_add(key, value);
}

bool fact_is_file_name(const struct member_change *change, const struct line *line)
{
    struct str text = line_content(line),
               path = (line->origin == '+' ? change->new : change->old).path;
    return str_eat(&text, STR("name ")) && str_eq(str_trim(text), str_basename(path));
}

/* One changed line, or a binary that has none. */
struct own_fact {
    const struct member_change *change;
    const struct line *line; /* or NULL */
    struct str key;
    size_t frequency, place;
};

struct own_facts {
    VEC(struct own_fact) list;
};

static void list_facts(struct own_facts *facts, const struct member_change *change,
                       struct arena *arena)
{
    struct buf key = {0};
    for (size_t i = 0; i < change->body.hunks.len; i++) {
        for (struct line_walk at = hunk_walk(&change->body.hunks.items[i]); at.line;
             line_walk_next(&at)) {
            if (at.line->origin == ' ' || at.line->hidden)
                continue;
            key.len = 0;
            buf_putc(&key, at.line->origin);
            fact_add_key(&key, change, line_content(at.line));
            VEC_PUSH(&facts->list,
                     (struct own_fact){change, at.line, arena_str(arena, buf_str(&key))});
        }
    }
    buf_release(&key);
}

void fact_counts_add(struct fact_counts *counts, const struct wheel_report *wheel)
{
    struct own_facts facts = {0};
    for (size_t i = 0; i < wheel->member_count; i++)
        if (wheel->members[i].body.kind == BODY_BINARY)
            list_facts(&facts, &wheel->members[i], &counts->arena);
    for (size_t i = 0; i < facts.list.len; i++)
        ++*map_put(&counts->map, facts.list.items[i].key, 0);
    VEC_RELEASE(&facts.list);
}

void fact_counts_release(struct fact_counts *counts)
{
    map_release(&counts->map);
    arena_release(&counts->arena);
}

/* What is gained, then what is lost, then binaries with no line. */
static int rank_of(const struct own_fact *fact)
{
    return !fact->line ? 2 : fact->line->origin == '-';
}

static int rarest_first(const void *left, const void *right)
{
    const struct own_fact *a = left, *b = right;
    int order = COMPARE(rank_of(a), rank_of(b));
    if (!order)
        order = COMPARE(a->frequency, b->frequency);
    return order ? order : COMPARE(a->place, b->place);
}

static void label_fact(struct buf *out, const struct own_fact *fact, size_t times)
{
    struct str path = str_basename(member_change_path(fact->change)), label, value;
    if (!fact->line) {
        buf_printf(out, "%.*s %s", STR_ARG(path),
                   fact->change->status == MEMBER_DELETED ? "deleted" : "rebuilt");
        return;
    }
    str_cut(line_content(fact->line), ' ', &label, &value);
    buf_printf(out, "%c%.*s %.*s (", fact->line->origin, STR_ARG(label), STR_ARG(str_trim(value)));
    if (times > 1)
        buf_printf(out, "in %zu", times);
    else if (!native_stable_name(path, out))
        buf_add(out, path);
    buf_putc(out, ')');
}

bool facts_sum_up(struct wheel_report *wheel, struct member_change *const *binaries, size_t count,
                  const struct fact_counts *counts)
{
    struct own_facts facts = {0};
    struct arena scratch = {0};
    struct map times = {0};
    for (size_t i = 0; i < count; i++) {
        size_t before = facts.list.len;
        list_facts(&facts, binaries[i], &scratch);
        if (facts.list.len == before)
            VEC_PUSH(&facts.list,
                     (struct own_fact){binaries[i], .key = member_change_path(binaries[i])});
        binaries[i]->in_note = true;
    }
    size_t distinct = 0;
    for (size_t i = 0; i < facts.list.len; i++) {
        struct own_fact fact = facts.list.items[i];
        const size_t *frequency = map_get(&counts->map, fact.key);
        fact.frequency = frequency ? *frequency : 0;
        fact.place = i;
        if (!(*map_put(&times, fact.key, 0))++)
            facts.list.items[distinct++] = fact;
    }
    facts.list.len = distinct;
    VEC_SORT(&facts.list, rarest_first);

    struct buf note = {0};
    buf_printf(&note, "%zu %s in brief", count, count == 1 ? "binary" : "binaries");
    for (size_t i = 0; i < min_size(distinct, FEW_FACTS); i++) {
        buf_puts(&note, i ? ", " : ": ");
        label_fact(&note, &facts.list.items[i], *map_get(&times, facts.list.items[i].key));
    }
    if (distinct > FEW_FACTS)
        buf_printf(&note, " and %zu more; a review of this wheel alone shows all",
                   distinct - FEW_FACTS);
    wheel_report_add_note(wheel, "%s", buf_cstr(&note));
    buf_release(&note);
    VEC_RELEASE(&facts.list);
    map_release(&times);
    arena_release(&scratch);
    return distinct <= FEW_FACTS;
}
