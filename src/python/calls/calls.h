/*
 * What a Python module can do: its uses of watched names, and the links by which its code reaches
 * other code of the wheel. Names are resolved as far as the one source allows.
 *
 * A path names a thing: "os.system", "..util.run" by a relative import, or "@.Client.send" in the
 * module itself. "()" stands for the result of a call.
 */
#ifndef WHL_PYTHON_CALLS_CALLS_H
#define WHL_PYTHON_CALLS_CALLS_H

#include "base/map.h"
#include "python/calls/watched.h"
#include "python/file.h"

/* Longer paths and joined strings are not followed. */
#define PYTHON_MAX_PATH 1024

/* The symbol "@": the code that runs when the module does, class bodies included. */
#define PYTHON_TOP_LEVEL 0

/* The symbol of all code under `if __name__ == "__main__"`. */
#define PYTHON_MAIN "@.__main__"

#define PYTHON_NO_LINK UINT32_MAX
#define PYTHON_NO_SYMBOL UINT32_MAX

/* A place in the code, and what is known of the arguments if it is a call. */
struct python_site {
    uint32_t symbol; /* whose code it is */
    uint32_t first_line, last_line;
    bool plain;   /* the first is a plain literal */
    bool decoded; /* they hold something decoded, decompressed or fetched */
    bool differs; /* see python_calls_compare */
};

/* A piece of code, to show and to compare. */
struct python_quote {
    struct str text; /* as it is written, on one line and cut short */
    uint64_t form;   /* equal for those that differ at most in layout, quotes and aliases */
    uint64_t gist;   /* or also in the names of variables, and in arguments such as `timeout` */
};

struct python_use {
    struct python_site site;
    enum watch watch;
    struct str name;           /* the watched path, the host or the secret; for a blob, its kind */
    struct python_quote quote; /* its hashes take in the name */
};

/* The symbol calls `target`. Or it is an alias: it stands for it, or inherits all its names. */
struct python_link {
    struct python_site site;
    struct str target;
    struct python_quote *quote; /* of a call whose last name is also a watched one's; else NULL */
    uint32_t next;              /* of the same symbol */
    bool is_alias;
    bool renames; /* an alias whose last name is not that of its target */
};

/* A function, a class, any other name of the module, or a name of a class that is an alias. */
struct python_symbol {
    struct str path;
    uint32_t first_call, first_alias;
    uint32_t next; /* in its bucket */
    bool is_class;
    bool holds_client; /* something like requests.Session() has been assigned to it */
    bool acts;         /* python_use_acts holds for one of its uses */
};

struct python_calls {
    VEC(struct python_symbol) symbols;
    VEC(struct python_link) links;
    VEC(struct python_use) uses;
    uint32_t *buckets;   /* the symbols by path, in a sixth of the room that a map takes */
    size_t bucket_count; /* a power of two */
    const char *problem; /* a static text that says why not all was read, or NULL */
};

/*
 * `packages` has the wheel's top-level names as keys; only links that may lead there or to a
 * watched name are kept. The summary is one block for free(), and does not point into `file`.
 */
struct python_calls *python_calls_read(const struct python_file *file, const struct map *packages);

/* The index of the symbol with that path, or PYTHON_NO_SYMBOL. */
uint32_t python_calls_find(const struct python_calls *calls, struct str path);

/*
 * Sets `differs` of each use and link to whether the other version lacks it in the same symbol. The
 * two may be one.
 */
void python_calls_compare(struct python_calls *old, struct python_calls *new);

/* Whether it starts a program, opens a connection or runs code that is no plain literal. */
static inline bool python_use_acts(enum watch watch, const struct python_site *site)
{
    return watch == WATCH_PROCESS || watch == WATCH_NETWORK ||
           ((watch == WATCH_EVAL || watch == WATCH_LOAD) && !site->plain);
}

/* Without the "@" or the dots at its start. */
static inline struct str python_path_shown(struct str path)
{
    while (str_eat(&path, STR("@")) || str_eat(&path, STR(".")))
        continue;
    return path;
}

/* The start of `path` that ends before its last dot or bracket. */
static inline struct str python_path_shorter(struct str path)
{
    while (path.len && path.ptr[--path.len] != '.' && path.ptr[path.len] != '(')
        continue;
    return path;
}

static inline struct str python_last_name(struct str path)
{
    return str_skip(path, str_rfind_byte(path, '.') + 1);
}

/* Adds a text to a hash of several. */
static inline uint64_t python_hash_more(uint64_t hash, struct str text)
{
    return (hash ^ hash >> 29) * 0x9e3779b97f4a7c15 + hash_bytes(text);
}

/* The quote of a use of `name`. */
static inline struct python_quote python_quote_named(struct python_quote quote, struct str name)
{
    return (struct python_quote){quote.text, python_hash_more(quote.form, name),
                                 python_hash_more(quote.gist, name)};
}

#endif
