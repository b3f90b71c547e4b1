/* The one table of options: each row is a flag, and perhaps a config key and an attribute. */
#ifndef WHL_RUN_OPTIONS_H
#define WHL_RUN_OPTIONS_H

#include "base/alloc.h"
#include "base/buf.h"

enum option_id {
    OPTION_FORMAT,
    OPTION_OUTPUT,
    OPTION_DETAIL,
    OPTION_STAT,
    OPTION_FOLD,
    OPTION_FOCUS,
    OPTION_EXCLUDE,
    OPTION_RECORD,
    OPTION_ALL_FINDINGS,
    OPTION_LINE_NUMBERS,
    OPTION_CONTEXT,
    OPTION_IGNORE_WHITESPACE,
    OPTION_COLOR,
    OPTION_JOBS,
    OPTION_EXIT_CODE,
    OPTION_FAIL_ON,
    OPTION_ACCEPT,
    OPTION_LOCK,
    OPTION_CACHED,
    OPTION_WORKTREE,
    OPTION_MEMBER,
    OPTION_PATCH,
    OPTION_PROJECT,
    OPTION_MAX_COUNT,
    OPTION_FIND_STRING,
    OPTION_FIND_REGEX,
    OPTION_ONELINE,
    OPTION_REVERSE,
    OPTION_SINCE,
    OPTION_UNTIL,
    OPTION_ALL,
    OPTION_FIRST_PARENT,
    OPTION_TAG,
    OPTION_LONG,
    OPTION_REGEXP,
    OPTION_LINE_NUMBER,
    OPTION_IGNORE_CASE,
    OPTION_FILES_WITH_MATCHES,
    OPTION_FIXED_STRINGS,
    OPTION_EXTENDED_REGEXP,
    OPTION_NULL,
    OPTION_BLAME_FORMAT,
    OPTION_GLOBAL,
    OPTION_SHARED,
    OPTION_NO_PAGER,
    OPTION_NO_TEXTCONV,
    OPTION_TEXTCONV,
    OPTION_MAX_ADDED_LINES,
    OPTION_MAX_MEMBERS,
    OPTION_MAX_UNPACKED_BYTES,
    OPTION_MAX_MEMBER_BYTES,
    OPTION_MAX_TEXT_BYTES,
    OPTION_MAX_TEXT_LINES,
    OPTION_MAX_DIFF_STEPS,
    OPTION_MAX_HUNK_BYTES,
    OPTION_MAX_RENAME_STEPS,
    OPTION_COUNT
};

/* The commands that take options, as bits. */
enum {
    IN_DIFF = 1 << 0,
    IN_REVIEW = 1 << 1,
    IN_LOG = 1 << 2,
    IN_INSTALL = 1 << 3,
    IN_UNINSTALL = 1 << 4,
    IN_CHECK = 1 << 5,
    IN_LS = 1 << 6,
    IN_CAT = 1 << 7,
    IN_GREP = 1 << 8,
    IN_BLAME = 1 << 9,
};

enum option_type {
    TYPE_SWITCH, /* --name and --no-name; a boolean in config */
    TYPE_NUMBER,
    TYPE_CHOICE, /* one of the words of `argument`, which are separated by '|' */
    TYPE_TEXT,
};

struct option {
    const char *name; /* without the dashes; NULL for a setting with no flag */
    char letter;
    enum option_type type;
    const char *argument; /* for the help, and the words of a choice */
    const char *implied;  /* the value of a bare --name, where the argument is optional */
    const char *negated;  /* the value of --no-name, for a choice that has that form */
    const char *config_key;
    const char *attribute;
    unsigned commands;
    const char *help;
};

extern const struct option option_table[OPTION_COUNT];

/* One use of an option. */
struct flag {
    enum option_id id;
    const char *text; /* borrowed; the argument as given */
    uint64_t number;  /* a switch's 0 or 1, a number, or the index of a choice */
};

/* A parsed command line. Zeroed, it is empty. It borrows from argv. */
struct arguments {
    VEC(struct flag) flags;
    VEC(const char *) operands;     /* before "--" */
    VEC(const char *) after_dashes; /* after it */
    bool help;
    bool is_long;  /* on a terminal the command shows progress, and pages its output */
    bool is_grep;  /* color.grep takes the place of color.diff */
    bool from_git; /* the user typed a command of git's own, which takes none of our options */
};

void arguments_release(struct arguments *arguments);

/* The last use of an option, or NULL. */
const struct flag *arguments_find(const struct arguments *arguments, enum option_id id);

/* Whether a switch is on. */
bool arguments_has(const struct arguments *arguments, enum option_id id);

/* Reads `text` as a value of the option. The error says what a value should look like. */
bool option_parse_value(enum option_id id, const char *text, struct flag *flag,
                        struct error *error);

#endif
