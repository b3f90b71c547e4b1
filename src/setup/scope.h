/*
 * Where an installation lives (one repository, or the user's home), and its record of what it did.
 * docs/setup.md gives the record's format, which every later release must go on reading.
 */
#ifndef WHL_SETUP_SCOPE_H
#define WHL_SETUP_SCOPE_H

#include "base/arena.h"
#include "base/buf.h"

#define RECORD_KEY "whl.installed"
#define RECORD_NO_TEXTCONV "no-textconv"

/* A place is an absolute path, or starts with one of these, so that a repository can be moved. */
#define PLACE_GIT_DIR "$GIT_DIR"
#define PLACE_WORK_TREE "$WORK_TREE"

struct scope {
    bool global;
    const char *config_file;
    const char *git_dir;     /* the one that linked worktrees share; NULL if global */
    const char *work_tree;   /* the main one; NULL if there is none */
    const char *linked_tree; /* the linked worktree that we are in, or NULL */
    struct buf record;       /* the entries that were there at the start, each followed by a NUL */
    int lock;
    struct arena arena;
};

/* Waits until no other git-whl has it open. Release the scope whether or not this succeeds. */
bool scope_open(struct scope *scope, bool global, struct error *error);
void scope_release(struct scope *scope);

/* The path of a place, which lives as long as the scope; NULL if it is in an absent work tree. */
const char *scope_path(struct scope *scope, struct str place);

/* The place of the attributes file that `install` writes to, or NULL. */
const char *scope_attributes_place(struct scope *scope, bool shared, struct error *error);

/* Adds the entry "WHAT PLACE", or "WHAT" for an empty place, to the record in the config file. */
bool scope_record(struct scope *scope, const char *what, struct str place, struct error *error);

/* Prints a line on standard output, escaped for a terminal. */
void say(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
