/*
 * git_diff_buffers spends nearly half its time on ids that we never use, while git_diff_blobs takes
 * the ids that it is given. So the two texts are served as blobs, under made-up ids, by an object
 * database of their own.
 */
#include "diff/xdiff.h"

#ifndef WHL_STATIC

#include <git2.h>
#include <git2/sys/odb_backend.h>

#include "diff/lines.h"

enum {
    OLD_ID = 1,
    NEW_ID = 2,
    FEW_LINES = 4000, /* even if all have one hash, so many are soon sorted out */
    SALT_BYTES = 10,
};

struct text_store {
    git_odb_backend backend;
    struct str old, new;
    bool ignore_whitespace;
    size_t salt_bytes; /* after each line */
};

/* What the callbacks need to point a line back into the caller's texts. */
struct collector {
    struct edit_script *script;
    const struct text_store *store;
    const char *old_copy, *new_copy;
};

/*
 * Lines can be made to have one hash in xdiff, which then takes quadratic time. An ending that
 * depends on the line and on our seed undoes that, and changes no result: equal lines stay equal,
 * and a blank one stays blank and no wider.
 */
static void copy_with_salt(char *into, struct str text, bool ignore_whitespace)
{
    while (text.len) {
        struct str line;
        bool is_ended = str_cut(text, '\n', &line, &text), is_blank = !str_trim(line).len;
        uint64_t hash = xdiff_line_hash(line, ignore_whitespace);
        into = (char *)memcpy(into, line.ptr, line.len) + line.len;
        for (size_t i = 0; i < SALT_BYTES; i++, hash >>= 6)
            *into++ = is_blank ? "\v\f\r"[hash % 3] : (char)('0' + hash % 64);
        if (is_ended)
            *into++ = '\n';
    }
}

static int serve_text(void **data, size_t *size, git_object_t *type, git_odb_backend *backend,
                      const git_oid *id)
{
    const struct text_store *store = (const struct text_store *)backend;
    struct str text = id->id[0] == OLD_ID ? store->old : store->new;
    *size = text.len + (store->salt_bytes ? count_lines(text) * store->salt_bytes : 0);
    *type = GIT_OBJECT_BLOB;
    *data = git_odb_backend_data_alloc(backend, *size);
    if (!*data)
        return GIT_ERROR;
    if (store->salt_bytes)
        copy_with_salt(*data, text, store->ignore_whitespace);
    else
        memcpy(*data, text.ptr, text.len);
    return 0;
}

static void keep_store(git_odb_backend *backend)
{
    (void)backend;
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

static int on_line(const git_diff_delta *delta, const git_diff_hunk *hunk,
                   const git_diff_line *line, void *payload)
{
    (void)delta;
    (void)hunk;
    const struct collector *collector = payload;
    if (line->origin != ' ' && line->origin != '-' && line->origin != '+')
        return 0;
    /* Context is taken from the new text. */
    bool is_old = line->origin == '-';
    const struct text_store *store = collector->store;
    size_t offset =
        (uintptr_t)line->content - (uintptr_t)(is_old ? collector->old_copy : collector->new_copy) -
        store->salt_bytes * (size_t)((is_old ? line->old_lineno : line->new_lineno) - 1);
    struct str text = str_head(str_skip(is_old ? store->old : store->new, offset),
                               line->content_len - store->salt_bytes);
    if (!text.len)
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

bool xdiff_compare(struct str old, struct str new, size_t lines,
                   const struct lines_options *options, struct edit_script *script)
{
    struct text_store store = {
        .backend = {.version = GIT_ODB_BACKEND_VERSION, .read = serve_text, .free = keep_store},
        .old = old,
        .new = new,
        .ignore_whitespace = options->ignore_whitespace,
        .salt_bytes = lines > FEW_LINES ? SALT_BYTES : 0,
    };
    git_odb *odb = NULL;
    git_repository *repository = NULL;
    bool done = xdiff_start() && git_odb_new(&odb) == 0 &&
                git_odb_add_backend(odb, &store.backend, 1) == 0 &&
                git_repository_wrap_odb(&repository, odb) == 0 &&
                diff_blobs(repository, options, &(struct collector){script, &store});
    git_repository_free(repository);
    git_odb_free(odb);
    return done;
}

#endif
