#include "setup/keys.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "os/process.h"

#define PROGRAM "git-whl"

/*
 * Config outlives programs: a virtual environment is deleted, a package is removed. Git dies of a
 * driver that it cannot run, and shows nothing through a missing pager. So each command first
 * looks for the program, and without it does what plain git would, still showing that a wheel
 * changed.
 */
#define PAGER_FALLBACK "exec sh -c \"$(git var GIT_PAGER)\""

const struct setup_key setup_keys[KEY_COUNT] = {
    [KEY_COMMAND] = {"diff.whl.command", "whl.formerDiff.command", " driver --",
                     "{ echo " PROGRAM " is missing >&2; "
                     "git diff --no-index --no-ext-diff --no-textconv -- \"$2\" \"$5\"; exit 0; }"},
    [KEY_TEXTCONV] = {"diff.whl.textconv", "whl.formerDiff.textconv", " textconv",
                      "{ echo " PROGRAM " is missing; exec cksum <\"$1\"; }"},
    [KEY_XFUNCNAME] = {"diff.whl.xfuncname", "whl.formerDiff.xfuncname", "^=== (.*)$"},
    [KEY_LOG_PAGER] = {"pager.log", "whl.formerPager.log", " pager", PAGER_FALLBACK, true},
    [KEY_SHOW_PAGER] = {"pager.show", "whl.formerPager.show", " pager", PAGER_FALLBACK, true},
};

void setup_key_value(const struct setup_key *key, struct str program, struct buf *value)
{
    if (key->fallback) {
        buf_puts(value, "command -v ");
        buf_add_shell_word(value, program);
        buf_printf(value, " >/dev/null || %s; exec ", key->fallback);
        buf_add_shell_word(value, program);
    }
    buf_puts(value, key->ending);
}

bool setup_key_is_ours(const struct setup_key *key, struct str value)
{
    if (!key->fallback)
        return str_is(value, key->ending);
    return str_ends(value, str_from(key->ending)) && str_find(value, STR(PROGRAM)) != STR_NOT_FOUND;
}

/* Moves the next word of a shell command to `word`, without its quoting. Nothing is expanded. */
static bool next_shell_word(struct str *rest, struct buf *word)
{
    static const struct str separators = STR_INIT(" \t\n;|&<>(){}");
    size_t at = 0;
    while (at < rest->len && str_find_byte(separators, rest->ptr[at]) != STR_NOT_FOUND)
        at++;
    bool found = at < rest->len;
    word->len = 0;
    for (char quote = 0; at < rest->len; at++) {
        char byte = rest->ptr[at];
        if (!quote && str_find_byte(separators, byte) != STR_NOT_FOUND)
            break;
        if (byte == '\\' && quote != '\'' && at + 1 < rest->len)
            buf_putc(word, rest->ptr[++at]);
        else if (quote ? byte == quote : byte == '\'' || byte == '"')
            quote = quote ? '\0' : byte;
        else
            buf_putc(word, byte);
    }
    *rest = str_skip(*rest, at);
    return found;
}

/* The two spellings of the home folder that people write by hand. */
static void add_with_home(struct buf *out, struct str path)
{
    const char *home = getenv("HOME");
    if (home && (str_eat(&path, STR("~/")) || str_eat(&path, STR("$HOME/"))))
        buf_printf(out, "%s/", home);
    buf_add(out, path);
}

bool command_names_program(struct str command, struct buf *program)
{
    struct buf word = {0};
    bool after_git = false;
    program->len = 0;
    while (!program->len && next_shell_word(&command, &word)) {
        struct str text = buf_str(&word);
        if (after_git && str_is(text, "whl"))
            buf_puts(program, PROGRAM);
        else if (str_starts(str_basename(text), STR(PROGRAM)))
            add_with_home(program, text);
        after_git = str_is(str_basename(text), "git");
    }
    buf_release(&word);
    return program->len > 0;
}

static bool is_executable(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

bool program_find(const char *program, struct buf *path)
{
    path->len = 0;
    if (strchr(program, '/')) {
        buf_puts(path, program);
        return is_executable(buf_cstr(path));
    }
    for (struct str rest = str_from(getenv("PATH")), folder; str_next(&rest, ':', &folder);) {
        path->len = 0;
        buf_printf(path, "%.*s%s/%s", STR_ARG(folder), folder.len ? "" : ".", program);
        if (is_executable(buf_cstr(path)))
            return true;
    }
    return false;
}

bool program_is_running(const char *path)
{
    struct buf own = {0};
    struct stat ours, theirs;
    bool same = os_own_path(&own) && stat(buf_cstr(&own), &ours) == 0 && stat(path, &theirs) == 0 &&
                ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
    buf_release(&own);
    return same;
}

/* A relative folder on PATH, or an activated environment's, will not be there in the next shell. */
static bool stays_on_path(struct str path)
{
    static const char *const environments[] = {"VIRTUAL_ENV", "CONDA_PREFIX"};
    for (size_t i = 0; i < COUNT_OF(environments); i++) {
        struct str folder = str_from(getenv(environments[i])), below = path;
        if (folder.len && str_eat(&below, folder) && str_starts(below, STR("/")))
            return false;
    }
    return str_starts(path, STR("/"));
}

bool program_name_for_config(struct buf *program, struct error *error)
{
    struct buf found = {0};
    program->len = 0;
    bool knows_itself = os_own_path(program);
    bool on_path = program_find(PROGRAM, &found);
    if (knows_itself)
        on_path = on_path && program_is_running(buf_cstr(&found)) && stays_on_path(buf_str(&found));
    if (on_path) {
        program->len = 0;
        buf_puts(program, PROGRAM);
    }
    buf_release(&found);
    return program->len || FAIL(error, "cannot tell where " PROGRAM " is; put it on PATH");
}
