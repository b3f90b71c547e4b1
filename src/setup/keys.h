/* The config keys that connect git to this program, and the commands that they hold. */
#ifndef WHL_SETUP_KEYS_H
#define WHL_SETUP_KEYS_H

#include "base/buf.h"

enum setup_key_id {
    KEY_COMMAND,
    KEY_TEXTCONV,
    KEY_XFUNCNAME,
    KEY_LOG_PAGER,
    KEY_SHOW_PAGER,
    KEY_COUNT
};

struct setup_key {
    const char *name;
    const char *former; /* the key that keeps what the user had in it */
    const char *ending; /* what follows the program; or the whole value, if there is no fallback */
    const char *fallback; /* what the shell runs when the program has gone */
    bool is_pager;
};

extern const struct setup_key setup_keys[KEY_COUNT];

/* Appends the key's value for `program`, which is a name on PATH or a path. */
void setup_key_value(const struct setup_key *key, struct str program, struct buf *value);

/* Whether `value` is one that some release of `install` wrote, wherever the program was then. */
bool setup_key_is_ours(const struct setup_key *key, struct str value);

/* Sets `program` to the git-whl that a shell command runs. False if it runs none. */
bool command_names_program(struct str command, struct buf *program);

/* Sets `path` to the executable file that the shell would run for `program`. */
bool program_find(const char *program, struct buf *path);

/* Whether `path` is the file that is running now. */
bool program_is_running(const char *path);

/* Sets `program` to the name that config should call this program by. */
bool program_name_for_config(struct buf *program, struct error *error);

#endif
