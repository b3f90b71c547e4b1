/* The table of commands, and the way to one of them. */
#include <signal.h>
#include <unistd.h>

#include "base/out.h"
#include "cli/arguments.h"
#include "cli/commands.h"

struct command {
    const char *name;
    int (*run)(const struct arguments *arguments);
    unsigned options; /* its IN_ bit, if it takes options */
    bool for_git;
    const char *usage;
    const char *summary;
    const char *details;
};

#define NAMING_HELP "A wheel is a file, -, REV:PATH, PROJECT or PROJECT==VERSION.\n"

static const struct command commands[] = {
    {"install", command_install, IN_INSTALL, false,
     "[--global] [--shared] [--no-pager] [--no-textconv]",
     "Make git diff, git show and git log -p see inside wheels",
     "Registers the driver, textconv and pager in git's config, and the attribute\n"
     "\"*.whl -text diff=whl\". Other settings and lines are kept.\n"},
    {"uninstall", command_uninstall, IN_UNINSTALL, false, "[--global]",
     "Take back exactly what install did", ""},
    {"doctor", command_doctor, 0, false, "", "Check the set-up against the repository's wheels",
     "Names each problem and its fix, and exits 1 if there is one.\n"},
    {"diff", command_diff, IN_DIFF, false, "[options] OLD NEW [-- MEMBER-GLOB...]",
     "Compare two wheels, or two folders of them",
     NAMING_HELP "/dev/null is an absent side. Files need no repository.\n"},
    {"review", command_review, IN_REVIEW, false,
     "[options] [COMMIT | A..B | A...B | --cached | --worktree] [-- PATH...]",
     "Report on every wheel changed in a commit, a range or uncommitted work",
     "The default is HEAD. Needs no install.\n"},
    {"check", command_check, IN_CHECK, false, "[options] [REV | --cached | FOLDER]",
     "Judge the wheels as a set: will it install, everywhere, as locked?",
     "The default is the working tree. Exits 1 for a finding. Prints text, json or markdown.\n"},
    {"log", command_log, IN_LOG, false,
     "[options] [-p] [--project=NAME] [REVISIONS] [-- MEMBER-GLOB...]",
     "Tell the history of the wheels, across their file names",
     "With member globs, -S or -G, only the upgrades and members that match. Needs no install.\n"},
    {"ls", command_ls, IN_LS, false, "[options] WHEEL [-- MEMBER-GLOB...]",
     "List the members of a wheel", NAMING_HELP},
    {"cat", command_cat, IN_CAT, false, "[options] WHEEL MEMBER", "Print a member of a wheel",
     NAMING_HELP},
    {"grep", command_grep, IN_GREP, false, "[options] PATTERN [REV | WHEEL] [-- MEMBER-GLOB...]",
     "Search the members of all wheels",
     "The default is the working tree. Exits 1 if no line matches.\n"},
    {"blame", command_blame, IN_BLAME, false, "[options] WHEEL MEMBER",
     "Name the release and the commit that brought each line of a member", NAMING_HELP},
    {"driver", command_driver, 0, true,
     "-- PATH [OLD-FILE OLD-ID OLD-MODE NEW-FILE NEW-ID NEW-MODE [NEW-PATH [HEADER]]]",
     "The external diff that git runs (diff.whl.command)", ""},
    {"textconv", command_textconv, 0, true, "FILE",
     "Print a wheel, or its diff, as text for git (diff.whl.textconv)", ""},
    {"pager", command_pager, 0, true, "",
     "Rewrite the wheels in git's output, then page it (pager.log, pager.show)", ""},
};

static const struct command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(commands[i].name, name) == 0)
            return &commands[i];
    return NULL;
}

static int print(struct buf *text, int fd)
{
    write_all(fd, buf_str(text));
    buf_release(text);
    return fd == STDOUT_FILENO ? 0 : EXIT_TROUBLE;
}

static int print_overview(int fd)
{
    struct buf text = {0};
    buf_puts(&text, "usage: git whl COMMAND [ARGUMENTS]\n\n"
                    "Shows what changed inside the Python wheels of a git repository.\n\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (i && commands[i].for_git && !commands[i - 1].for_git)
            buf_puts(&text, "\nRun by git:\n");
        buf_printf(&text, "  %-11s%s\n", commands[i].name, commands[i].summary);
    }
    buf_puts(&text, "\nSee 'git whl COMMAND --help' and 'git help whl'.\n");
    return print(&text, fd);
}

static int print_help(const struct command *command)
{
    struct buf text = {0};
    buf_printf(&text, "usage: git whl %s%s%s\n\n%s.\n%s", command->name, *command->usage ? " " : "",
               command->usage, command->summary, command->details);
    if (command->options) {
        buf_putc(&text, '\n');
        options_describe(&text, command->options);
    }
    return print(&text, STDOUT_FILENO);
}

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool is_git_mode(const char *word)
{
    return strcmp(word, ".") == 0 || (strlen(word) == 6 && strspn(word, "01234567") == 6);
}

/* Git's call of a driver that was registered with no subcommand. The path may be any word. */
static bool is_bare_driver_call(int count, char **words)
{
    return count >= 7 && count <= 9 && is_git_mode(words[3]) && is_git_mode(words[6]);
}

static void take_verbatim(struct arguments *arguments, int count, char **words)
{
    arguments->help = count == 1 && is_help(words[0]);
    int first = count > 1 && strcmp(words[0], "--") == 0;
    for (int i = first; i < count; i++)
        VEC_PUSH(&arguments->operands, words[i]);
}

static int run(const struct command *command, int count, char **words)
{
    struct arguments arguments = {.is_long =
                                      command->options & ~(IN_DIFF | IN_INSTALL | IN_UNINSTALL),
                                  .is_grep = command->options & IN_GREP};
    struct error error;
    int status;
    complain_on_fatal(command->for_git);
    if (command->for_git)
        take_verbatim(&arguments, count, words);
    if (!command->for_git && !arguments_parse(&arguments, command->options, count, words, &error))
        status = complain("%s; see 'git whl %s --help'", error.text, command->name);
    else
        status = arguments.help ? print_help(command) : command->run(&arguments);
    arguments_release(&arguments);
    return status;
}

int main(int argc, char **argv)
{
    /* Git takes a driver that dies of a closed pipe for a failure of the whole diff. */
    signal(SIGPIPE, SIG_IGN);

    if (argc < 2)
        return print_overview(STDERR_FILENO);
    if (is_bare_driver_call(argc - 1, argv + 1))
        return run(find_command("driver"), argc - 1, argv + 1);
    const struct command *command = find_command(argv[1]);
    if (command)
        return run(command, argc - 2, argv + 2);
    if (is_help(argv[1]) || strcmp(argv[1], "help") == 0) {
        command = argc > 2 ? find_command(argv[2]) : NULL;
        return command ? print_help(command) : print_overview(STDOUT_FILENO);
    }
    if (strcmp(argv[1], "--version") == 0 || strcmp(argv[1], "version") == 0)
        return write_all(STDOUT_FILENO, STR("git-whl " WHL_VERSION "\n")) ? EXIT_TROUBLE : 0;

    /* For an unmerged path git passes one word, and only its environment tells that from a typo. */
    if (argc == 2 && getenv("GIT_DIFF_PATH_COUNTER"))
        return run(find_command("driver"), 1, argv + 1);
    return complain("unknown command '%s'; see 'git whl -h'", argv[1]);
}
