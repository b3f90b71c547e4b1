#include "setup/attribute_line.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/out.h"

/* A commit can make .gitattributes a link to any file of the user's, and git ignores such a link.
 */
static int open_place(struct scope *scope, struct str place, int flags)
{
    if (!scope->global && !str_starts(place, STR(PLACE_GIT_DIR)))
        flags |= O_NOFOLLOW;
    return open(scope_path(scope, place), flags | O_CLOEXEC, 0666);
}

static bool fail_on(struct scope *scope, struct str place, int failure, struct error *error)
{
    return FAIL(error, "cannot change %s: %s", scope_path(scope, place),
                failure == ELOOP ? "it is a symbolic link" : strerror(failure));
}

/* Returns 0 or errno. */
static int read_place(struct scope *scope, struct str place, struct buf *text)
{
    int fd = open_place(scope, place, O_RDONLY);
    if (fd < 0)
        return errno;
    int failure = read_all(fd, text);
    close(fd);
    return failure;
}

/* Puts `tail` in place of all from `offset` on. Working in place keeps links, owner and mode. */
static bool replace_tail(struct scope *scope, struct str place, size_t offset, struct str tail,
                         struct error *error)
{
    int fd = open_place(scope, place, O_WRONLY | O_CREAT);
    if (fd < 0)
        return fail_on(scope, place, errno, error);
    int failure = lseek(fd, (off_t)offset, SEEK_SET) < 0 ? errno : write_all(fd, tail);
    if (!failure && ftruncate(fd, (off_t)(offset + tail.len)) != 0)
        failure = errno;
    if (close(fd) != 0 && !failure)
        failure = errno;
    return !failure || fail_on(scope, place, failure, error);
}

/* The last copy of our line, without its newline; a NULL `ptr` if there is none. */
static struct str find_line(struct str text)
{
    struct str found = STR_NONE, line;
    str_eat(&text, STR("\xef\xbb\xbf"));
    while (str_next(&text, '\n', &line))
        if (str_is(str_trim(line), ATTRIBUTE_LINE))
            found = line;
    return found;
}

/* Whether a line takes the diff or text attribute away again from every wheel. */
static bool overrides_us(struct str line)
{
    static const char *const names[] = {"binary", "-diff", "!diff", "diff", "text", "!text"};
    char *words = str_dup(line), *position;
    const char *pattern = strtok_r(words, " \t\r", &position), *word;
    bool matches = pattern && fnmatch(pattern, "*.whl", 0) == 0, overrides = false;
    while (matches && (word = strtok_r(NULL, " \t\r", &position))) {
        for (size_t i = 0; i < COUNT_OF(names); i++)
            overrides |= strcmp(word, names[i]) == 0;
        if (str_starts(str_from(word), STR("diff=")))
            overrides = strcmp(word, "diff=whl") != 0;
    }
    free(words);
    return overrides;
}

static bool is_in_force(struct str text)
{
    struct str line = find_line(text);
    if (!line.ptr)
        return false;
    struct str later = str_skip(text, (size_t)(line.ptr - text.ptr) + line.len);
    while (str_next(&later, '\n', &line))
        if (overrides_us(line))
            return false;
    return true;
}

static bool make_folders(struct scope *scope, struct str place, struct error *error)
{
    for (size_t end = 1; end < place.len; end++) {
        struct str folder = str_head(place, end);
        if (place.ptr[end] != '/' || access(scope_path(scope, folder), F_OK) == 0)
            continue;
        if (mkdir(scope_path(scope, folder), 0777) != 0)
            return fail_on(scope, place, errno, error);
        if (!scope_record(scope, "folder", folder, error)) {
            rmdir(scope_path(scope, folder));
            return false;
        }
    }
    return true;
}

static bool append_line(struct scope *scope, struct str place, struct str text, struct error *error)
{
    const char *newline = str_find(text, STR("\r\n")) == STR_NOT_FOUND ? "\n" : "\r\n";
    bool lacks_newline = text.len && !str_ends(text, STR("\n"));
    struct str tail = arena_printf(&scope->arena, "%s" ATTRIBUTE_LINE "%s",
                                   lacks_newline ? newline : "", newline);
    if (!replace_tail(scope, place, text.len, tail, error) ||
        !scope_record(scope, lacks_newline ? "newline+line" : "line", place, error)) {
        struct error ignored; /* cutting it off again needs no room */
        replace_tail(scope, place, text.len, STR_NONE, &ignored);
        return false;
    }
    say("Added '" ATTRIBUTE_LINE "' to %s", scope_path(scope, place));
    return true;
}

bool attribute_line_add(struct scope *scope, struct str place, struct error *error)
{
    struct buf text = {0};
    int failure = read_place(scope, place, &text);
    bool done = true;
    if (failure == ENOENT)
        done = make_folders(scope, place, error) && scope_record(scope, "file", place, error);
    else if (failure)
        done = fail_on(scope, place, failure, error);
    if (done && is_in_force(buf_str(&text)))
        say("'" ATTRIBUTE_LINE "' is already in %s", scope_path(scope, place));
    else if (done)
        done = append_line(scope, place, buf_str(&text), error);
    buf_release(&text);
    return done;
}

static bool cut_line(struct scope *scope, struct str place, struct str text, bool added_newline,
                     struct error *error)
{
    struct str line = find_line(text);
    if (!line.ptr)
        return true;
    struct str before = str_head(text, (size_t)(line.ptr - text.ptr));
    struct str after = str_skip(text, before.len + line.len + 1);
    if (added_newline && !after.len)
        str_eat_end(&before, str_ends(line, STR("\r")) ? STR("\r\n") : STR("\n"));
    if (!replace_tail(scope, place, before.len, after, error))
        return false;
    say("Removed '" ATTRIBUTE_LINE "' from %s", scope_path(scope, place));
    return true;
}

bool attribute_line_remove(struct scope *scope, struct str place, bool added_newline,
                           struct error *error)
{
    if (!scope_path(scope, place))
        return FAIL(error, "install changed .gitattributes; run uninstall in the work tree");
    struct buf text = {0};
    int failure = read_place(scope, place, &text);
    bool done = failure ? failure == ENOENT || fail_on(scope, place, failure, error)
                        : cut_line(scope, place, buf_str(&text), added_newline, error);
    buf_release(&text);
    return done;
}
