/* What the wheel offers to be run: entry points, scripts and executable members. */
#include "base/buf.h"
#include "parse/entry_points.h"
#include "review/dist_info.h"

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

static struct fact entry_fact(struct entry_point entry, struct str member, struct arena *arena)
{
    enum entry_kind kind = str_is(entry.group, "console_scripts") ? COMMAND
                           : str_is(entry.group, "gui_scripts")   ? GUI_COMMAND
                                                                  : PLUG_IN;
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

static void collect_file(struct review *review, struct facts *facts, enum side side,
                         const struct member *member, struct str text)
{
    struct sections sections = sections_of(text);
    uint32_t faulty_line = 0;
    for (struct entry_point entry; entry_points_next(&sections, &entry);) {
        if (!entry.value.ptr)
            faulty_line = faulty_line ? faulty_line : entry.line;
        else if (!facts_add(facts, side, entry_fact(entry, member->path, &review->scratch)))
            break;
    }
    struct finding finding = {FINDING_DIST_INFO_INVALID, .member = member->path,
                              .subject = str_basename(member->path),
                              .new_lines = {faulty_line, faulty_line}};
    if (faulty_line && side == NEW)
        review_add(review, finding, "%.*s line %u has no '='", STR_ARG(finding.subject),
                   faulty_line);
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

/* Newer pips join a command's name to the folder of commands as it is. */
static void check_command_name(struct review *review, const struct fact *command)
{
    struct str rest = command->name;
    struct finding finding =
        fact_finding(FINDING_PATH_UNSAFE, (struct fact_change){.new = command});
    if (path_take_name(&rest).len != command->name.len)
        review_add(review, finding, "the command %.*s has a path for a name",
                   STR_ARG(command->name));
}

static void report_entry_point(struct review *review, struct fact_change change)
{
    const struct fact *fact = fact_of(change);
    struct finding finding = fact_finding(FINDING_ENTRY_POINT, change);
    struct arena *scratch = &review->scratch;
    if (fact->kind != PLUG_IN) {
        if (!change.new)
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

static struct str script_name(const struct member *member)
{
    return member && member->place.scheme == SCHEME_SCRIPTS ? member->place.destination : STR_NONE;
}

static void add_script(struct review *review, const struct member *member, const char *verb)
{
    struct finding finding = {FINDING_SCRIPT, .member = member->path,
                              .subject = script_name(member), .group = str_from(verb)};
    review_add(review, finding, "%.*s (%s)", STR_ARG(finding.subject), verb);
}

static void check_script(struct review *review, const struct pair *pair)
{
    struct str old = script_name(pair->old);
    struct str new = script_name(pair->new);
    if (str_eq(old, new)) {
        if (new.len && !pair->same_content)
            add_script(review, pair->new, "changed");
        return;
    }
    if (new.len)
        add_script(review, pair->new, "added");
    if (old.len)
        add_script(review, pair->old, "removed");
}

static void check_executable(struct review *review, const struct pair *pair)
{
    if (!pair->new || !pair->new->executable || (pair->old && pair->old->executable))
        return;
    /* A new script is a finding already, and so is native code, on which linkers set the bit. */
    if (!pair->old && (script_name(pair->new).len || pair->new_content.kind.native))
        return;
    struct finding finding = {
        .id = FINDING_EXECUTABLE,
        .member = pair->new->path,
        .subject = pair->new->path,
        .old = pair->old ? STR("100644") : STR_NONE,
        .new = STR("100755"),
        .group = pair->old ? STR("made executable") : STR("added"),
    };
    review_add(review, finding, "%.*s (%.*s)", STR_ARG(finding.member), STR_ARG(finding.group));
}

static void conclude(void *state, struct review *review)
{
    check_entry_points(state, review);
    for (size_t i = 0; i < review->pair_count; i++) {
        if (review->pairs[i].change) {
            check_script(review, &review->pairs[i]);
            check_executable(review, &review->pairs[i]);
        }
    }
}

const struct check check_commands = {start, inspect, conclude};
