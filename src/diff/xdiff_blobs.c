/*
 * git_diff_buffers spends nearly half its time on ids that we never use, while git_diff_blobs takes
 * the ids that it is given. So the two texts are served as blobs, under made-up ids, by an object
 * database of their own.
 *
 * xdiff hashes slowly, and lines can be made to have one hash there, which takes it quadratic time.
 * So it gets a short stand-in for each line, with all that decides a hunk: which lines are equal,
 * which are blank, and how far each is indented.
 */
#include "diff/xdiff.h"

#ifndef WHL_STATIC

#include <git2.h>
#include <git2/sys/odb_backend.h>

#include "base/buf.h"

enum {
    DEEPEST_INDENT = 200, /* xdiff counts no further */
    BLANK_MARK_BYTES = 36,
    LONGEST_STAND_IN = DEEPEST_INDENT / 8 + 8 + BLANK_MARK_BYTES,
};

struct text_store {
    git_odb_backend backend;
    struct str texts[SIDE_COUNT];
    uint32_t *starts[SIDE_COUNT]; /* of each line, and of the one after the last */
    bool ignore_whitespace;
};

struct collector {
    struct edit_script *script;
    const struct text_store *store;
    int number[SIDE_COUNT];    /* of the next line; libgit2 does not count one that has no end */
    size_t passed[SIDE_COUNT]; /* bytes, up to the last changed line */
};

/* Its indentation, and 56 bits of its hash: for a blank line, as white space of no width. */
static void add_stand_in(struct buf *out, struct str line, bool ignore_whitespace)
{
    size_t at = 0, width = 0;
    for (; at < line.len && ascii_is_space(line.ptr[at]); at++)
        width = line.ptr[at] == '\t' ? width + 8 - width % 8 : width + (line.ptr[at] == ' ');
    if (at == line.len && line.len <= 1) {
        buf_add(out, line);
        return;
    }
    width = min_size(width, DEEPEST_INDENT);
    /* Fixed lengths are quicker, and what is too much is written over. */
    char *into = buf_reserve(out, LONGEST_STAND_IN);
    into = (char *)memset(into, '\t', DEEPEST_INDENT / 8) + width / 8;
    into = (char *)memset(into, ' ', 8) + width % 8;
    uint64_t hash = xdiff_line_hash(line, ignore_whitespace);
    if (at == line.len) {
        for (size_t i = 0; i < BLANK_MARK_BYTES; i++, hash /= 3)
            *into++ = "\v\f\r"[hash % 3];
    } else {
        hash |= 0x4040404040404040; /* no white space has that bit */
        into = (char *)memcpy(into, &hash, sizeof hash) + sizeof hash;
    }
    out->len = (size_t)(into - out->ptr);
}

static int serve_text(void **data, size_t *size, git_object_t *type, git_odb_backend *backend,
                      const git_oid *id)
{
    const struct text_store *store = (const struct text_store *)backend;
    enum side side = id->id[1];
    struct str text = store->texts[side], rest = text, line;
    struct buf stand_ins = {0};
    uint32_t *start = store->starts[side];
    for (*start++ = 0; rest.len; *start++ = (uint32_t)(text.len - rest.len)) {
        bool is_ended = str_cut(rest, '\n', &line, &rest);
        add_stand_in(&stand_ins, line, store->ignore_whitespace);
        if (is_ended)
            buf_putc(&stand_ins, '\n');
    }
    *type = GIT_OBJECT_BLOB;
    *size = stand_ins.len;
    *data = git_odb_backend_data_alloc(backend, *size);
    if (*data)
        memcpy(*data, buf_str(&stand_ins).ptr, *size);
    buf_release(&stand_ins);
    return *data ? 0 : GIT_ERROR;
}

static void keep_store(git_odb_backend *backend)
{
    (void)backend;
}

static int on_hunk(const git_diff_delta *delta, const git_diff_hunk *hunk, void *payload)
{
    (void)delta;
    struct collector *collector = payload;
    collector->number[OLD] = hunk->old_start;
    collector->number[NEW] = hunk->new_start;
    VEC_PUSH(&collector->script->hunks,
             (struct hunk){(uint32_t)hunk->old_start, (uint32_t)hunk->old_lines,
                           (uint32_t)hunk->new_start, (uint32_t)hunk->new_lines});
    return 0;
}

/* Passes lines whose stand-ins were equal. False if they are not, by a chance of one in 2^56. */
static bool pass_equal(struct collector *collector, size_t len)
{
    if (collector->store->ignore_whitespace)
        return true;
    struct str gaps[SIDE_COUNT];
    for (enum side side = OLD; side <= NEW; side++) {
        gaps[side] =
            str_head(str_skip(collector->store->texts[side], collector->passed[side]), len);
        collector->passed[side] += gaps[side].len;
    }
    return str_eq(gaps[OLD], gaps[NEW]);
}

static int on_line(const git_diff_delta *delta, const git_diff_hunk *hunk,
                   const git_diff_line *line, void *payload)
{
    (void)delta;
    (void)hunk;
    struct collector *collector = payload;
    if (line->origin != ' ' && line->origin != '-' && line->origin != '+')
        return 0;
    /* Context is taken from the new text. */
    enum side side = line->origin == '-' ? OLD : NEW;
    const uint32_t *end = collector->store->starts[side] + collector->number[side]++;
    collector->number[OLD] += line->origin == ' ';
    edit_script_add_line(collector->script, line->origin,
                         str_skip(str_head(collector->store->texts[side], *end), end[-1]));
    if (line->origin == ' ')
        return 0;
    if (!pass_equal(collector, end[-1] - collector->passed[side]))
        return GIT_ERROR;
    collector->passed[side] = *end;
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
    /* Empty paths keep it from looking up attributes. */
    bool done =
        git_blob_lookup(&old, repository, &(git_oid){.id = {1, OLD}}) == 0 &&
        git_blob_lookup(&new, repository, &(git_oid){.id = {1, NEW}}) == 0 &&
        git_diff_blobs(old, "", new, "", &settings, NULL, NULL, on_hunk, on_line, collector) == 0 &&
        pass_equal(collector, SIZE_MAX);
    git_blob_free(old);
    git_blob_free(new);
    return done;
}

bool xdiff_compare(struct str old, struct str new, size_t lines,
                   const struct lines_options *options, struct edit_script *script)
{
    uint32_t *starts = malloc(2 * lines * sizeof *starts);
    struct text_store store = {
        .backend = {.version = GIT_ODB_BACKEND_VERSION, .read = serve_text, .free = keep_store},
        .texts = {old, new},
        .starts = {starts, starts + lines},
        .ignore_whitespace = options->ignore_whitespace,
    };
    git_odb *odb = NULL;
    git_repository *repository = NULL;
    bool done = starts && xdiff_start() && git_odb_new(&odb) == 0 &&
                git_odb_add_backend(odb, &store.backend, 1) == 0 &&
                git_repository_wrap_odb(&repository, odb) == 0 &&
                diff_blobs(repository, options, &(struct collector){script, &store});
    git_repository_free(repository);
    git_odb_free(odb);
    free(starts);
    return done;
}

#endif
