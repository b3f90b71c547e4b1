/*
 * git_diff_buffers spends nearly half its time on ids that we never use, while git_diff_blobs takes
 * the ids that it is given. So the two texts are served as blobs, under made-up ids, by an object
 * database of their own.
 */
#include "diff/xdiff.h"

#include <git2.h>
#include <git2/sys/odb_backend.h>

#include "base/map.h"
#include "base/pool.h"

enum {
    OLD_ID = 1,
    NEW_ID = 2,
};

struct text_store {
    git_odb_backend backend;
    struct str old, new;
};

/* What the callbacks need to point a line back into the caller's texts. */
struct collector {
    struct edit_script *script;
    struct str old, new;
    const char *old_copy, *new_copy;
};

#ifdef WHL_STATIC

/*
 * xdiff hashes a line byte by byte, which is up to a tenth of a run. Its result does not depend on
 * the hash, so where we link it ourselves, the linker sends those calls here.
 */
typedef unsigned long line_hasher(const char **at, const char *end, long flags);
line_hasher hash_line_slowly __asm__("__real_xdl_hash_record");
__attribute__((used)) line_hasher hash_line __asm__("__wrap_xdl_hash_record");

unsigned long hash_line(const char **at, const char *end, long flags)
{
    enum {
        ANY_WHITESPACE_RULE = 0x1e
    };
    if (flags & ANY_WHITESPACE_RULE)
        return hash_line_slowly(at, end, flags);
    const char *start = *at, *stop = memchr(start, '\n', (size_t)(end - start));
    *at = stop ? stop + 1 : end;
    return hash_bytes((struct str){start, (size_t)((stop ? stop : end) - start)});
}

#endif

static bool started;

static void start_libgit2(void)
{
    started = git_libgit2_init() > 0 &&
              git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0) == 0 &&
              git_libgit2_opts(GIT_OPT_ENABLE_CACHING, 0) == 0;
}

void xdiff_warm_up(void)
{
    static struct once once;
    pool_once(&once, start_libgit2);
}

static int serve_text(void **data, size_t *size, git_object_t *type, git_odb_backend *backend,
                      const git_oid *id)
{
    const struct text_store *store = (const struct text_store *)backend;
    struct str text = id->id[0] == OLD_ID ? store->old : store->new;
    *data = git_odb_backend_data_alloc(backend, text.len);
    if (!*data)
        return GIT_ERROR;
    memcpy(*data, text.ptr, text.len);
    *size = text.len;
    *type = GIT_OBJECT_BLOB;
    return 0;
}

static void keep_store(git_odb_backend *backend)
{
    (void)backend;
}

void edit_script_add_line(struct edit_script *script, char origin, struct str text)
{
    bool ended = str_eat_end(&text, STR("\n"));
    VEC_PUSH(&script->lines,
             (struct line){text.ptr, (uint32_t)text.len, origin, .no_newline = !ended});
    script->hunks.items[script->hunks.len - 1].line_count++;
}

static int on_hunk(const git_diff_delta *delta, const git_diff_hunk *hunk, void *payload)
{
    (void)delta;
    const struct collector *collector = payload;
    VEC_PUSH(&collector->script->hunks,
             (struct hunk){(uint32_t)hunk->old_start, (uint32_t)hunk->old_lines,
                           (uint32_t)hunk->new_start, (uint32_t)hunk->new_lines});
    return 0;
}

/* The same bytes in `text` as `line` is in `copy`; NULL `ptr` if it is not in there. */
static struct str original_of(const git_diff_line *line, const char *copy, struct str text)
{
    size_t offset = (uintptr_t)line->content - (uintptr_t)copy;
    return offset < text.len ? str_head(str_skip(text, offset), line->content_len) : STR_NONE;
}

static int on_line(const git_diff_delta *delta, const git_diff_hunk *hunk,
                   const git_diff_line *line, void *payload)
{
    (void)delta;
    (void)hunk;
    const struct collector *collector = payload;
    if (line->origin != ' ' && line->origin != '-' && line->origin != '+')
        return 0;
    struct str text = original_of(line, collector->new_copy, collector->new);
    if (!text.ptr)
        text = original_of(line, collector->old_copy, collector->old);
    if (!text.ptr)
        return GIT_ERROR;
    edit_script_add_line(collector->script, line->origin, text);
    return 0;
}

static bool diff_blobs(git_repository *repository, const struct lines_options *options,
                       struct collector *collector)
{
    git_diff_options settings;
    git_diff_options_init(&settings, GIT_DIFF_OPTIONS_VERSION);
    settings.context_lines = options->context;
    settings.flags = GIT_DIFF_INDENT_HEURISTIC | GIT_DIFF_FORCE_TEXT |
                     (options->ignore_whitespace ? GIT_DIFF_IGNORE_WHITESPACE : 0);

    git_blob *old = NULL, *new = NULL;
    bool done = git_blob_lookup(&old, repository, &(git_oid){.id = {OLD_ID}}) == 0 &&
                git_blob_lookup(&new, repository, &(git_oid){.id = {NEW_ID}}) == 0;
    if (done) {
        collector->old_copy = git_blob_rawcontent(old);
        collector->new_copy = git_blob_rawcontent(new);
        /* Empty paths keep it from looking up attributes. */
        done = git_diff_blobs(old, "", new, "", &settings, NULL, NULL, on_hunk, on_line,
                              collector) == 0;
    }
    git_blob_free(old);
    git_blob_free(new);
    return done;
}

bool xdiff_compare(struct str old, struct str new, const struct lines_options *options,
                   struct edit_script *script)
{
    xdiff_warm_up();
    struct text_store store = {
        .backend = {.version = GIT_ODB_BACKEND_VERSION, .read = serve_text, .free = keep_store},
        .old = old,
        .new = new,
    };
    git_odb *odb = NULL;
    git_repository *repository = NULL;
    bool done = started && git_odb_new(&odb) == 0 &&
                git_odb_add_backend(odb, &store.backend, 1) == 0 &&
                git_repository_wrap_odb(&repository, odb) == 0 &&
                diff_blobs(repository, options, &(struct collector){script, old, new});
    git_repository_free(repository);
    git_odb_free(odb);
    return done;
}
