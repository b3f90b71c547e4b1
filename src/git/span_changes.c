/* The wheels that change over a span. Git's plumbing lists them, so no setting can hide one. */
#include "base/map.h"
#include "git/affinity.h"
#include "git/run.h"
#include "git/span.h"
#include "git/tree.h"
#include "parse/version.h"

/* Appends git's list for the span, in the form that `option` asks for. */
static bool run_diff(const struct span *span, const char *option, const char *const *pathspecs,
                     size_t count, struct buf *output, struct error *error)
{
    struct buf empty_tree = {0};
    if (!span->old)
        git_ask(GIT_ARGS("hash-object", "-t", "tree", "--stdin"), &empty_tree, NULL);
    const char *old = span->old ? span->old : buf_cstr(&empty_tree);
    const char *const *start =
        span->new ? GIT_ARGS("diff-tree", "-r", old, span->new)
                  : GIT_ARGS("diff-index", "--cached", "--ita-invisible-in-index", old);
    const char *const *options = GIT_ARGS(option, "-z", "--no-renames", "--no-abbrev", "--");

    VEC(const char *) args = {0};
    while (*start)
        VEC_PUSH(&args, *start++);
    while (*options)
        VEC_PUSH(&args, *options++);
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(&args, pathspecs[i]);
    VEC_PUSH(&args, NULL);
    bool listed = git_run(args.items, output, error) == 0;
    VEC_RELEASE(&args);
    buf_release(&empty_tree);
    return listed;
}

static void find_unmerged(struct span_changes *changes, struct str raw)
{
    for (struct str fields, path; str_next(&raw, '\0', &fields) && str_next(&raw, '\0', &path);)
        if (str_ends(fields, STR(" U")) && str_ends(path, STR(".whl")))
            VEC_PUSH(&changes->unmerged, arena_str(&changes->arena, path));
}

/* A wheel that is the same at both ends of the span. */
struct kept_wheel {
    const struct git_file *file;
    struct wheel_traits traits;
};

static int compare_releases(const struct wheel_name *a, const struct wheel_name *b)
{
    int order = version_compare(a->version, b->version);
    return order ? order : build_tag_compare(a->build, b->build);
}

/* The older version that suits `added` best, and among those the latest; or NULL. */
static const struct kept_wheel *nearest_older(const struct git_file *added,
                                              const struct kept_wheel *kept, size_t count)
{
    struct wheel_traits traits;
    const struct kept_wheel *best = NULL;
    unsigned best_affinity = 0;
    if (!wheel_traits_read(added->path, &traits))
        return NULL;
    for (const struct kept_wheel *other = kept; other < kept + count; other++) {
        if (project_compare(other->traits.name.project, traits.name.project) != 0 ||
            compare_releases(&other->traits.name, &traits.name) >= 0)
            continue;
        unsigned affinity = wheel_affinity(&other->traits, &traits);
        if (affinity > best_affinity ||
            (best && affinity == best_affinity &&
             compare_releases(&other->traits.name, &best->traits.name) > 0)) {
            best = other;
            best_affinity = affinity;
        }
    }
    return best;
}

static bool is_addition(const struct wheel_change *change)
{
    return !change->old.mode && git_file_is_regular(&change->new);
}

static void pair_with_kept(struct span_changes *changes, const char *old_tree)
{
    struct wheel_files files;
    wheel_files_list(&files, old_tree);
    struct map changed = {0};
    for (size_t i = 0; i < changes->listed.list.len; i++)
        map_put(&changed, wheel_change_path(&changes->listed.list.items[i]), 0);
    VEC(struct kept_wheel) kept = {0};
    for (size_t i = 0; i < files.list.len; i++) {
        struct kept_wheel wheel = {&files.list.items[i]};
        if (!map_get(&changed, wheel.file->path) &&
            wheel_traits_read(wheel.file->path, &wheel.traits))
            VEC_PUSH(&kept, wheel);
    }
    for (size_t i = 0; kept.len && i < changes->paired.list.len; i++) {
        struct wheel_change *change = &changes->paired.list.items[i];
        const struct kept_wheel *older =
            is_addition(change) ? nearest_older(&change->new, kept.items, kept.len) : NULL;
        if (older) {
            change->old =
                (struct git_file){older->file->mode, arena_str(&changes->arena, older->file->path),
                                  arena_str(&changes->arena, older->file->id)};
            change->copied = true;
        }
    }
    VEC_RELEASE(&kept);
    map_release(&changed);
    wheel_files_release(&files);
}

bool span_changes_list(struct span_changes *changes, const struct span *span, struct error *error)
{
    *changes = (struct span_changes){0};
    struct buf raw = {0};
    bool listed = run_diff(span, "--raw", NULL, 0, &raw, error);
    struct str rest = buf_str(&raw);
    find_unmerged(changes, rest);
    wheel_changes_parse_raw(&changes->listed, &rest);
    wheel_changes_pair(&changes->listed, &changes->paired);
    buf_release(&raw);

    bool has_addition = false;
    for (size_t i = 0; i < changes->paired.list.len; i++)
        has_addition |= is_addition(&changes->paired.list.items[i]);
    if (has_addition && span->old)
        pair_with_kept(changes, span->old);
    return listed;
}

/* Each of `paths` is followed by a NUL. */
static void keep_paths(struct span_changes *changes, struct str paths)
{
    struct map wanted = {0};
    for (struct str path; str_next(&paths, '\0', &path);)
        map_put(&wanted, path, 0);
    size_t kept = 0;
    for (size_t i = 0; i < changes->paired.list.len; i++) {
        struct wheel_change change = changes->paired.list.items[i];
        if (map_get(&wanted, change.old.path) || map_get(&wanted, change.new.path))
            changes->paired.list.items[kept++] = change;
    }
    changes->paired.list.len = kept;
    kept = 0;
    for (size_t i = 0; i < changes->unmerged.len; i++)
        if (map_get(&wanted, changes->unmerged.items[i]))
            changes->unmerged.items[kept++] = changes->unmerged.items[i];
    changes->unmerged.len = kept;
    map_release(&wanted);
}

bool span_changes_narrow(struct span_changes *changes, const struct span *span,
                         const char *const *pathspecs, size_t count, struct error *error)
{
    if (!count)
        return true;
    struct buf paths = {0};
    bool listed = run_diff(span, "--name-only", pathspecs, count, &paths, error);
    keep_paths(changes, buf_str(&paths));
    buf_release(&paths);
    return listed;
}

bool span_changes_of_merge(struct span_changes *changes, const struct span *span,
                           struct error *error)
{
    struct buf paths = {0};
    bool listed = git_run(GIT_ARGS("diff-tree", "-r", "-c", "--name-only", "-z", "--no-commit-id",
                                   "--no-renames", span->new, "--"),
                          &paths, error) == 0;
    keep_paths(changes, buf_str(&paths));
    buf_release(&paths);
    return listed;
}

void span_changes_release(struct span_changes *changes)
{
    wheel_changes_release(&changes->paired);
    wheel_changes_release(&changes->listed);
    VEC_RELEASE(&changes->unmerged);
    arena_release(&changes->arena);
}
