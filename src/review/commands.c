/* What the wheel offers to be run: entry points, scripts and executable members. */
#include "base/utf8.h"
#include "parse/entry_points.h"
#include "review/dist_info.h"
#include "review/interpreter.h"
#include "review/scripts.h"

enum entry_kind {
    COMMAND,
    GUI_COMMAND,
    PLUG_IN,
};

/* A group's name is copied for each of its entries. */
enum {
    LONGEST_GROUP = 200
};

/* importlib.metadata reads it in any project's folder, and a wheel can install another's. */
static bool declares_entry_points(const struct member *member)
{
    const char *name = "entry_points.txt";
    if (!member || !text_ends_nocase(name_as_stored(member->path), name))
        return false;
    struct str path = member->place.import_path;
    return is_info_folder(path_take_name(&path)) &&
           str_eq_nocase(name_as_stored(path), str_from(name));
}

static struct str without_spaces(struct str text, struct arena *arena)
{
    char *copy = arena_alloc(arena, text.len + 1);
    size_t length = 0;
    for (size_t i = 0; i < text.len; i++)
        if (!ascii_is_space(text.ptr[i]))
            copy[length++] = text.ptr[i];
    return (struct str){copy, length};
}

static enum entry_kind kind_of_entry(struct entry_point entry)
{
    return str_is(entry.group, "console_scripts") ? COMMAND
           : str_is(entry.group, "gui_scripts")   ? GUI_COMMAND
                                                  : PLUG_IN;
}

static struct fact entry_fact(struct entry_point entry, struct str member, struct arena *arena)
{
    enum entry_kind kind = kind_of_entry(entry);
    struct str group = str_head(entry.group, LONGEST_GROUP);
    return (struct fact){
        .kind = kind,
        .name = kind != PLUG_IN
                    ? entry.name
                    : arena_printf(arena, "[%.*s] %.*s", STR_ARG(group), STR_ARG(entry.name)),
        .variant = group,
        .value = without_spaces(entry.value, arena),
        .text = entry.value,
        .member = member,
        .lines = {entry.line, entry.line},
    };
}

/* A side's files of entry points are kept, as far as the limit of one text goes. */
struct kept_text {
    bool wanted;
    struct str text;
};

struct commands_state {
    struct kept_text (*files)[SIDE_COUNT]; /* for each pair */
};

static void *start(struct review *review)
{
    struct commands_state *state = arena_alloc(&review->scratch, sizeof *state);
    state->files = arena_array(&review->scratch, review->pair_count, sizeof *state->files);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        uint64_t room = review->lines.limits.text_bytes;
        for (size_t i = 0; i < review->pair_count; i++) {
            const struct member *member = side_member(&review->pairs[i], side);
            if (declares_entry_points(member) && member_size_bound(member) <= room) {
                room -= member_size_bound(member);
                state->files[i][side].wanted = true;
            }
        }
    }
    return state;
}

static void inspect(void *context, struct pair *pair, struct inspection *inspection)
{
    struct kept_text *files = ((struct commands_state *)context)->files[pair->index];
    for (enum side side = 0; side < SIDE_COUNT; side++)
        if (files[side].wanted && side_content(pair, side)->state == CONTENT_WHOLE)
            files[side].text = arena_str(inspection->scratch, side_content(pair, side)->bytes);
}

/* Of the commands with one name pip keeps the last of each group, and writes the GUI's last. */
static bool makes_script(const struct map last[PLUG_IN], struct entry_point entry)
{
    enum entry_kind kind = kind_of_entry(entry);
    const size_t *winner = kind == PLUG_IN ? NULL : map_get(&last[kind], entry.name);
    return winner && *winner == (uintptr_t)entry.name.ptr;
}

static void add_fault(struct review *review, const struct member *member, uint32_t line,
                      const char *fault)
{
    struct finding finding = {FINDING_DIST_INFO_INVALID, .member = member->path,
                              .subject = str_basename(member->path), .new_lines = {line, line}};
    if (line)
        review_add(review, finding, "%.*s line %u %s", STR_ARG(finding.subject), line, fault);
    else
        review_add(review, finding, "%.*s %s", STR_ARG(finding.subject), fault);
}

static void check_file(struct review *review, const struct member *member, struct str text,
                       const struct map *last)
{
    if (!utf8_is_valid(text)) {
        add_fault(review, member, 0, "is not UTF-8");
        return;
    }
    struct sections sections = sections_of(text);
    if (text_has_bom(text) && str_starts(sections.lines.rest, STR("[")))
        add_fault(review, member, 0,
                  "starts with a byte order mark, so Python skips its first section");
    for (struct entry_point entry; entry_points_next(&sections, &entry);) {
        const char *fault = entry_point_fault(&entry, makes_script(last, entry));
        if (fault) {
            add_fault(review, member, entry.line, fault);
            return;
        }
    }
}

static void collect_file(struct review *review, struct facts *facts, enum side side,
                         const struct member *member, struct str text)
{
    struct map last[PLUG_IN] = {0}, seen = {0};
    struct sections sections = sections_of(text);
    for (struct entry_point entry; member->in_dist_info && entry_points_next(&sections, &entry);)
        if (kind_of_entry(entry) != PLUG_IN)
            *map_put(&last[kind_of_entry(entry)], entry.name, 0) = (uintptr_t)entry.name.ptr;
    if (side == NEW)
        check_file(review, member, text, last);
    sections = sections_of(text);
    for (struct entry_point entry; entry_points_next(&sections, &entry);) {
        struct fact fact = entry_fact(entry, member->path, &review->scratch);
        if (!entry.value.ptr ||
            (member->in_dist_info && fact.kind != PLUG_IN && !makes_script(last, entry)) ||
            (fact.kind == COMMAND && map_get(&last[GUI_COMMAND], entry.name)))
            continue;
        /* Of two plug-ins with one name a look-up gives the first, so their order counts. */
        size_t earlier = (*map_put(&seen, fact.name, 0))++;
        if (earlier)
            fact.value = arena_printf(&review->scratch, "%zu %.*s", earlier, STR_ARG(fact.value));
        if (!facts_add(facts, side, fact))
            break;
    }
    map_release(&last[COMMAND]);
    map_release(&last[GUI_COMMAND]);
    map_release(&seen);
}

static void collect_entry_points(const struct commands_state *state, struct review *review,
                                 struct facts *facts, enum side side)
{
    for (size_t i = 0; i < review->pair_count; i++) {
        const struct pair *pair = &review->pairs[i];
        struct str text = state->files[i][side].text;
        if (text.ptr)
            collect_file(review, facts, side, side_member(pair, side), text);
        else if (side == NEW && declares_entry_points(pair->new) &&
                 pair->new_content.state != CONTENT_UNREADABLE)
            review_add_too_large(review, pair->new->path);
    }
}

/* Most pips join a command's name to the folder of commands as it is. */
static void check_command_name(struct review *review, const struct fact *command)
{
    struct str rest = command->name;
    struct finding finding =
        fact_finding(FINDING_PATH_UNSAFE, (struct fact_change){.new = command});
    if (path_take_name(&rest).len != command->name.len || text_is_listed(command->name, ". .."))
        review_add(review, finding, "the command %.*s has a path for a name",
                   STR_ARG(command->name));
}

static void check_command_use(struct review *review, struct fact_change change)
{
    struct str name = change.new->name;
    const char *use =
        interpreter_use_of(&(struct place){.destination = name, .scheme = SCHEME_SCRIPTS});
    if (use)
        review_add(review, fact_finding(FINDING_STARTUP_CODE, change), "the command %.*s (%s; %s)",
                   STR_ARG(name), fact_change_verb(change), use);
}

static void report_entry_point(struct review *review, struct fact_change change)
{
    const struct fact *fact = fact_of(change);
    struct finding finding = fact_finding(FINDING_ENTRY_POINT, change);
    struct arena *scratch = &review->scratch;
    if (fact->kind != PLUG_IN) {
        if (change.new)
            check_command_use(review, change);
        else
            finding.group = STR("commands removed");
        review_add_transition(review, finding,
                              arena_printf(scratch, "%scommand %.*s",
                                           fact->kind == GUI_COMMAND ? "GUI " : "",
                                           STR_ARG(fact->name)));
        return;
    }
    finding.subject = str_skip(fact->name, fact->variant.len + strlen("[] "));
    if (!change.old || !change.new)
        finding.group = arena_printf(scratch, "%s [%.*s]", change.new ? "added to" : "removed from",
                                     STR_ARG(fact->variant));
    review_add_transition(review, finding, fact->name);
}

static void check_entry_points(const struct commands_state *state, struct review *review)
{
    struct facts facts = {0};
    for (enum side side = 0; side < SIDE_COUNT; side++)
        collect_entry_points(state, review, &facts, side);
    facts_compare(&facts, review);
    for (size_t i = 0; i < facts.changes.len; i++)
        report_entry_point(review, facts.changes.items[i]);
    for (size_t i = 0; i < facts.sides[NEW].len; i++)
        if (facts.sides[NEW].items[i].kind != PLUG_IN)
            check_command_name(review, &facts.sides[NEW].items[i]);
    facts_release(&facts);
}

static void conclude(void *state, struct review *review)
{
    check_entry_points(state, review);
    review_scripts(review);
}

const struct check check_commands = {start, inspect, conclude};
