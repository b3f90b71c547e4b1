/* Code that Python runs at every start, though nobody imports it: .pth lines and sitecustomize. */
#include "parse/entry_points.h"
#include "review/facts.h"

struct startup_state {
    /* For each pair. NULL for a member that is no .pth file, or could not be read. */
    const struct pth_file *(*files)[SIDE_COUNT];
};

/* Digests of the lines that the old side has, whatever their files are called. */
struct known_lines {
    struct map imports, paths;
};

static bool is_pth_file(const struct member *member)
{
    if (!member || member->place.language != LANGUAGE_PTH)
        return false;
    /* A backslash is part of the name everywhere but on Windows. */
    struct str path = member->place.import_path;
    return path.len && str_find_byte(path, '/') == STR_NOT_FOUND;
}

static void *start(struct review *review)
{
    struct startup_state *state = arena_alloc(&review->scratch, sizeof *state);
    state->files = arena_array(&review->scratch, review->pair_count, sizeof *state->files);
    return state;
}

static void keep_first_line(struct pth_lines *lines, struct arena *arena)
{
    enum {
        LONGEST_QUOTE = 4096
    };
    if (lines->first.len > LONGEST_QUOTE)
        lines->first = arena_printf(arena, "%.*s…", LONGEST_QUOTE, lines->first.ptr);
    else if (lines->first.ptr)
        lines->first = arena_str(arena, lines->first);
}

static void inspect(void *context, struct pair *pair, struct inspection *inspection)
{
    struct startup_state *state = context;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        const struct content *content = side_content(pair, side);
        if (content->state != CONTENT_WHOLE || !is_pth_file(side_member(pair, side)))
            continue;
        struct pth_file *file = arena_alloc(inspection->scratch, sizeof *file);
        *file = pth_parse(content->bytes);
        keep_first_line(&file->imports, inspection->scratch);
        keep_first_line(&file->paths, inspection->scratch);
        state->files[pair->index][side] = file;
    }
}

static struct str digest_key(const struct pth_lines *lines)
{
    return (struct str){(const char *)lines->digest.bytes, sizeof lines->digest.bytes};
}

static struct finding finding_for(enum finding_id id, const struct member *member,
                                  const struct pth_lines *old, const struct pth_lines *new)
{
    return (struct finding){
        .id = id,
        .member = member->path,
        .subject = member->path,
        .old = old->first,
        .new = new->first,
        .old_lines = {old->first_line, old->last_line},
        .new_lines = {new->first_line, new->last_line},
    };
}

/* How a member that runs came to do so, if it did not on the old side. */
static const char *arrival(const struct pair *pair)
{
    if (!pair->old)
        return "added";
    return str_eq(pair->old->place.target, pair->new->place.target) ? "changed"
                                                                    : "moved into place";
}

static void check_pth_file(struct review *review, const struct pair *pair,
                           const struct pth_file *const *files, const struct known_lines *known)
{
    static const struct pth_file empty;
    const struct pth_file *old = files[OLD] ? files[OLD] : &empty, *new = files[NEW];
    struct str path = pair->new->path;
    if (!new) {
        if (pair->change && pair->new_content.state == CONTENT_HEAD)
            review_add(
                review, finding_for(FINDING_STARTUP_CODE, pair->new, &old->imports, &empty.imports),
                "%.*s (%s; too large to search for import lines)", STR_ARG(path), arrival(pair));
        return;
    }
    if (new->imports.first.ptr && !map_get(&known->imports, digest_key(&new->imports)))
        review_add(review,
                   finding_for(FINDING_STARTUP_CODE, pair->new, &old->imports, &new->imports),
                   "%.*s (%s)", STR_ARG(path), old->imports.first.ptr ? "changed" : arrival(pair));
    if (new->paths.first.ptr && !map_get(&known->paths, digest_key(&new->paths)))
        review_add(review, finding_for(FINDING_TOP_LEVEL, pair->new, &old->paths, &new->paths),
                   "%.*s adds %.*s%s to sys.path", STR_ARG(path), STR_ARG(new->paths.first),
                   new->paths.last_line > new->paths.first_line ? " and more" : "");
}

/*
 * Whether the member is, or is part of, a module that `site` imports. Once a .pth file has added
 * folders to sys.path, that may be found at any depth.
 */
static bool is_customisation(const struct member *member, bool at_any_depth)
{
    if (!member)
        return false;
    struct str path = at_any_depth ? member->place.target : member->place.import_path;
    while (path.len) {
        struct str name = name_as_stored(path_take_name(&path));
        struct str module = path.len ? name : module_name_of(name);
        if (str_eq_nocase(module, STR("sitecustomize")) ||
            str_eq_nocase(module, STR("usercustomize")))
            return true;
        if (!at_any_depth && !str_eq_nocase(name, STR("__pycache__")))
            break;
    }
    return false;
}

static void check_customisation(struct review *review, const struct pair *pair, bool paths_added,
                                bool paths_are_new)
{
    if ((!pair->change && !paths_are_new) || !is_customisation(pair->new, paths_added))
        return;
    bool is_direct = is_customisation(pair->new, false);
    bool ran_before = is_customisation(pair->old, !is_direct && !paths_are_new);
    if (ran_before && pair->same_content &&
        str_eq(str_basename(pair->old->path), str_basename(pair->new->path)))
        return;
    struct str path = pair->new->path;
    struct finding finding = {FINDING_STARTUP_CODE, .member = path, .subject = path};
    if (is_direct)
        review_add(review, finding, "%.*s (%s)", STR_ARG(path), arrival(pair));
    else
        review_add(review, finding, "%.*s (if a .pth file adds its folder to sys.path)",
                   STR_ARG(path));
}

/* An old .pth file that some Pythons skip makes its lines known only if it stays where it is. */
static bool was_in_force(const struct pair *pair)
{
    const struct place *old = &pair->old->place;
    if (old->scheme == SCHEME_SITE && str_eq(old->destination, old->target) &&
        !str_starts(old->target, STR(".")) && str_ends(old->target, STR(".pth")))
        return true;
    return pair->new &&
           pair->new->place.scheme == old->scheme &&str_eq(pair->new->place.target, old->target);
}

static void conclude(void *context, struct review *review)
{
    const struct startup_state *state = context;
    struct known_lines known = {0};
    for (size_t i = 0; i < review->pair_count; i++) {
        const struct pth_file *old = state->files[i][OLD];
        if (old && was_in_force(&review->pairs[i])) {
            map_put(&known.imports, digest_key(&old->imports), 0);
            map_put(&known.paths, digest_key(&old->paths), 0);
        }
    }
    bool paths_added = false, paths_are_new = false;
    for (size_t i = 0; i < review->pair_count; i++) {
        const struct pth_file *new = state->files[i][NEW];
        if (is_pth_file(review->pairs[i].new))
            check_pth_file(review, &review->pairs[i], state->files[i], &known);
        if ((new != NULL) && new->paths.first.ptr) {
            paths_added = true;
            paths_are_new |= !map_get(&known.paths, digest_key(&new->paths));
        }
    }
    for (size_t i = 0; i < review->pair_count; i++)
        check_customisation(review, &review->pairs[i], paths_added, paths_are_new);
    map_release(&known.imports);
    map_release(&known.paths);
}

const struct check check_startup = {start, inspect, conclude};
