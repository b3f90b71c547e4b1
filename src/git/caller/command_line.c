#include "git/caller/command_line.h"

#include <stddef.h>

enum effect {
    SELECTS,
    RENAMES,
    COSMETIC, /* the same changes are printed with it and without */
    IGNORED,  /* cosmetic, and a wheel's hunks do not follow it */
    DOUBTFUL, /* listed only so that its value is not taken for a revision */
};

/*
 * The allow-list. In `names`, "--name=" takes a value, joined or as the next word, and "--name?"
 * may have a joined one. `field` is where git_command keeps the value, or `value` if that is set.
 */
static const struct rule {
    enum effect effect;
    const char *names;
    size_t field;
    const char *value;
} rules[] = {
#define FIELD(name) offsetof(struct git_command, name)
    {SELECTS, "--cached --staged", FIELD(cached)},
    {SELECTS, "-R", FIELD(reversed)},
    {SELECTS, "--relative?", FIELD(relative)},
    {SELECTS, "--no-relative", FIELD(relative), NOT_RELATIVE},
    {SELECTS, "-n= --max-count=", FIELD(max_count)},
    {SELECTS, "--diff-filter=", FIELD(diff_filter)},
    {SELECTS, "--first-parent", FIELD(first_parent)},
    {SELECTS, "-m -c --cc --diff-merges=", FIELD(merges)},
    {SELECTS, "--merge-base --base --ours --theirs --ita-visible-in-index --ita-invisible-in-index "
              "--all --branches? --tags? --remotes? --glob= --exclude= --not --reflog --skip= "
              "--since= --after= --until= --before= --author= --committer= --grep= --all-match "
              "--invert-grep -i --regexp-ignore-case -E --extended-regexp -F --fixed-strings -P "
              "--perl-regexp --basic-regexp --merges --no-merges --min-parents= --max-parents= "
              "-O= --include-untracked --only-untracked --reverse --topo-order --date-order "
              "--author-date-order --no-walk? "
              "--do-walk --full-history --simplify-merges --simplify-by-decoration --dense "
              "--sparse --show-pulls --ancestry-path? --full-diff --follow --no-follow --root "
              "--boundary --left-only --right-only --parents -g --walk-reflogs --dd "
              "--no-diff-merges --mailmap --no-mailmap --use-mailmap"},
    {RENAMES, "-M? -C? -l= --find-renames? --find-copies? --find-copies-harder --no-renames"},
    {COSMETIC, "--color?", FIELD(color)},
    {COSMETIC, "--no-color", FIELD(color), "never"},
    {COSMETIC, "-U? --unified?", FIELD(context)},
    {COSMETIC, "-w --ignore-all-space", FIELD(ignore_whitespace)},
    {COSMETIC, "--format? --pretty?", FIELD(format)},
    {COSMETIC, "--oneline", FIELD(format), "oneline"},
    {COSMETIC, "--graph", FIELD(graph)},
    {COSMETIC, "--output=", FIELD(output)},
    {COSMETIC, "--ext-diff", FIELD(ext_diff), "yes"},
    {COSMETIC, "--no-ext-diff", FIELD(ext_diff), "no"},
    {COSMETIC, "--no-textconv", FIELD(no_textconv)},
    {COSMETIC, "--binary", FIELD(binary)},
    {COSMETIC, "--raw --patch-with-raw", FIELD(raw)},
    {COSMETIC, "--src-prefix=", FIELD(src_prefix)},
    {COSMETIC, "--dst-prefix=", FIELD(dst_prefix)},
    {COSMETIC, "--no-prefix", FIELD(prefixes), "none"},
    {COSMETIC, "--default-prefix", FIELD(prefixes), "default"},
    {COSMETIC, "-z --line-prefix= --graph-lane-limit=", FIELD(unusual_frame)},
    {COSMETIC, "--output-indicator-new= --output-indicator-old= --output-indicator-context=",
     FIELD(unusual_lines)},
    {COSMETIC,
     "-p -u --patch --patch-with-stat --stat? --stat-width= --numstat --stat-name-width= "
     "--stat-graph-width= --stat-count= --shortstat --dirstat? --summary --compact-summary -a "
     "--text --full-index --abbrev? --no-abbrev --textconv --exit-code --minimal --patience "
     "--histogram --anchored= --diff-algorithm= --indent-heuristic --no-indent-heuristic "
     "--no-color-moved --color-moved-ws= --ws-error-highlight= --submodule? --ignore-submodules? "
     "--abbrev-commit --no-abbrev-commit --decorate? --no-decorate --decorate-refs= "
     "--decorate-refs-exclude= --source --date= --relative-date --encoding= --notes? --no-notes "
     "--show-notes? --show-signature --no-show-signature --expand-tabs? --no-expand-tabs "
     "--left-right --log-size --graph-indent --no-graph-indent"},
    {IGNORED, "-W --function-context --inter-hunk-context= --color-moved?"},
    {IGNORED, "--word-diff? --word-diff-regex= --color-words?", FIELD(unusual_lines)},
    {IGNORED,
     "-b --ignore-space-change --ignore-space-at-eol --ignore-cr-at-eol --ignore-blank-lines",
     FIELD(drops_lines)},
    {DOUBTFUL, "-S= -G= -L=", FIELD(searches)},
    {DOUBTFUL, "-I= --ignore-matching-lines=", FIELD(drops_lines)},
    {DOUBTFUL, "--no-index", FIELD(no_index)},
    {DOUBTFUL, "--find-object= --skip-to= --rotate-to="},
#undef FIELD
};

/* How a rule spells an option. */
struct match {
    const struct rule *rule;
    struct str name;
    bool needs_value, may_have_value;
};

static struct match find_rule(struct str name)
{
    for (const struct rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        for (struct str names = str_from(rule->names), known; str_next(&names, ' ', &known);) {
            bool needs = str_eat_end(&known, STR("=")), may = str_eat_end(&known, STR("?"));
            if (str_eq(known, name))
                return (struct match){rule, known, needs, needs || may};
        }
    }
    return (struct match){0};
}

static const char *take_word(struct str *rest)
{
    struct str word;
    return str_cut(*rest, '\0', &word, rest) ? word.ptr : NULL;
}

static void keep(struct git_command *command, const char *text, enum word_role role)
{
    VEC_PUSH(&command->words, (struct git_word){text, role});
}

static void doubt(struct git_command *command, const char *word)
{
    if (!command->doubt)
        command->doubt = word;
}

static void remember(struct git_command *command, struct match match, const char *value)
{
    const struct rule *rule = match.rule;
    if (rule->effect == IGNORED && (strcmp(value, "none") == 0 || strcmp(value, "no") == 0))
        return;
    if (rule->field)
        *(const char **)((char *)command + rule->field) = rule->value ? rule->value : value;
    if (rule->effect == IGNORED)
        VEC_PUSH(&command->ignored, match.name);
}

static bool is_cosmetic(const struct rule *rule)
{
    return rule && (rule->effect == COSMETIC || rule->effect == IGNORED);
}

/* Merging again would run merge drivers. */
static bool asks_for_remerge(const char *word, const char *value)
{
    return str_starts(str_from(word), STR("--diff-merges")) && value[0] == 'r';
}

/* `joined` is the value inside the word, or NULL. */
static void apply(struct git_command *command, const char *word, struct match match,
                  const char *joined, struct str *rest)
{
    bool separate = match.needs_value && !joined;
    const char *value = separate ? take_word(rest) : joined ? joined : "";
    bool is_known = match.rule && value && (!joined || match.may_have_value);
    if (is_known)
        remember(command, match, value);
    if (!is_known || match.rule->effect == DOUBTFUL || asks_for_remerge(word, value) ||
        (separate && value[0] == '-')) {
        doubt(command, word);
        return;
    }
    if (is_cosmetic(match.rule))
        return;
    enum word_role role = match.rule->effect == RENAMES ? WORD_RENAME_OPTION : WORD_OPTION;
    keep(command, word, role);
    if (separate)
        keep(command, value, role);
}

static void read_long_option(struct git_command *command, const char *word, struct str *rest)
{
    struct str name, value;
    bool joined = str_cut(str_from(word), '=', &name, &value);
    apply(command, word, find_rule(name), joined ? strchr(word, '=') + 1 : NULL, rest);
}

static struct match find_letter(char letter)
{
    return find_rule((struct str){(const char[]){'-', letter}, 2});
}

/* Letters may be bundled, as in -pwU1; only cosmetic and doubtful ones are read so. */
static void read_letters(struct git_command *command, const char *word, struct str *rest)
{
    const char *letter = word + 1;
    struct match match = find_letter(*letter);
    while (is_cosmetic(match.rule) && !match.may_have_value && letter[1]) {
        remember(command, match, "");
        match = find_letter(*++letter);
    }
    if (letter > word + 1 && match.rule && !is_cosmetic(match.rule) &&
        match.rule->effect != DOUBTFUL)
        doubt(command, word);
    else
        apply(command, word, match, *letter && letter[1] ? letter + 1 : NULL, rest);
}

static void read_arguments(struct git_command *command, struct str rest)
{
    uint64_t count;
    for (const char *word; (word = take_word(&rest));) {
        if (command->has_dashes) {
            keep(command, word, WORD_PATH);
        } else if (word[0] != '-') {
            keep(command, word, WORD_REVISION);
        } else if (strcmp(word, "--") == 0) {
            command->has_dashes = true;
        } else if (command->verb == GIT_STASH_SHOW && strcmp(word, "-u") == 0) {
            keep(command, word, WORD_OPTION);
        } else if (word[1] == '-') {
            read_long_option(command, word, &rest);
        } else if (str_to_u64(str_from(word + 1), &count)) {
            command->max_count = word + 1;
            keep(command, word, WORD_OPTION);
        } else {
            read_letters(command, word, &rest);
        }
    }
}

/* Paths do not narrow their diff. A message that is taken for an option can only stop pairing. */
static void read_status_arguments(struct git_command *command, struct str rest)
{
    *command = (struct git_command){.verb = GIT_DIFF,
                                    .is_status = true,
                                    .cached = "",
                                    .relative = NOT_RELATIVE,
                                    .ext_diff = "no"};
    keep(command, "--cached", WORD_OPTION);
    keep(command, "--no-relative", WORD_OPTION);
    for (const char *word; (word = take_word(&rest)) && strcmp(word, "--") != 0;) {
        struct str text = str_from(word);
        command->amends |= str_starts(text, STR("--am"));
        command->verbosity += str_starts(text, STR("--v"));
        for (size_t i = 1; word[0] == '-' && ascii_is_alpha(word[i]); i++)
            command->verbosity += word[i] == 'v';
        if (str_is(text, "--no-renames") || str_starts(text, STR("--find-renames")) ||
            str_starts(text, STR("-M")))
            keep(command, word, WORD_RENAME_OPTION);
    }
}

/* Plumbing follows none of the config that `git diff` does. */
static void start_as_plumbing(struct git_command *command)
{
    *command = (struct git_command){.verb = GIT_DIFF, .relative = NOT_RELATIVE, .ext_diff = "no"};
    keep(command, "--no-renames", WORD_RENAME_OPTION);
    keep(command, "--no-relative", WORD_OPTION);
}

/* Git's own options need no repeating: they reach us through the folder and the environment. */
static struct str take_verb(struct str *rest)
{
    static const char *const with_value[] = {
        "-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env", "--attr-source"};
    const char *word;
    while ((word = take_word(rest)) && word[0] == '-')
        for (size_t i = 0; i < COUNT_OF(with_value); i++)
            if (strcmp(word, with_value[i]) == 0)
                take_word(rest);
    return str_from(word);
}

bool git_command_parse(struct git_command *command, struct str words)
{
    *command = (struct git_command){0};
    struct str verb = str_basename(str_from(take_word(&words)));
    if (str_is(verb, "git"))
        verb = take_verb(&words);
    else if (!str_eat(&verb, STR("git-")))
        return false;
    if (str_is(verb, "diff"))
        command->verb = GIT_DIFF;
    else if (str_is(verb, "log") || str_is(verb, "whatchanged"))
        command->verb = GIT_LOG;
    else if (str_is(verb, "show"))
        command->verb = GIT_SHOW;
    else if (str_is(verb, "stash") && str_eat(&words, STR("show\0")))
        command->verb = GIT_STASH_SHOW;
    else if (str_is(verb, "diff-files") || str_is(verb, "diff-index"))
        start_as_plumbing(command);
    else if (str_is(verb, "format-patch"))
        command->binary = "";

    if (str_is(verb, "commit") || str_is(verb, "status"))
        read_status_arguments(command, words);
    else
        read_arguments(command, words);
    return true;
}

void git_command_release(struct git_command *command)
{
    VEC_RELEASE(&command->words);
    VEC_RELEASE(&command->ignored);
}

bool git_word_names_sides(const struct git_word *word)
{
    struct str text = str_from(word->text);
    return word->role == WORD_REVISION ||
           (word->role == WORD_OPTION && (str_is(text, "--cached") || str_is(text, "--staged") ||
                                          str_is(text, "--merge-base") || str_is(text, "-R")));
}

bool git_command_allows_driver(const struct git_command *command)
{
    return command->ext_diff ? strcmp(command->ext_diff, "yes") == 0 : command->verb == GIT_DIFF;
}

bool git_command_has_paths(const struct git_command *command)
{
    for (size_t i = 0; i < command->words.len; i++)
        if (command->words.items[i].role == WORD_PATH)
            return true;
    return false;
}

size_t git_command_endpoints(const struct git_command *command)
{
    size_t count = 0;
    for (size_t i = 0; i < command->words.len; i++) {
        const char *text = command->words.items[i].text;
        if (command->words.items[i].role == WORD_REVISION)
            count +=
                strstr(text, "..") || strstr(text, "^!") || strstr(text, "^-") || strstr(text, "^@")
                    ? 2
                    : 1;
    }
    return count;
}
