#include "cli/options.h"

#include "git/config.h"

enum {
    COMPARING = IN_DIFF | IN_REVIEW | IN_LOG
};

/* The words of a choice are in the order of the enum that they stand for. */
const struct option option_table[OPTION_COUNT] = {
    [OPTION_FORMAT] = {"format", .type = TYPE_CHOICE,
                       .argument = "text|patch|numstat|json|markdown|html", .commands = COMPARING,
                       .help = "the output format (default: text)"},
    [OPTION_OUTPUT] = {"output", 'o', TYPE_TEXT, "FILE", .commands = COMPARING,
                       .help = "write to FILE"},
    [OPTION_DETAIL] = {"detail", .type = TYPE_CHOICE, .argument = "full|stat|summary",
                       .config_key = "whl.detail", .attribute = "whl-detail", .commands = COMPARING,
                       .help = "with hunks, down to the member list, or the review alone"},
    [OPTION_STAT] = {"stat", .commands = COMPARING, .help = "the same as --detail=stat"},
    [OPTION_FOLD] = {"fold", .config_key = "whl.fold", .attribute = "whl-fold",
                     .commands = COMPARING, .help = "show repeated edits once"},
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
    [OPTION_IGNORE_WHITESPACE] = {"ignore-all-space", 'w', .commands = COMPARING,
                                  .help = "ignore white space when comparing lines"},
    [OPTION_COLOR] = {"color", .type = TYPE_CHOICE, .argument = "never|always|auto",
                      .implied = "always", .negated = "never", .commands = COMPARING,
                      .help = "when to use colour (default: as git does)"},
    [OPTION_JOBS] = {"jobs", .type = TYPE_NUMBER, .argument = "N", .config_key = "whl.jobs",
                     .commands = COMPARING, .help = "threads (default: the cores available)"},
    [OPTION_EXIT_CODE] = {"exit-code", .commands = COMPARING, .help = "exit 1 when members differ"},
    [OPTION_FAIL_ON] = {"fail-on", .type = TYPE_CHOICE, .argument = "notice|warning",
                        .commands = COMPARING, .help = "exit 1 when a finding reaches that level"},
    [OPTION_CACHED] = {"cached", .commands = IN_REVIEW, .help = "review what is staged"},
    [OPTION_PATCH] = {"patch", 'p', .commands = IN_LOG, .help = "show each upgrade's hunks"},
    [OPTION_PROJECT] = {"project", .type = TYPE_TEXT, .argument = "NAME", .commands = IN_LOG,
                        .help = "only the wheels of this project"},
    [OPTION_MAX_COUNT] = {"max-count", 'n', TYPE_NUMBER, "N", .commands = IN_LOG,
                          .help = "stop after N commits that are shown"},
    [OPTION_GLOBAL] = {"global", .commands = IN_INSTALL | IN_UNINSTALL,
                       .help = "in your own config and attributes file, for every repository"},
    [OPTION_SHARED] = {"shared", .commands = IN_INSTALL,
                       .help = "put the attribute in .gitattributes, to be committed"},
    [OPTION_NO_PAGER] = {"no-pager", .commands = IN_INSTALL,
                         .help = "leave pager.log and pager.show alone"},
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
        return git_parse_size(text, &flag->number) || FAIL(error, "expected a number");
    case TYPE_CHOICE:
        for (struct str words = str_from(option->argument), word; str_next(&words, '|', &word);
             flag->number++)
            if (str_is(word, text))
                return true;
        return FAIL(error, "expected %s", option->argument);
    case TYPE_TEXT:
        break;
    }
    return text || FAIL(error, "expected a value");
}

/* The words that are still to be parsed. */
struct words {
    char **next, **end;
    unsigned command;
};

/* By its name or by its letter; OPTION_COUNT if the command has no such option. */
static enum option_id find_option(unsigned command, struct str name, char letter)
{
    enum option_id id = 0;
    for (; id < OPTION_COUNT; id++) {
        const struct option *option = &option_table[id];
        if ((option->commands & command) &&
            (letter ? option->letter == letter : str_is(name, option->name)))
            break;
    }
    return id;
}

/* With a NULL `value`, an option that needs one takes the next word. */
static bool add_flag(struct arguments *arguments, struct words *words, enum option_id id,
                     const char *value, struct error *error)
{
    const struct option *option = &option_table[id];
    if (!value)
        value = option->implied;
    if (!value && option->type != TYPE_SWITCH) {
        if (words->next == words->end)
            return FAIL(error, "--%s needs a value: %s", option->name, option->argument);
        value = *words->next++;
    }
    struct flag flag;
    struct error cause;
    if (!option_parse_value(id, value, &flag, &cause))
        return FAIL(error, "bad value '%s' for --%s: %s", value, option->name, cause.text);
    VEC_PUSH(&arguments->flags, flag);
    return true;
}

static bool parse_long(struct arguments *arguments, struct words *words, const char *word,
                       struct error *error)
{
    struct str name, value;
    bool has_value = str_cut(str_from(word + 2), '=', &name, &value);
    enum option_id id = find_option(words->command, name, 0);
    if (id < OPTION_COUNT)
        return add_flag(arguments, words, id, has_value ? value.ptr : NULL, error);
    if (!has_value && str_eat(&name, STR("no-")))
        id = find_option(words->command, name, 0);
    if (id < OPTION_COUNT && option_table[id].type == TYPE_SWITCH)
        return add_flag(arguments, words, id, "false", error);
    if (id < OPTION_COUNT && option_table[id].negated)
        return add_flag(arguments, words, id, option_table[id].negated, error);
    return FAIL(error, "unknown option '%s'", word);
}

static bool parse_letters(struct arguments *arguments, struct words *words, const char *word,
                          struct error *error)
{
    if (ascii_is_digit(word[1]) && (option_table[OPTION_MAX_COUNT].commands & words->command))
        return add_flag(arguments, words, OPTION_MAX_COUNT, word + 1, error);
    for (const char *letter = word + 1; *letter; letter++) {
        enum option_id id = find_option(words->command, STR_NONE, *letter);
        if (id == OPTION_COUNT)
            return FAIL(error, "unknown option '-%c'", *letter);
        if (option_table[id].type != TYPE_SWITCH)
            return add_flag(arguments, words, id, letter[1] ? letter + 1 : NULL, error);
        add_flag(arguments, words, id, NULL, error);
    }
    return true;
}

bool arguments_parse(struct arguments *arguments, unsigned command, int argc, char **argv,
                     struct error *error)
{
    struct words words = {argv, argv + argc, command};
    while (words.next < words.end) {
        const char *word = *words.next++;
        if (strcmp(word, "--") == 0)
            break;
        if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
            arguments->help = true;
        else if (word[0] != '-' || !word[1])
            VEC_PUSH(&arguments->operands, word);
        else if (!(word[1] == '-' ? parse_long : parse_letters)(arguments, &words, word, error))
            return false;
    }
    while (words.next < words.end)
        VEC_PUSH(&arguments->after_dashes, *words.next++);
    return true;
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

void options_describe(struct buf *out, unsigned command)
{
    enum {
        HELP_COLUMN = 28
    };
    for (const struct option *option = option_table; option < option_table + OPTION_COUNT;
         option++) {
        if (!(option->commands & command))
            continue;
        size_t start = out->len;
        buf_puts(out, "  ");
        if (option->letter)
            buf_printf(out, "-%c, ", option->letter);
        bool negatable = option->negated || (option->type == TYPE_SWITCH && option->config_key);
        buf_printf(out, "--%s%s", negatable ? "[no-]" : "", option->name);
        if (option->argument)
            buf_printf(out, option->implied ? "[=%s]" : "=%s", option->argument);
        if (out->len - start + 2 > HELP_COLUMN) {
            buf_putc(out, '\n');
            start = out->len;
        }
        buf_fill(out, ' ', HELP_COLUMN - (out->len - start));
        buf_printf(out, "%s\n", option->help);
    }
}
