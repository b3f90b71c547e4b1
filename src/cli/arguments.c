#include "cli/arguments.h"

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
