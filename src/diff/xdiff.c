/* What the two ways into xdiff share: xdiff_blobs.c, and xdiff_direct.c in the static program. */
#include "diff/xdiff.h"

#include <git2.h>

#include "base/map.h"
#include "base/pool.h"

static bool started;

static void start_libgit2(void)
{
    started = git_libgit2_init() > 0 &&
              git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0) == 0 &&
              git_libgit2_opts(GIT_OPT_ENABLE_CACHING, 0) == 0;
}

bool xdiff_start(void)
{
    static struct once once;
    pool_once(&once, start_libgit2);
    return started;
}

void edit_script_add_line(struct edit_script *script, char origin, struct str text)
{
    bool ended = str_eat_end(&text, STR("\n"));
    VEC_PUSH(&script->lines,
             (struct line){text.ptr, (uint32_t)text.len, origin, .no_newline = !ended});
    script->hunks.items[script->hunks.len - 1].line_count++;
}

uint64_t xdiff_line_hash(struct str line, bool ignore_whitespace)
{
    if (!ignore_whitespace)
        return hash_bytes(line);
    uint64_t state[2] = {0};
    for (size_t i = 0; i < line.len; i++) {
        if (ascii_is_space(line.ptr[i]))
            continue;
        if (state[1] >> 56) {
            state[0] = hash_bytes((struct str){(const char *)state, sizeof state});
            state[1] = 0;
        }
        state[1] = (state[1] ? state[1] : 1) << 8 | (uint8_t)line.ptr[i];
    }
    return hash_bytes((struct str){(const char *)state, sizeof state});
}
