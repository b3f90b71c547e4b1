/* Code that Python runs as it starts, though nobody imports it. */
#include "review/check.h"
#include "review/hook_file.h"
#include "review/interpreter.h"

struct startup {
    /* For each pair. NULL for a member that is no such file, or could not be read. */
    const struct hook_file *(*files)[SIDE_COUNT];

    struct map switches[SIDE_COUNT]; /* the stems of the .start files in force */
    struct map known[SIDE_COUNT];    /* the digests of the lines in force, in whatever file */
    struct map called;               /* the modules that the new side's .start files name */
    struct buf paths;                /* the lines that the new side adds to sys.path */
    bool paths_are_new;
};

static void *start(struct review *review)
{
    struct startup *state = arena_array(&review->scratch, 1, sizeof *state);
    state->files = arena_array(&review->scratch, review->pair_count, sizeof *state->files);
    return state;
}

static void inspect(void *context, struct pair *pair, struct inspection *inspection)
{
    struct startup *state = context;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        const struct content *content = side_content(pair, side);
        if (content->state == CONTENT_WHOLE && is_hook_file(side_member(pair, side)))
            state->files[pair->index][side] =
                hook_file_read(side_member(pair, side), content->bytes, inspection->scratch);
    }
}

static struct str stem_of(const struct member *member)
{
    return str_head(member->place.import_path, str_rfind_byte(member->place.import_path, '.'));
}

/* Whether every Python reads the file, wherever it is installed; or else it stays where it is. */
static bool is_relied_on(const struct pair *pair, enum side side)
{
    const struct place *place = &side_member(pair, side)->place;
    if (place->scheme == SCHEME_SITE && str_eq(place->destination, place->target) &&
        !str_starts(place->target, STR(".")) &&
        (str_ends(place->target, STR(".pth")) || str_ends(place->target, STR(".start"))))
        return true;
    return pair->old && pair->new &&
           pair->new->place.scheme ==
               pair->old->place.scheme &&str_eq(pair->new->place.target, pair->old->place.target);
}

/* NULL if there are none, or a .start file switches them off. */
static const struct hook_lines *lines_in_force(const struct startup *state, const struct pair *pair,
                                               enum side side, enum hook_kind kind,
                                               enum pth_dialect dialect)
{
    const struct hook_file *file = state->files[pair->index][side];
    const struct member *member = side_member(pair, side);
    if (!file || !file->lines[kind][dialect].text.len ||
        (kind == HOOK_CODE && dialect == PTH_3_15 && member->place.language == LANGUAGE_PTH &&
         map_get(&state->switches[side], stem_of(member))))
        return NULL;
    return &file->lines[kind][dialect];
}

static struct str digest_key(const struct hook_lines *lines)
{
    return (struct str){(const char *)lines->digest.bytes, sizeof lines->digest.bytes};
}

/* In doubt, an old file switched lines off and ran none, and a new one does the opposite. */
static void survey(struct startup *state, const struct review *review, enum side side)
{
    const struct pair *end = review->pairs + review->pair_count;
    for (const struct pair *pair = review->pairs; pair < end; pair++) {
        const struct hook_file *file = state->files[pair->index][side];
        if (file && !file->is_ignored &&
            side_member(pair, side)->place.language == LANGUAGE_START &&
            (side == OLD || is_relied_on(pair, side)))
            map_put(&state->switches[side], stem_of(side_member(pair, side)), 0);
    }
    for (const struct pair *pair = review->pairs; pair < end; pair++) {
        if (!state->files[pair->index][side] || (side == OLD && !is_relied_on(pair, side)))
            continue;
        for (enum pth_dialect dialect = 0; dialect < PTH_DIALECT_COUNT; dialect++)
            for (enum hook_kind kind = HOOK_PATHS; kind <= HOOK_CODE; kind++) {
                const struct hook_lines *lines = lines_in_force(state, pair, side, kind, dialect);
                if (lines)
                    map_put(&state->known[side], digest_key(lines), 0);
            }
    }
}

/* The first dialect in which a side's lines are not known to the other; or PTH_DIALECT_COUNT. */
static enum pth_dialect first_news(const struct startup *state, const struct pair *pair,
                                   enum side side, enum hook_kind kind)
{
    enum pth_dialect dialect = 0;
    for (; dialect < PTH_DIALECT_COUNT; dialect++) {
        const struct hook_lines *lines = lines_in_force(state, pair, side, kind, dialect);
        if (lines && !map_get(&state->known[side == OLD ? NEW : OLD], digest_key(lines)))
            break;
    }
    return dialect;
}

static struct str first_line(const struct hook_lines *lines)
{
    return str_head(lines->text, str_find_byte(lines->text, '\n'));
}

static struct finding finding_for(enum finding_id id, const struct startup *state,
                                  const struct pair *pair, enum hook_kind kind,
                                  enum pth_dialect dialect)
{
    static const struct hook_file empty;
    const struct hook_file *const *files = state->files[pair->index];
    const struct hook_lines *old = &(files[OLD] ? files[OLD] : &empty)->lines[kind][dialect];
    const struct hook_lines *new = &(files[NEW] ? files[NEW] : &empty)->lines[kind][dialect];
    struct str path = pair_member(pair)->path;
    return (struct finding){id,
                            .member = path,
                            .subject = path,
                            .old = first_line(old),
                            .new = first_line(new),
                            .old_lines = old->span,
                            .new_lines = new->span};
}

/* How a member that runs came to do so, if it did not on the old side. */
static const char *arrival(const struct pair *pair)
{
    if (!pair->old)
        return "added";
    return str_eq(pair->old->place.target, pair->new->place.target) ? "changed"
                                                                    : "moved into place";
}

static void check_code(const struct startup *state, struct review *review, const struct pair *pair)
{
    enum pth_dialect dialect = first_news(state, pair, NEW, HOOK_CODE);
    if (dialect < PTH_DIALECT_COUNT) {
        struct finding finding = finding_for(FINDING_STARTUP_CODE, state, pair, HOOK_CODE, dialect);
        const char *how = finding.old.ptr ? "changed" : arrival(pair);
        if (finding.old.ptr && !lines_in_force(state, pair, OLD, HOOK_CODE, dialect))
            how = "no .start file switches it off any more";
        review_add(review, finding, "%.*s (%s)", STR_ARG(finding.member), how);
    } else if ((dialect = first_news(state, pair, OLD, HOOK_CODE)) < PTH_DIALECT_COUNT &&
               !lines_in_force(state, pair, NEW, HOOK_CODE, dialect)) {
        struct finding finding = finding_for(FINDING_TOP_LEVEL, state, pair, HOOK_CODE, dialect);
        review_add(review, finding, "%.*s no longer runs at start-up%s", STR_ARG(pair->old->path),
                   finding.new.ptr ? " from Python 3.15 on: a .start file switches it off" : "");
    }
}

static void check_paths(struct startup *state, struct review *review, const struct pair *pair)
{
    enum side side = first_news(state, pair, NEW, HOOK_PATHS) < PTH_DIALECT_COUNT ? NEW : OLD;
    enum pth_dialect dialect = first_news(state, pair, side, HOOK_PATHS);
    if (dialect == PTH_DIALECT_COUNT ||
        (side == OLD && lines_in_force(state, pair, NEW, HOOK_PATHS, dialect)))
        return;
    const struct hook_lines *lines = lines_in_force(state, pair, side, HOOK_PATHS, dialect);
    state->paths_are_new |= side == NEW;
    review_add(review, finding_for(FINDING_TOP_LEVEL, state, pair, HOOK_PATHS, dialect),
               "%.*s %sadds %.*s%s to sys.path", STR_ARG(side_member(pair, side)->path),
               side == OLD ? "no longer " : "", STR_ARG(first_line(lines)),
               first_line(lines).len + 1 < lines->text.len ? " and more" : "");
}

static struct str parent_of(struct str module)
{
    size_t dot = str_rfind_byte(module, '.');
    return str_head(module, dot == STR_NOT_FOUND ? 0 : dot);
}

/* Notes where the new file's lines lead. An import runs each package on its way. */
static void follow(struct startup *state, const struct pair *pair)
{
    const struct hook_file *file = state->files[pair->index][NEW];
    for (enum pth_dialect dialect = 0; dialect < PTH_DIALECT_COUNT; dialect++)
        buf_add(&state->paths, file->lines[HOOK_PATHS][dialect].text);
    /* Lines that are new have a finding of their own. */
    if (pair->new->place.language != LANGUAGE_START ||
        first_news(state, pair, NEW, HOOK_CODE) < PTH_DIALECT_COUNT)
        return;
    for (struct str rest = file->lines[HOOK_CODE][PTH_3_15].text, line;
         str_next(&rest, '\n', &line);)
        for (line = str_head(line, str_find_byte(line, ':')); line.len; line = parent_of(line))
            map_put(&state->called, line, 0);
}

static void check_hook_file(struct startup *state, struct review *review, const struct pair *pair)
{
    if (state->files[pair->index][NEW]) {
        follow(state, pair);
    } else if (is_hook_file(pair->new)) {
        if (pair->change && pair->new_content.state == CONTENT_HEAD)
            review_add(review, finding_for(FINDING_STARTUP_CODE, state, pair, HOOK_CODE, PTH_3_15),
                       "%.*s (%s; too large to search for import lines)", STR_ARG(pair->new->path),
                       arrival(pair));
        return;
    }
    check_code(state, review, pair);
    check_paths(state, review, pair);
}

/* Whether it is the module "a.b" of a .start file's line: a/b.py, a/b/__init__.py or the like. */
static bool is_called(const struct startup *state, const struct member *member)
{
    struct buf dotted = {0};
    for (struct str rest = member->place.import_path; state->called.len && rest.len;) {
        struct str name = path_take_name(&rest);
        name = rest.len ? name : module_name_of(name);
        if (!str_is(name, "__init__") && !str_is(name, "__pycache__"))
            buf_printf(&dotted, "%s%.*s", dotted.len ? "." : "", STR_ARG(name));
    }
    /* A .pth file may add any folder above it to sys.path. */
    struct str name = buf_str(&dotted), folder;
    while (name.len && !map_get(&state->called, name) && state->paths.len)
        str_cut(name, '.', &folder, &name);
    bool called = name.len && map_get(&state->called, name);
    buf_release(&dotted);
    return called;
}

/* Once a .pth file adds to sys.path, what `site` imports may be at any depth, or in an archive. */
static const char *use_on_added_path(const struct startup *state, const struct pair *pair)
{
    struct str path = pair->new->place.target, lines = buf_str(&state->paths);
    if (pair->new_content.kind.archive == ARCHIVE_ZIP &&
        (lines.len >= HOOK_KEPT_BYTES - 1 || str_find(lines, str_basename(path)) != STR_NOT_FOUND))
        return "a .pth file may add this archive to sys.path";
    for (; path.len; path_take_name(&path))
        if (site_use_of(path) && !*site_use_of(path))
            return "if a .pth file adds its folder to sys.path";
    return NULL;
}

static void check_member(const struct startup *state, struct review *review,
                         const struct pair *pair)
{
    if (!pair->new || (!pair->change && !state->paths_are_new))
        return;
    const char *use = interpreter_use_of(&pair->new->place);
    if (!use && is_called(state, pair->new))
        use = "a .start file calls it";
    const char *doubt = !use && state->paths.len ? use_on_added_path(state, pair) : NULL;
    bool stays = pair->same_content &&
                 pair->old->place.scheme == pair->new->place.scheme &&str_eq(
                                                pair->old->place.target, pair->new->place.target);
    struct str path = pair->new->path;
    struct finding finding = {FINDING_STARTUP_CODE, .member = path, .subject = path};
    if (use && !stays)
        review_add(review, finding, "%.*s (%s%s%s)", STR_ARG(path), arrival(pair), *use ? "; " : "",
                   use);
    else if (doubt && (!stays || state->paths_are_new))
        review_add(review, finding, "%.*s (%s)", STR_ARG(path), doubt);
}

static void conclude(void *context, struct review *review)
{
    struct startup *state = context;
    for (enum side side = 0; side < SIDE_COUNT; side++)
        survey(state, review, side);
    for (size_t i = 0; i < review->pair_count; i++)
        check_hook_file(state, review, &review->pairs[i]);
    for (size_t i = 0; i < review->pair_count; i++)
        check_member(state, review, &review->pairs[i]);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        map_release(&state->switches[side]);
        map_release(&state->known[side]);
    }
    map_release(&state->called);
    buf_release(&state->paths);
}

const struct check check_startup = {start, inspect, conclude};
