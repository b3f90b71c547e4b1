#include "run/options.h"

#include "git/repo/config.h"
#include "report/finding.h"

enum {
    COMPARING = IN_DIFF | IN_REVIEW | IN_LOG
};

/* The words of a choice are in the order of the enum that they stand for. */
const struct option option_table[OPTION_COUNT] = {
    [OPTION_FORMAT] = {"format", .type = TYPE_CHOICE,
                       .argument = "text|patch|numstat|json|markdown|html",
                       .commands = COMPARING | IN_CHECK,
                       .help = "the output format (default: text)"},
    [OPTION_OUTPUT] = {"output", 'o', TYPE_TEXT, "FILE", .commands = COMPARING | IN_CHECK,
                       .help = "write to FILE"},
    [OPTION_DETAIL] = {"detail", .type = TYPE_CHOICE, .argument = "full|stat|summary",
                       .config_key = "whl.detail", .attribute = "whl-detail", .commands = COMPARING,
                       .help = "with hunks, down to the member list, or the review alone"},
    [OPTION_STAT] = {"stat", .commands = COMPARING, .help = "the same as --detail=stat"},
    [OPTION_FOLD] = {"fold", .config_key = "whl.fold", .attribute = "whl-fold",
                     .commands = COMPARING, .help = "show repeated edits once"},
    [OPTION_FOCUS] = {"focus", .config_key = "whl.focus", .attribute = "whl-focus",
                      .commands = COMPARING,
                      .help = "show only the lines that act; includes --fold"},
    [OPTION_EXCLUDE] = {"exclude", .type = TYPE_TEXT, .argument = "GLOB",
                        .config_key = "whl.exclude", .attribute = "whl-exclude",
                        .commands = COMPARING,
                        .help = "no hunks for these members; an empty GLOB clears the list"},
    [OPTION_RECORD] = {"record", .config_key = "whl.record", .commands = COMPARING,
                       .help = "show RECORD's hunks even where the members explain them"},
    [OPTION_ALL_FINDINGS] = {"all-findings", .config_key = "whl.allFindings", .commands = COMPARING,
                             .help = "cut no list in the review"},
    [OPTION_LINE_NUMBERS] = {"line-numbers", .config_key = "whl.lineNumbers", .commands = COMPARING,
                             .help = "old and new line numbers beside each line"},
    [OPTION_CONTEXT] = {"unified", 'U', TYPE_NUMBER, "N", .config_key = "diff.context",
                        .commands = COMPARING, .help = "lines of context (default: 3)"},
    [OPTION_IGNORE_WHITESPACE] = {"ignore-all-space", 'w', .commands = COMPARING | IN_BLAME,
                                  .help = "ignore white space when comparing lines"},
    [OPTION_COLOR] = {"color", .type = TYPE_CHOICE, .argument = "never|always|auto",
                      .implied = "always", .negated = "never",
                      .commands = COMPARING | IN_CHECK | IN_GREP,
                      .help = "when to use colour (default: as git does)"},
    [OPTION_JOBS] = {"jobs", .type = TYPE_NUMBER, .argument = "N", .config_key = "whl.jobs",
                     .commands = COMPARING | IN_LS | IN_GREP,
                     .help = "threads (default: the cores available)"},
    [OPTION_EXIT_CODE] = {"exit-code", .commands = COMPARING, .help = "exit 1 when members differ"},
    [OPTION_FAIL_ON] = {"fail-on", .type = TYPE_CHOICE, .argument = "notice|warning",
                        .commands = COMPARING, .help = "exit 1 when a finding reaches that level"},
    [OPTION_ACCEPT] = {"accept", .type = TYPE_TEXT, .argument = "ID[:GLOB[:SUBJECT]]",
                       .config_key = "whl.accept", .commands = COMPARING | IN_CHECK,
                       .help = "this finding still shows, and stops no gate"},
    [OPTION_LOCK] = {"lock", .type = TYPE_TEXT, .argument = "FILE", .config_key = "whl.lock",
                     .commands = IN_REVIEW | IN_CHECK,
                     .help = "hold the wheels against this lock file too"},
    [OPTION_CACHED] = {"cached", .commands = IN_REVIEW | IN_CHECK, .help = "take what is staged"},
    [OPTION_WORKTREE] = {"worktree", .commands = IN_REVIEW,
                         .help = "review what is not committed, untracked wheels too"},
    [OPTION_MEMBER] = {"member", .type = TYPE_TEXT, .argument = "GLOB", .commands = IN_REVIEW,
                       .help = "only these members"},
    [OPTION_PATCH] = {"patch", 'p', .commands = IN_LOG, .help = "show each upgrade's hunks"},
    [OPTION_PROJECT] = {"project", .type = TYPE_TEXT, .argument = "NAME",
                        .commands = IN_REVIEW | IN_LOG | IN_GREP,
                        .help = "only the wheels of this project"},
    [OPTION_MAX_COUNT] = {"max-count", 'n', TYPE_NUMBER, "N", .commands = IN_LOG,
                          .help = "stop after N commits that are shown"},
    [OPTION_FIND_STRING] = {"find-string", 'S', TYPE_TEXT, "TEXT", .commands = IN_LOG,
                            .help = "only where a member has TEXT more or less often than before"},
    [OPTION_FIND_REGEX] = {"find-regex", 'G', TYPE_TEXT, "REGEX", .commands = IN_LOG,
                           .help = "only where a changed line of a member matches"},
    [OPTION_ONELINE] = {"oneline", .commands = IN_LOG, .help = "one line an upgrade"},
    [OPTION_REVERSE] = {"reverse", .commands = IN_LOG, .help = "the oldest first"},
    [OPTION_SINCE] = {"since", .type = TYPE_TEXT, .argument = "DATE", .commands = IN_LOG,
                      .help = "no commits before DATE"},
    [OPTION_UNTIL] = {"until", .type = TYPE_TEXT, .argument = "DATE", .commands = IN_LOG,
                      .help = "no commits after DATE"},
    [OPTION_ALL] = {"all", .commands = IN_LOG, .help = "all branches and tags"},
    [OPTION_FIRST_PARENT] = {"first-parent", .commands = IN_LOG,
                             .help = "a merge shows all that it brings, in place of its branch"},
    [OPTION_TAG] = {"tag", .type = TYPE_TEXT, .argument = "GLOB",
                    .commands = IN_DIFF | IN_LS | IN_CAT | IN_GREP | IN_BLAME,
                    .help = "choose among a project's wheels by their tags"},
    [OPTION_LONG] = {"long", 'l', .commands = IN_LS, .help = "with mode, size and SHA-256"},
    [OPTION_REGEXP] = {"regexp", 'e', TYPE_TEXT, "PATTERN", .commands = IN_GREP,
                       .help = "the pattern, where it starts with a dash"},
    [OPTION_LINE_NUMBER] = {"line-number", 'n', .commands = IN_GREP,
                            .help = "with the number of each line"},
    [OPTION_IGNORE_CASE] = {"ignore-case", 'i', .commands = IN_GREP | IN_LOG,
                            .help = "letters of the pattern match in either case"},
    [OPTION_FILES_WITH_MATCHES] = {"files-with-matches", 'l', .commands = IN_GREP,
                                   .help = "only the paths of the members that match"},
    [OPTION_FIXED_STRINGS] = {"fixed-strings", 'F', .commands = IN_GREP,
                              .help = "the pattern is plain text"},
    [OPTION_EXTENDED_REGEXP] = {"extended-regexp", 'E', .commands = IN_GREP,
                                .help = "the pattern is an extended regular expression"},
    [OPTION_NULL] = {"null", 'z', .commands = IN_LS | IN_GREP,
                     .help = "quote no path, and put a NUL after it"},
    [OPTION_BLAME_FORMAT] = {"format", .type = TYPE_CHOICE, .argument = "text|json",
                             .commands = IN_BLAME, .help = "the output format (default: text)"},
    [OPTION_GLOBAL] = {"global", .commands = IN_INSTALL | IN_UNINSTALL,
                       .help = "in your own config and attributes file, for every repository"},
    [OPTION_SHARED] = {"shared", .commands = IN_INSTALL,
                       .help = "put the attribute in .gitattributes, to be committed"},
    [OPTION_NO_PAGER] = {"no-pager", .commands = IN_INSTALL,
                         .help = "leave pager.log and pager.show alone"},
    [OPTION_NO_TEXTCONV] = {"no-textconv", .commands = IN_INSTALL,
                            .help = "leave diff.whl.textconv unset"},
    [OPTION_TEXTCONV] = {.type = TYPE_CHOICE,
                         .argument = "pair|dump",
                         .config_key = "whl.textconv"},
    [OPTION_MAX_ADDED_LINES] = {.type = TYPE_NUMBER, .config_key = "whl.maxAddedLines"},
    [OPTION_MAX_MEMBERS] = {.type = TYPE_NUMBER, .config_key = "whl.maxMembers"},
    [OPTION_MAX_UNPACKED_BYTES] = {.type = TYPE_NUMBER, .config_key = "whl.maxUnpackedBytes"},
    [OPTION_MAX_MEMBER_BYTES] = {.type = TYPE_NUMBER, .config_key = "whl.maxMemberBytes"},
    [OPTION_MAX_TEXT_BYTES] = {.type = TYPE_NUMBER, .config_key = "whl.maxTextBytes"},
    [OPTION_MAX_TEXT_LINES] = {.type = TYPE_NUMBER, .config_key = "whl.maxTextLines"},
    [OPTION_MAX_DIFF_STEPS] = {.type = TYPE_NUMBER, .config_key = "whl.maxDiffSteps"},
    [OPTION_MAX_HUNK_BYTES] = {.type = TYPE_NUMBER, .config_key = "whl.maxHunkBytes"},
    [OPTION_MAX_RENAME_STEPS] = {.type = TYPE_NUMBER, .config_key = "whl.maxRenameSteps"},
};

/* An empty rule clears the list. */
static bool starts_with_finding_id(const char *rule, struct error *error)
{
    struct str name = {rule, strcspn(rule, ":")};
    bool known = !*rule;
    for (enum finding_id id = 0; id < FINDING_COUNT; id++)
        known |= str_is(name, finding_kind(id)->name);
    return known || FAIL(error, "no finding has the id '%.*s'", STR_ARG(name));
}

bool option_parse_value(enum option_id id, const char *text, struct flag *flag, struct error *error)
{
    const struct option *option = &option_table[id];
    *flag = (struct flag){.id = id, .text = text};
    switch (option->type) {
    case TYPE_SWITCH: {
        bool on;
        if (!git_parse_bool(text, &on))
            return FAIL(error, "expected true or false");
        flag->number = on;
        return true;
    }
    case TYPE_NUMBER:
        /* Digits alone are decimal, as in git's flags, even behind a zero. */
        return str_to_u64(str_from(text), &flag->number) || git_parse_size(text, &flag->number) ||
               FAIL(error, "expected a number");
    case TYPE_CHOICE:
        for (struct str words = str_from(option->argument), word; str_next(&words, '|', &word);
             flag->number++)
            if (str_is(word, text))
                return true;
        return FAIL(error, "expected %s", option->argument);
    case TYPE_TEXT:
        if (text && id == OPTION_ACCEPT)
            return starts_with_finding_id(text, error);
        break;
    }
    return text || FAIL(error, "expected a value");
}

void arguments_release(struct arguments *arguments)
{
    VEC_RELEASE(&arguments->flags);
    VEC_RELEASE(&arguments->operands);
    VEC_RELEASE(&arguments->after_dashes);
}

const struct flag *arguments_find(const struct arguments *arguments, enum option_id id)
{
    for (size_t i = arguments->flags.len; i > 0; i--)
        if (arguments->flags.items[i - 1].id == id)
            return &arguments->flags.items[i - 1];
    return NULL;
}

bool arguments_has(const struct arguments *arguments, enum option_id id)
{
    const struct flag *flag = arguments_find(arguments, id);
    return flag && flag->number;
}
