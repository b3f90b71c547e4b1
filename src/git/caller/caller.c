#include "git/caller/caller.h"

#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "git/repo/work_tree.h"

const char *git_caller_folder(void)
{
    const char *folder = getenv("GIT_PREFIX");
    return folder ? folder : "";
}

/* Without one we run in git's own folder, whose files, such as HEAD, are nobody's paths. */
static bool is_in_work_tree(void)
{
    struct error ignored;
    bool has_work_tree;
    return access(".git", F_OK) == 0 || !repository_find(&has_work_tree, &ignored) || has_work_tree;
}

/* `path` is as the user typed it. */
static bool stat_from_user(const char *path, struct stat *status, bool follow)
{
    struct buf full = {0};
    buf_printf(&full, "%s%s", path[0] == '/' ? "" : git_caller_folder(), path);
    bool exists = (follow ? stat : lstat)(buf_cstr(&full), status) == 0;
    buf_release(&full);
    return exists;
}

static bool looks_like_path(const char *operand)
{
    struct stat status;
    bool exists = stat_from_user(operand, &status, false) && is_in_work_tree();
    return exists || (strpbrk(operand, "*?[") && !strchr(operand, '{')) ||
           (operand[0] == ':' && operand[1] && strchr("(!^", operand[1]));
}

/* Without "--", git takes the first operand that is a file or a pattern, and the rest, for paths.
 */
static void tell_paths_from_revisions(struct git_command *command)
{
    bool in_paths = false;
    for (size_t i = 0; i < command->words.len && !command->has_dashes; i++) {
        struct git_word *word = &command->words.items[i];
        if (word->role == WORD_REVISION && (in_paths || looks_like_path(word->text))) {
            word->role = WORD_PATH;
            in_paths = true;
        }
    }
}

/* A lone "-N" is a count in a log, and "@" is HEAD, so those cannot be told from a suffix. */
static bool is_parent_suffix(const char *word, bool may_have_number)
{
    uint64_t number;
    return (strcmp(word, "!") == 0 && !looks_like_path(word)) || strcmp(word, "-") == 0 ||
           (may_have_number && word[0] == '-' && str_to_u64(str_from(word + 1), &number));
}

/* Older gits cut C^! and C^-N in two, in their own arguments. True if a caret was put back. */
static bool restore_carets(struct buf *line, const struct git_command *command)
{
    bool restored = false, is_first = true;
    for (size_t i = 0; i < command->words.len; i++) {
        const struct git_word *word = &command->words.items[i];
        if (word->role != WORD_REVISION)
            continue;
        size_t end = (size_t)(word->text - line->ptr) + strlen(word->text);
        struct str next, rest;
        if (str_cut(str_skip(buf_str(line), end + 1), '\0', &next, &rest) &&
            is_parent_suffix(next.ptr, is_first && command->verb == GIT_DIFF)) {
            line->ptr[end] = '^';
            restored = true;
        }
        is_first = false;
    }
    return restored;
}

static bool read_command(struct git_command *command, struct buf *line)
{
    bool is_git = git_command_parse(command, buf_str(line));
    if (restore_carets(line, command)) {
        git_command_release(command);
        git_command_parse(command, buf_str(line));
    }
    tell_paths_from_revisions(command);
    return is_git;
}

/* Git runs a configured command as `sh -c COMMAND ...`, and the shell may stay. */
static bool is_shell_of_git(struct str words)
{
    struct str program;
    return str_next(&words, '\0', &program) && str_ends(program, STR("sh")) &&
           str_starts(words, STR("-c\0"));
}

/* `git whl pager` puts a git of its own between us and the caller. */
static bool is_git_whl(struct str words)
{
    struct str program;
    return str_next(&words, '\0', &program) && str_is(str_basename(program), "git") &&
           str_starts(words, STR("whl\0"));
}

void git_caller_find(struct git_caller *caller)
{
    enum {
        MOST_GO_BETWEENS = 2
    };
    *caller = (struct git_caller){.pid = getppid()};
    for (int passed = 0; os_process_info(caller->pid, &caller->process); passed++) {
        struct str words = buf_str(&caller->process.command_line);
        if (passed == MOST_GO_BETWEENS || !(is_shell_of_git(words) || is_git_whl(words))) {
            caller->found = read_command(&caller->command, &caller->process.command_line);
            return;
        }
        caller->pid = caller->process.parent;
        buf_release(&caller->process.command_line);
    }
}

/* `git commit -a` and `git commit PATH` print an index that is not yet in its place. */
static void use_pending_index(pid_t pid, struct arena *arena)
{
    struct buf index = {0};
    if (git_ask(GIT_ARGS("rev-parse", "--git-path", "index"), &index, NULL)) {
        const char *const pending[] = {
            arena_printf(arena, "%s.lock", buf_cstr(&index)).ptr,
            arena_printf(arena, "%.*s/next-index-%ld.lock", STR_ARG(str_dirname(buf_str(&index))),
                         (long)pid)
                .ptr,
        };
        char path[PATH_MAX];
        struct stat status;
        for (size_t i = 0; i < COUNT_OF(pending); i++)
            if (realpath(pending[i], path) && stat(path, &status) == 0 && status.st_size)
                setenv("GIT_INDEX_FILE", path, true);
    }
    buf_release(&index);
}

void git_caller_follow_status(struct git_caller *caller, const struct git_config *config,
                              struct arena *arena)
{
    struct git_command *command = &caller->command;
    use_pending_index(caller->pid, arena);
    uint64_t configured;
    if (!command->verbosity &&
        str_to_u64(str_from(git_config_string(config, "commit.verbose")), &configured))
        command->verbosity = configured > 1 ? 2 : 1;

    const char *renames = git_config_string(config, "status.renames");
    if (renames && command->words.items[command->words.len - 1].role != WORD_RENAME_OPTION) {
        const char *option = !git_config_flag(config, "status.renames", true) ? "--no-renames"
                             : ascii_lower(renames[0]) == 'c'                 ? "-C"
                                                                              : "-M";
        VEC_PUSH(&command->words, (struct git_word){option, WORD_RENAME_OPTION});
    }

    struct buf base = {0};
    if (command->amends &&
        (git_ask(GIT_ARGS("rev-parse", "--verify", "HEAD^"), &base, NULL) ||
         git_ask(GIT_ARGS("hash-object", "-t", "tree", "/dev/null"), &base, NULL)))
        VEC_PUSH(&command->words,
                 (struct git_word){arena_str(arena, buf_str(&base)).ptr, WORD_REVISION});
    buf_release(&base);
}

/* As itself, or still as the shell that runs the command of `install`. */
static bool is_our_pager(struct str words)
{
    if (is_shell_of_git(words))
        return str_find(words, STR("-c\0command -v ")) != STR_NOT_FOUND &&
               str_find(words, STR("git-whl")) != STR_NOT_FOUND && str_ends(words, STR(" pager\0"));
    return str_ends(words, STR("git-whl\0pager\0")) || str_ends(words, STR("git\0whl\0pager\0"));
}

bool git_caller_has_our_pager(const struct git_caller *caller)
{
    pid_t children[8];
    size_t count = caller->found && getenv("GIT_PAGER_IN_USE")
                       ? os_process_children(caller->pid, children, COUNT_OF(children))
                       : 0;
    bool found = false;
    for (size_t i = 0; i < count && !found; i++) {
        struct process_info child;
        found = os_process_info(children[i], &child) && is_our_pager(buf_str(&child.command_line));
        buf_release(&child.command_line);
    }
    return found;
}

bool git_caller_is_redirected(const struct git_caller *caller)
{
    struct stat status;
    if (caller->command.output)
        return fstat(git_caller_output_file(caller), &status) == 0 && !S_ISCHR(status.st_mode);
    return caller->found && !getenv("GIT_PAGER_IN_USE") && os_process_is_redirected(caller->pid);
}

int git_caller_output_file(const struct git_caller *caller)
{
    enum {
        MOST_DESCRIPTORS = 256
    };
    const char *name = caller->command.output;
    struct stat file, open;
    int fd = name && stat_from_user(name, &file, true) ? MOST_DESCRIPTORS : 0;
    while (--fd > STDERR_FILENO)
        if (fstat(fd, &open) == 0 && open.st_dev == file.st_dev && open.st_ino == file.st_ino)
            return fd;
    return -1;
}

void git_caller_release(struct git_caller *caller)
{
    git_command_release(&caller->command);
    buf_release(&caller->process.command_line);
}

struct str git_caller_cut_folder(const struct git_caller *caller, const struct git_config *config,
                                 struct arena *arena)
{
    const struct git_command *command = &caller->command;
    struct str cut = STR("");
    if (command->relative || git_config_flag(config, "diff.relative", false))
        cut = str_from(command->relative && *command->relative ? command->relative
                                                               : git_caller_folder());
    str_eat_end(&cut, STR("/"));
    return arena_printf(arena, "%.*s%s", STR_ARG(cut), cut.len ? "/" : "");
}

struct wheel_change git_change_from_top(struct wheel_change printed, struct str cut,
                                        struct arena *arena)
{
    if (printed.old.mode)
        printed.old.path = arena_printf(arena, "%.*s%.*s", STR_ARG(cut), STR_ARG(printed.old.path));
    if (printed.new.mode)
        printed.new.path = arena_printf(arena, "%.*s%.*s", STR_ARG(cut), STR_ARG(printed.new.path));
    return printed;
}
