/* What the command line of a git that prints diffs asks for. */
#ifndef WHL_GIT_CALLER_COMMAND_LINE_H
#define WHL_GIT_CALLER_COMMAND_LINE_H

#include "base/alloc.h"
#include "base/str.h"

enum git_verb {
    GIT_OTHER,
    GIT_DIFF, /* also diff-files, diff-index, commit and status, as the `git diff` that they print
               */
    GIT_LOG,
    GIT_SHOW,
    GIT_STASH_SHOW,
};

enum word_role {
    WORD_OPTION, /* it selects commits or files, and has no side effect; or it is such a value */
    WORD_RENAME_OPTION,
    WORD_REVISION,
    WORD_PATH,
};

struct git_word {
    const char *text;
    enum word_role role;
};

/* The value of `relative` after --no-relative: the top, from which nothing is cut. */
#define NOT_RELATIVE "/"

/* Zeroed, it is a command of which nothing is known. All texts are borrowed. */
struct git_command {
    enum git_verb verb;

    /* The words that decide which changes are printed, in their order. Safe to run again. */
    VEC(struct git_word) words;
    bool has_dashes; /* without "--", all operands are given the role of revisions */

    /* The first option that may change the selection and is not among `words`; or NULL. */
    const char *doubt;

    VEC(struct str) ignored; /* the options that change git's hunks and not ours */

    /* The values of options: NULL if not given, and "" if given without a value. */
    const char *color, *context, *format, *relative, *max_count, *diff_filter;
    const char *cached, *reversed, *graph, *ignore_whitespace, *first_parent;
    const char *no_textconv, *output, *binary, *no_index, *raw;
    const char *src_prefix, *dst_prefix, *prefixes; /* the last is "none" or "default" */
    const char *ext_diff;                           /* "yes" or "no" */
    const char *merges;        /* it may print a merge's diff against other than its first parent */
    const char *searches;      /* it looks into the converted text */
    const char *drops_lines;   /* hunks leave some changes out */
    const char *unusual_lines; /* hunks are not in the unified format */
    const char *unusual_frame; /* lines have a prefix, or may end in a NUL */

    /* Of commit and status. At verbosity 2, the work tree's diff follows that of the index. */
    bool is_status, amends;
    unsigned verbosity;
};

/* Reads `words`, each followed by a NUL, from the program's name on. False if that is not git. */
bool git_command_parse(struct git_command *command, struct str words);

void git_command_release(struct git_command *command);

/* Whether a word of `git diff` says which two trees are compared. */
bool git_word_names_sides(const struct git_word *word);

/* Whether it runs an external diff driver, where there is one. */
bool git_command_allows_driver(const struct git_command *command);

bool git_command_has_paths(const struct git_command *command);

/* How many commits its revisions name, counting two for a range. */
size_t git_command_endpoints(const struct git_command *command);

#endif
