/* Lines and white space of UTF-8 text, by Python's rules. */
#ifndef WHL_PARSE_TEXT_H
#define WHL_PARSE_TEXT_H

#include "base/arena.h"

enum line_breaks {
    BREAKS_UNIVERSAL,  /* LF, CRLF and a bare CR, as a file in text mode */
    BREAKS_SPLITLINES, /* also form feeds, U+2028 and the rest of str.splitlines() */
};

struct text_lines {
    struct str rest;
    enum line_breaks breaks;
    uint32_t number;      /* of the line last read, as git counts: only an LF raises it */
    uint32_t next_number; /* the same, of the line at `rest` */
};

/* A reader at the start of `text`, past any byte order mark. */
struct text_lines text_lines_of(struct str text, enum line_breaks breaks);

/* The next line, without its ending; false at the end. */
bool text_next_line(struct text_lines *lines, struct str *line);

bool text_has_bom(struct str text);

/* As str.strip(), which knows more white space than ASCII has. */
struct str text_strip(struct str text);

/* Moves the bytes at the start of `*rest` that `accept` takes into the result. */
static inline struct str text_take_while(struct str *rest, bool (*accept)(int))
{
    size_t count = 0;
    while (count < rest->len && accept(rest->ptr[count]))
        count++;
    struct str taken = str_head(*rest, count);
    *rest = str_skip(*rest, count);
    return taken;
}

static inline void text_skip_space(struct str *rest)
{
    text_take_while(rest, ascii_is_space);
}

static inline bool ascii_is_blank(int c)
{
    return c == ' ' || c == '\t';
}

static inline void text_skip_blanks(struct str *rest)
{
    text_take_while(rest, ascii_is_blank);
}

/* Takes `token` and the blanks before it; or, if it is not next, only the blanks. */
static inline bool text_eat_token(struct str *rest, const char *token)
{
    text_skip_blanks(rest);
    return str_eat(rest, str_from(token));
}

/* The forms of str_starts and str_ends that ignore ASCII case. */
static inline bool text_starts_nocase(struct str text, const char *prefix)
{
    return str_eq_nocase(str_head(text, strlen(prefix)), str_from(prefix));
}

static inline bool text_ends_nocase(struct str text, const char *suffix)
{
    size_t length = strlen(suffix);
    return text.len >= length && str_eq_nocase(str_skip(text, text.len - length), str_from(suffix));
}

struct str text_in_lower_case(struct str text, struct arena *arena);

/* Whether `word`, in either case, is one of the words of `list`, which spaces separate. */
bool text_is_listed(struct str word, const char *list);

#endif
