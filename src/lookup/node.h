/* The members of one wheel, and those of the archives inside it, on any level. */
#ifndef WHL_LOOKUP_NODE_H
#define WHL_LOOKUP_NODE_H

#include "archive/nested.h"
#include "run/load.h"

/* A wheel's bytes and its table. Zeroed, it is absent. */
struct open_wheel {
    struct loaded_wheel loaded;
    struct wheel wheel;
};

/* Opens what has been put in `loaded`. The error names the wheel. Close it in either case. */
bool open_wheel_read(struct open_wheel *wheel, const struct limits *limits, struct error *error);

/* Loads and opens what loaded_wheel_from_name knows as `name`. False after a message. */
bool open_wheel_named(struct open_wheel *wheel, const char *name, const struct limits *limits);

void open_wheel_close(struct open_wheel *wheel);

/* One member. It borrows from the node around it, which must not move. */
struct node {
    const struct wheel *archive; /* that holds it */
    const struct member *member; /* NULL for an absent one */
    struct node *outer;          /* the member that is that archive; NULL in the wheel itself */
    struct buf path;             /* from the wheel: "data.tar.gz!/pkg/a.py" */
    struct content content;      /* absent until it is read */
    struct nested nested;
    struct buf around;           /* what stands before and after an open zip */
    struct nested_budget budget; /* of all levels, kept in the outermost */
};

struct node node_make(const struct wheel *archive, const struct member *member, struct node *outer);

/* Sets `content`, without its digest, unless that has been done. */
void node_read(struct node *node, const struct limits *limits);

/* Reads it, and returns its members if it is an archive. Else NULL, and `nested` says why. */
const struct wheel *node_enter(struct node *node, const struct limits *limits);

/* What of its content is in no member of it: of an open archive, at most a script around a zip. */
struct str node_own_bytes(const struct node *node);
bool node_is_binary(const struct node *node); /* by those bytes */

/* Why node_enter left closed what is an archive, or may be one; or NULL. */
const char *node_refusal(const struct node *node);

/* Whether there are no globs, or one matches it or an archive around it. */
bool node_is_selected(const struct node *node, struct globs globs);

void node_release(struct node *node);

/* A node, last, and those around it. Zeroed, it is empty. It must not move. */
struct trail {
    struct node nodes[NESTED_MAX_DEPTH + 1];
    size_t len;
};

static inline struct node *trail_end(struct trail *trail)
{
    return trail->len ? &trail->nodes[trail->len - 1] : NULL;
}

/* Appends a member of the wheel, or of the archive that the last node has opened. */
struct node *trail_push(struct trail *trail, const struct wheel *archive,
                        const struct member *member);

/*
 * Finds the member at `path`, or the only one that it fits if it has a wildcard. False, after a
 * message, if there is none. Release the trail in either case.
 */
bool trail_find(struct trail *trail, const struct open_wheel *wheel, const char *path,
                const struct limits *limits);

void trail_release(struct trail *trail);

#endif
