/*
 * The static program links libgit2's xdiff itself, so it can call it without blobs, and give it a
 * better hash. That saves a third of the time.
 */
#include "diff/xdiff.h"

#ifdef WHL_STATIC

#include <git2.h>

#if LIBGIT2_VER_MAJOR != 1 || LIBGIT2_VER_MINOR != 9
#error "libgit2 installs no xdiff.h: compare what follows with that of this version"
#endif

enum {
    XDF_IGNORE_WHITESPACE = 1 << 1,
    XDF_INDENT_HEURISTIC = 1 << 23,
};

struct xdl_text {
    const char *ptr;
    long size;
};

struct xdl_parameters {
    unsigned long flags;
    void *unused[4];
};

struct xdl_layout {
    long context;
    void *unused[5];
};

struct xdl_output {
    void *script;
    int (*on_hunk)(void *, long, long, long, long, const char *, long);
    int (*on_line)(void *, struct xdl_text *, int);
};

int xdl_diff(struct xdl_text *old, struct xdl_text *new, const struct xdl_parameters *parameters,
             const struct xdl_layout *layout, struct xdl_output *output);

/* The linker sends xdiff's calls here. No result depends on the hash, and no text can know ours. */
unsigned long hash_line(const char **at, const char *end,
                        long flags) __asm__("__wrap_xdl_hash_record");

__attribute__((used)) unsigned long hash_line(const char **at, const char *end, long flags)
{
    const char *start = *at, *stop = memchr(start, '\n', (size_t)(end - start));
    *at = stop ? stop + 1 : end;
    return xdiff_line_hash((struct str){start, (size_t)((stop ? stop : end) - start)},
                           flags & XDF_IGNORE_WHITESPACE);
}

static int on_hunk(void *context, long old_start, long old_count, long new_start, long new_count,
                   const char *function, long function_len)
{
    (void)function;
    (void)function_len;
    struct edit_script *script = context;
    VEC_PUSH(&script->hunks, (struct hunk){(uint32_t)old_start, (uint32_t)old_count,
                                           (uint32_t)new_start, (uint32_t)new_count});
    return 0;
}

/* The parts are the sign, the line, and perhaps a remark that it has no end. */
static int on_line(void *script, struct xdl_text *parts, int count)
{
    (void)count;
    edit_script_add_line(script, parts[0].ptr[0],
                         (struct str){parts[1].ptr, (size_t)parts[1].size});
    return 0;
}

bool xdiff_compare(struct str old, struct str new, size_t lines,
                   const struct lines_options *options, struct edit_script *script)
{
    (void)lines;
    struct xdl_text texts[] = {{old.ptr, (long)old.len}, {new.ptr, (long)new.len}};
    struct xdl_parameters parameters = {XDF_INDENT_HEURISTIC |
                                        (options->ignore_whitespace ? XDF_IGNORE_WHITESPACE : 0)};
    return xdiff_start() &&
           xdl_diff(&texts[0], &texts[1], &parameters, &(struct xdl_layout){options->context},
                    &(struct xdl_output){script, on_hunk, on_line}) == 0;
}

#endif
