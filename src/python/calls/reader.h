/*
 * What the files of the reader share. It goes through the tokens once, in the order in which Python
 * would run them, and gives each expression a rough value. The body of a function is read when the
 * scope around it has ended, so that it sees all the names bound there.
 */
#ifndef WHL_PYTHON_CALLS_READER_H
#define WHL_PYTHON_CALLS_READER_H

#include "base/arena.h"
#include "python/calls/calls.h"
#include "python/calls/clues.h"
#include "python/calls/tokens.h"
#include "python/calls/value.h"

/* What a name is to the grammar. */
enum keyword {
    KEYWORD_NONE,
    KEYWORD_CONSTANT,
    KEYWORD_LAMBDA,
    KEYWORD_PREFIX,  /* passes on what follows: await, yield */
    KEYWORD_CHOICE,  /* or, and */
    KEYWORD_COMPARE, /* in, is, not */

    /* These head a block. All but the first two end an expression, as do those below. */
    KEYWORD_IF,
    KEYWORD_ELSE,
    KEYWORD_FOR,
    KEYWORD_BLOCK,

    KEYWORD_ASYNC,
    KEYWORD_DEF,
    KEYWORD_CLASS,
    KEYWORD_RETURN,
    KEYWORD_IMPORT,
    KEYWORD_FROM,
    KEYWORD_GLOBAL,
    KEYWORD_DEL,
    KEYWORD_OTHER,
};

struct meaning {
    struct value value;
    struct value best; /* the most telling of its values in that scope, for the functions in it */
    uint32_t scope;    /* where it is bound: how deep that lies, from 1; else 0 */
};

struct name {
    struct name_key {
        uint64_t head, tail;
    } key;
    uint32_t shared_by; /* the symbol that has declared it global or nonlocal, if not 0 */
    struct name *next;  /* in its bucket */
    enum keyword keyword;
    struct meaning meaning;
};

/* Where the reader is. */
struct context {
    struct str owner; /* the path of the function, the class or the module */
    uint32_t symbol;  /* whose code it is */
    uint32_t scope;
    uint32_t lambdas; /* how many it has had */
    bool exports;     /* its names can be reached from outside: it is no function */
    bool conditional; /* what is bound here may leave an earlier value standing */
    bool is_early;    /* a lambda that is read before the module has bound all its names */
};

struct parameter {
    const struct python_token *name;
    struct value value;
};

/* A function whose body is still to be read. */
struct deferred {
    const struct python_token *body;
    size_t statement;
    size_t first_parameter, end_parameter;
    struct str path;
};

struct calls_reader {
    const struct python_file *file;
    const struct python_token *at;
    const struct python_token *statement; /* the first token of the one at hand */
    struct context context;
    uint32_t field_line; /* in a field of an f-string: the line of the string, else 0 */
    bool has_star;       /* a star import may have bound any name of the wheel */
    bool is_ascii;       /* all of the source is, so no name has another spelling */
    unsigned depth;      /* of expressions */
    int64_t steps;       /* left for work that is not one step a token */

    struct name **buckets;
    unsigned bucket_shift;
    uint64_t seed;
    VEC(struct hidden_name {
        struct name *name;
        struct meaning meaning;
    })
    hidden; /* what names meant in the scopes around */
    VEC(struct parameter) parameters;
    VEC(struct deferred) deferred;
    VEC(struct value) wrappers; /* what the decorators of the next definition return */
    struct arena scratch;
    struct buf text;

    const struct map *packages;
    struct python_calls *calls; /* its texts are in the source or in `scratch` */
};

/* Moves to the next token that is no comment, but never past the end of the line. */
static inline void reader_advance(struct calls_reader *reader)
{
    if (!ends_line(reader->at))
        reader->at = past_comments(reader->at + 1);
}

FOR_LITERALS bool reader_take(struct calls_reader *reader, const char *text)
{
    if (!python_token_is(reader->at, text))
        return false;
    reader->at = past_comments(reader->at + 1);
    return true;
}

/* False once the work is out of all proportion to the source, which then counts as unread. */
static inline bool reader_spend(struct calls_reader *reader, size_t steps)
{
    reader->steps -= (int64_t)steps;
    return reader->steps >= 0;
}

/* Whether a name that is not bound so far may yet stand for something of the wheel. */
static inline bool reader_is_open(const struct calls_reader *reader)
{
    return reader->has_star || reader->context.is_early;
}

/* names.c */

struct str reader_normal_form(struct calls_reader *reader, struct str name);

/* A name as Python reads it: in its NFKC form. */
static inline struct str reader_spelling(struct calls_reader *reader, struct str name)
{
    return reader->is_ascii ? name : reader_normal_form(reader, name);
}

void reader_start_names(struct calls_reader *reader);

/* The first gives a blank for a name that is not known; the second adds it. */
const struct name *reader_look_up(struct calls_reader *reader, struct str text);
struct name *reader_enter(struct calls_reader *reader, struct str text);

static inline enum keyword reader_keyword(struct calls_reader *reader)
{
    return reader->at->kind == PYTHON_NAME ? reader_look_up(reader, reader->at->text)->keyword
                                           : KEYWORD_NONE;
}

void reader_bind(struct calls_reader *reader, struct str text, struct value value);

/* Binds the plain names among the targets of an assignment, a `for` or an `as`. */
void reader_bind_targets(struct calls_reader *reader, struct tokens targets, struct value value);

/* Brings back what names meant when `hidden` had that length. */
void reader_unbind(struct calls_reader *reader, size_t hidden);

/* The three texts as one. NULL `ptr` if that is too long. */
FOR_LITERALS struct str reader_join(struct calls_reader *reader, struct str a, const char *between,
                                    struct str b)
{
    size_t gap = strlen(between), len = a.len + gap + b.len;
    if (len > PYTHON_MAX_PATH || !reader_spend(reader, len / 16))
        return STR_NONE;
    char *text = arena_alloc(&reader->scratch, len);
    if (a.len)
        memcpy(text, a.ptr, a.len);
    memcpy(text + a.len, between, gap);
    if (b.len)
        memcpy(text + a.len + gap, b.ptr, b.len);
    return (struct str){text, len};
}

struct value value_of_module(struct calls_reader *reader, struct str path);
struct value value_of_attribute(struct calls_reader *reader, struct value object, struct str name);

struct value value_of_result(struct calls_reader *reader, struct value callee);

/* One of two values, not knowing which: the more telling. */
struct value value_of_either(struct value a, struct value b);

/* expressions.c */

/* Reads up to a comma, a colon, an assignment, a closing bracket or a keyword such as `for`. */
struct value read_expression(struct calls_reader *reader);

/* The result of an arithmetic operator, which may be the plus that joins texts. */
struct value value_of_operation(struct calls_reader *reader, struct value left, bool adds,
                                struct value right);

/* trailers.c */

/* `value` is that of the operand that starts at `first`. */
struct value read_trailers(struct calls_reader *reader, struct value value,
                           const struct python_token *first);

/* brackets.c */

/* As read_expression, but commas make a sequence. */
struct value read_expressions(struct calls_reader *reader);

/* At an opening bracket, these read up to and including the closing one. */
void read_brackets(struct calls_reader *reader, struct items *items);
void read_arguments(struct calls_reader *reader, struct items *arguments);
struct value read_display(struct calls_reader *reader);

void read_annotation(struct calls_reader *reader);

/* Adds to `parameters`, up to and including the sign `end`. */
void read_parameters(struct calls_reader *reader, char end);

/* After a `for`: reads the targets and what they run through, and binds them. */
void read_loop(struct calls_reader *reader);

/* statements.c */

/* Reads the rest of the line, which starts with `keyword`. */
void read_simple_statements(struct calls_reader *reader, enum keyword keyword);

/* blocks.c */

void reader_read_module(struct calls_reader *reader);

/* summary.c */

/* The index of the symbol with that path, which is added if it is new. */
uint32_t reader_symbol(struct calls_reader *reader, struct str path);

/* uses.c */

/* Says that the symbol `path` stands for `value`, if that matters. */
void reader_add_alias(struct calls_reader *reader, struct str path, struct value value);

/* Says that to call `path` is to call `method`, as for a class and its `__init__`. */
void reader_add_implied_call(struct calls_reader *reader, struct str path, struct str method);

/* `call` is all of the call, and `open` its bracket. Returns the result. */
struct value reader_call(struct calls_reader *reader, struct value callee, struct tokens call,
                         const struct python_token *open, const struct items *arguments);

void reader_add_environment(struct calls_reader *reader, struct value value);

/* The value that was just read is handed on whole, which matters if it is the environment. */
static inline void reader_hand_on(struct calls_reader *reader, struct value value)
{
    if (value.watch == WATCH_ENVIRONMENT)
        reader_add_environment(reader, value);
}

/* Of the text that was just read, and starts at `first`. Valid until the next use is added. */
struct python_use *reader_add_clue(struct calls_reader *reader, const struct clue *clue,
                                   const struct python_token *first);

void reader_add_clues(struct calls_reader *reader, struct str text,
                      const struct python_token *first);

/* Adds a use for each clue in a text that was just read, starts at `first`, and is still unseen. */
static inline struct value reader_search_text(struct calls_reader *reader, struct value value,
                                              const struct python_token *first)
{
    if (value.unseen)
        reader_add_clues(reader, value_text(value), first);
    value.unseen = false;
    return value;
}

/* quoting.c */

/* Whether it says how a call is made, and not what it does. */
bool is_side_argument(struct str keyword);

/* On one line, cut short between characters, and in the `scratch` arena. */
struct str reader_keep_text(struct calls_reader *reader, struct str text);

/* Its hashes are of the part from `compared` on. */
struct python_quote reader_quote(struct calls_reader *reader, struct tokens code,
                                 const struct python_token *compared);

/* strings.c */

/* Appends the value of text in a string. Returns how many bytes were written as numbers. */
size_t python_add_unescaped(struct buf *out, struct str text, unsigned flags);

/* Reads the strings that stand side by side, and the code in their fields. */
struct value read_strings(struct calls_reader *reader);

#endif
