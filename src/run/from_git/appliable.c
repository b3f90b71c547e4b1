#include "run/from_git/appliable.h"

#include <unistd.h>

#include "git/caller/scratch.h"
#include "git/caller/stand_in.h"
#include "render/git_syntax.h"

struct str hash_file(const char *file, struct arena *arena)
{
    struct buf answer = {0};
    bool known =
        git_ask(GIT_ARGS("-c", "core.fsmonitor=", "hash-object", "--", file), &answer, NULL);
    struct str id = arena_str(arena, known ? buf_str(&answer) : STR(""));
    buf_release(&answer);
    return id;
}

bool is_blob_id_of(struct str id, struct str bytes)
{
    struct buf own = {0};
    git_add_blob_id(&own, bytes, id.len == 64 ? DIGEST_SHA256 : DIGEST_SHA1);
    bool same = str_eq(buf_str(&own), id);
    buf_release(&own);
    return same;
}

/*
 * Git hands files over as they are checked out, but a patch is about what it stores: under Git LFS,
 * the pointer. Sets `*id` if it is zero, and is true if a filter has made a difference.
 */
static bool load_stored(struct file_bytes *content, const char *file, struct str *id,
                        struct arena *arena)
{
    struct error ignored;
    bool in_work_tree = git_id_is_zero(*id);
    if (in_work_tree)
        *id = hash_file(file, arena);
    *content = (struct file_bytes){0};
    if (!file_load(content, file, &ignored) || is_blob_id_of(*id, content->bytes))
        return false;
    struct buf stored = {0};
    if (in_work_tree)
        git_run(GIT_ARGS("-c", "core.fsmonitor=", "hash-object", "-w", "--", file), NULL, NULL);
    bool found = git_run(GIT_ARGS("cat-file", "blob", id->ptr), &stored, NULL) == 0;
    if (found) {
        file_release(content);
        file_adopt(content, &stored);
    }
    buf_release(&stored);
    return found;
}

bool may_print_bytes(const struct caller_diff *diff)
{
    const struct git_command *git = &diff->caller.command;
    /* One text serves both the search and the patch, and a dump in a patch is stored as the wheel.
     */
    bool only_searches = git->searches && (!git->binary || caller_diff_has_driver(diff));
    return !diff->run.color && !only_searches && !git->ignore_whitespace && !git->drops_lines &&
           !git->unusual_lines && !apply_alters_whitespace(&diff->run.config) &&
           git_caller_is_redirected(&diff->caller);
}

void print_stored_bytes(struct caller_diff *diff, const char *file, const struct git_file *side)
{
    struct file_bytes content;
    struct str id = side->id;
    load_stored(&content, git_id_is_zero(id) ? side->path.ptr : file, &id, &diff->run.arena);
    out_pass(&diff->run.out, content.bytes);
    file_release(&content);
}

/* A side of the call, with its id and a file that has its stored bytes. */
struct patch_side {
    struct git_file git;
    const char *file;
    bool is_temporary;
};

static bool open_side(struct patch_side *side, struct arena *arena)
{
    if (!side->git.mode || !side->file)
        return side->file;
    struct file_bytes content;
    bool opened = true;
    if (load_stored(&content, side->file, &side->git.id, arena)) {
        char *name = (char *)arena_printf(arena, "%s/git-whl-XXXXXX", scratch_parent()).ptr;
        int fd = mkstemp(name);
        side->file = name;
        side->is_temporary = fd >= 0;
        opened = fd >= 0 && !write_all(fd, content.bytes) && close(fd) == 0;
    }
    file_release(&content);
    return opened && side->git.id.len;
}

/* Git compares the two files outside the repository, where no attribute applies. */
static bool diff_files(const char *old, const char *new, struct buf *patch)
{
    return git_run(GIT_ARGS("--git-dir=/dev/null", "-c", "core.attributesFile=/dev/null", "-c",
                            "core.autocrlf=false", "diff", "--no-index", "--no-ext-diff",
                            "--no-textconv", "--no-color", "--binary", "-U3", "--", old, new),
                   patch, NULL) <= 1;
}

/* From the first line that starts with `opening` on; or empty. */
static struct str from_line(struct str text, struct str opening)
{
    for (struct str line; text.len && !str_starts(text, opening);)
        str_next(&text, '\n', &line);
    return text;
}

static struct str prefixed_path(struct caller_diff *diff, bool is_new, struct str path)
{
    const struct git_command *git = &diff->caller.command;
    const struct git_config *config = &diff->run.config;
    bool is_target = is_new == !git->reversed;
    const char *prefix = is_target ? git->dst_prefix : git->src_prefix;
    if (!prefix &&
        (git->prefixes ? git->prefixes[0] == 'n' : git_config_flag(config, "diff.noprefix", false)))
        prefix = "";
    str_eat(&path, STR("/"));
    struct buf quoted = {0};
    git_add_path(&quoted,
                 arena_printf(&diff->run.arena, "%s%s",
                              prefix      ? prefix
                              : is_target ? "b/"
                                          : "a/",
                              path.ptr),
                 git_config_flag(config, "core.quotePath", true) ? QUOTE_TO_ASCII
                                                                 : QUOTE_INVISIBLE);
    path = arena_str(&diff->run.arena, buf_str(&quoted));
    buf_release(&quoted);
    return path;
}

static void add_index_line(struct buf *out, const struct git_file *old, const struct git_file *new)
{
    buf_puts(out, "index ");
    buf_fill(out, '0', old->mode ? 0 : new->id.len);
    buf_printf(out, "%.*s..%.*s", STR_ARG(old->id), STR_ARG(new->id));
    buf_fill(out, '0', new->mode ? 0 : old->id.len);
    if (old->mode == new->mode)
        buf_printf(out, " %06o", new->mode);
    buf_putc(out, '\n');
}

/* The names are the call's, and the body is that of `patch`. */
static void print_patch(struct caller_diff *diff, const struct driver_call *call,
                        const struct git_file *old, const struct git_file *new, struct str patch)
{
    struct buf *out = &diff->run.out.buf;
    struct str a = prefixed_path(diff, false, (old->mode ? old : new)->path);
    struct str b = prefixed_path(diff, true, (new->mode ? new : old)->path);
    buf_printf(out, "diff --git %s %s\n", a.ptr, b.ptr);
    if (!old->mode || !new->mode)
        buf_printf(out, "%s file mode %06o\n", old->mode ? "deleted" : "new",
                   old->mode | new->mode);
    else if (old->mode != new->mode)
        buf_printf(out, "old mode %06o\nnew mode %06o\n", old->mode, new->mode);
    struct str header = str_from(call->header);
    buf_add(out, str_head(header, header.len - from_line(header, STR("index ")).len));
    if (!str_eq(old->id, new->id))
        add_index_line(out, old, new);
    struct str hunks = from_line(patch, STR("@@ -"));
    if (hunks.len)
        buf_printf(out, "--- %s\n+++ %s\n", old->mode ? a.ptr : "/dev/null",
                   new->mode ? b.ptr : "/dev/null");
    out_pass(&diff->run.out, hunks.len ? hunks : from_line(patch, STR("GIT binary patch")));
}

bool print_binary_patch(struct caller_diff *diff, const struct driver_call *call)
{
    struct patch_side old = {call->change.old, call->old_file};
    struct patch_side new = {call->change.new, call->new_file};
    struct buf patch = {0};
    bool made = open_side(&old, &diff->run.arena) && open_side(&new, &diff->run.arena) &&
                diff_files(old.file, new.file, &patch);
    /* Plumbing also calls for a file that was merely touched. */
    if (made && (patch.len || *call->header || old.git.mode != new.git.mode))
        print_patch(diff, call, &old.git, &new.git, buf_str(&patch));
    if (old.is_temporary)
        unlink(old.file);
    if (new.is_temporary)
        unlink(new.file);
    buf_release(&patch);
    return made;
}
