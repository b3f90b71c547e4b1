/* What lock files say of wheels: pip's requirements files, pylock.toml, uv, Poetry and PDM. */
#ifndef WHL_PARSE_LOCK_H
#define WHL_PARSE_LOCK_H

#include "base/alloc.h"
#include "base/arena.h"
#include "base/digest.h"
#include "parse/marker.h"

/* One file that a lock allows. */
struct lock_pin {
    struct str project; /* normalised */
    struct str version; /* empty if the lock gives none */
    enum digest_kind kind;
    struct str digest; /* hex, in either case */
    const struct marker
        *marker; /* where its entry applies; NULL for everywhere, or if unreadable */
};

struct lock_pins {
    struct lock_pin *items;
    size_t len, cap;
};

/* Zeroed, it is empty. Its texts are in `arena`. */
struct lock {
    struct lock_pins pins;    /* by project; an entry without a digest of SHA-2 has none */
    VEC(struct str) includes; /* the files of -r and -c, as they are written */
    bool is_foreign;          /* the text that was added last is in none of these formats */
    struct arena arena;
};

/* Adds what `text` holds, the content of a file of that name, in whichever format. The error names
 * the line. */
bool lock_parse(struct lock *lock, struct str name, struct str text, struct error *error);

/* A view of the pins of a normalised project. */
struct lock_pins lock_pins_of(const struct lock *lock, struct str project);

void lock_release(struct lock *lock);

/* Whether a file of this name is taken for a lock without being asked for. */
bool is_lock_name(struct str name);

/* The same, or it is Blender's manifest, which lists an add-on's wheels. */
bool bears_on_wheels(struct str name);

#endif
