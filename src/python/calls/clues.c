#include "python/calls/clues.h"

#include "parse/text.h"
#include "python/tokenizer.h"

enum {
    MIN_BASE64 = 120,
    MIN_HEX = 160, /* a SHA-512 has 128 digits */
    MIN_ESCAPES = 40,
    MIN_BLOB_LINE = 40,
    MIN_SECRET = 4,
    MAX_HOST = 253,
};

struct search {
    struct str text;
    void (*found)(void *context, const struct clue *clue);
    void *context;
};

static inline bool is_word_byte(int c)
{
    return python_class_of((char)c) >= CLASS_DIGIT || c == '.' || c == '-';
}

/* Whether it is an IPv4 address, and then its four numbers. */
static bool read_address(struct str word, uint64_t numbers[4])
{
    size_t count = 0;
    for (struct str part; str_next(&word, '.', &part); count++)
        if (count == 4 || !str_to_u64(part, &numbers[count]) || numbers[count] > 255)
            return false;
    return count == 4;
}

static bool is_host(struct str name)
{
    uint64_t numbers[4];
    size_t dot = str_rfind_byte(name, '.');
    if (dot == STR_NOT_FOUND || dot + 1 == name.len || name.len > MAX_HOST || name.ptr[0] == '.')
        return false;
    if (ascii_is_digit(name.ptr[dot + 1]))
        return read_address(name, numbers) && numbers[0] != 127 && numbers[0] != 0;
    return name.len - dot > 2 && str_find_byte(str_skip(name, dot), '_') == STR_NOT_FOUND &&
           str_find(name, STR("..")) == STR_NOT_FOUND;
}

bool clue_is_host(struct str *text)
{
    struct str rest = *text, name = text_take_while(&rest, is_word_byte);
    if (str_eat(&rest, STR(":")))
        text_take_while(&rest, ascii_is_digit);
    *text = name;
    return !rest.len && is_host(name);
}

static bool is_url_byte(int c)
{
    return (uint8_t)c > ' ' && !strchr("\"'<>`\\", c);
}

static bool is_authority_byte(int c)
{
    return is_url_byte(c) && !strchr("/?#,;|", c);
}

/* `rest` follows the "://". Of "{region}.api.example" the host is the part that is known. */
static void find_in_url(const struct search *search, const char *scheme, struct str rest)
{
    rest = str_head(rest, 4 * MAX_HOST);
    struct str path = rest, host = text_take_while(&path, is_authority_byte);
    text_take_while(&path, is_url_byte);
    struct clue clue = {WATCH_HOST, .text = {scheme, (size_t)(path.ptr - scheme)}};
    host = str_skip(host, str_rfind_byte(host, '@') + 1);
    if (str_starts(host, STR("["))) {
        clue.name = str_head(host, str_find_byte(host, ']') + 1);
        if (clue.name.len > strlen("[::1]") && str_find(clue.name, STR(":")) != STR_NOT_FOUND)
            search->found(search->context, &clue);
        return;
    }
    while (host.len && host.ptr[0] != ':' && !is_host(clue.name)) {
        clue.name = text_take_while(&host, is_word_byte);
        /* What leads up to a placeholder is only the start of a host, and what follows one is
         * the end of a label. */
        bool goes_on = str_ends(clue.name, STR(".")) || str_ends(clue.name, STR("-"));
        if (goes_on && host.len && strchr("{%$", host.ptr[0]))
            clue.name.len = 0;
        if (clue.name.ptr > rest.ptr && clue.name.ptr[-1] != '@')
            clue.name = str_skip(clue.name, str_find_byte(clue.name, '.') + 1);
        while (str_eat_end(&clue.name, STR(".")))
            continue;
        host = str_skip(host, host.len && host.ptr[0] != ':');
    }
    if (is_host(clue.name))
        search->found(search->context, &clue);
}

/* Version numbers and object identifiers look like addresses, but start low or end in zero. */
static bool is_bare_address(struct str word, bool has_port)
{
    uint64_t numbers[4];
    return read_address(word, numbers) && is_host(word) && numbers[0] < 224 &&
           (has_port || (numbers[0] >= 5 && numbers[3]));
}

static bool is_slash(char byte)
{
    return byte == '/' || byte == '\\';
}

/* In a sentence, the name of a secret is prose. It counts alone, in a path, or after a dollar. */
static void find_in_word(const struct search *search, struct str word, struct str previous)
{
    struct str text = search->text;
    const char *end = word.ptr + word.len;
    struct str before = str_head(text, (size_t)(word.ptr - text.ptr));
    struct str after = str_skip(text, (size_t)(end - text.ptr));
    bool in_path = before.len && is_slash(word.ptr[-1]);
    struct clue clue = {WATCH_NONE, word, text};
    if (str_starts(after, STR("://"))) {
        find_in_url(search, word.ptr, str_skip(after, 3));
    } else if (word.len < MIN_SECRET) {
        return;
    } else if (ascii_is_digit(word.ptr[0])) {
        bool has_port = after.len > 1 && *end == ':' && ascii_is_digit(end[1]);
        if (!str_ends(before, STR("://")) && is_bare_address(word, has_port))
            clue.watch = WATCH_HOST;
    } else if (in_path || word.len == text.len || (after.len && is_slash(*end)) ||
               str_ends(before, STR("$")) || str_ends(before, STR("${"))) {
        if (in_path && previous.ptr + previous.len + 1 == word.ptr && !watch_is_secret(word))
            clue.name = (struct str){previous.ptr, (size_t)(end - previous.ptr)};
        if (watch_is_secret(clue.name))
            clue.watch = WATCH_SECRET;
    }
    if (clue.watch)
        search->found(search->context, &clue);
}

static bool is_base64_byte(int c)
{
    return ascii_is_alnum(c) || c == '+' || c == '/' || c == '-' || c == '_';
}

/* A run may go on over lines. Words joined by slashes or hyphens have more signs than base64. */
static void find_blobs(const struct search *search)
{
    for (struct str rest = search->text; rest.len >= MIN_BASE64; rest = str_skip(rest, 1)) {
        struct str run = text_take_while(&rest, is_base64_byte), line = run;
        while (line.len >= MIN_BLOB_LINE &&
               (str_eat(&rest, STR("\n")) || str_eat(&rest, STR("\r\n")))) {
            text_skip_space(&rest);
            line = text_take_while(&rest, is_base64_byte);
            run.len = (size_t)(rest.ptr - run.ptr);
        }
        size_t letters = 0, hex = 0, signs = 0;
        for (size_t i = 0; run.len >= MIN_BASE64 && i < run.len; i++) {
            letters += ascii_is_alnum(run.ptr[i]);
            hex += ascii_is_digit(run.ptr[i]) ||
                   (ascii_is_alpha(run.ptr[i]) && ascii_lower(run.ptr[i]) <= 'f');
            signs += !ascii_is_alnum(run.ptr[i]) && !ascii_is_space(run.ptr[i]);
        }
        bool is_hex = hex == letters;
        if (letters >= (is_hex ? MIN_HEX : MIN_BASE64) && signs * 12 < letters)
            search->found(search->context,
                          &(struct clue){WATCH_BLOB, is_hex ? STR("hex") : STR("base64"), run});
    }
}

/* Whether it may hold a URL, an address, a path or a variable. Most texts are told by this alone.
 */
static bool has_parts(struct str text)
{
    static const bool divides[256] = {['.'] = true, ['/'] = true, ['\\'] = true, ['$'] = true};
    for (size_t i = 0; i + 1 < text.len; i++)
        if (divides[(uint8_t)text.ptr[i]] &&
            (text.ptr[i] == '.' ? ascii_is_digit(text.ptr[i + 1]) : text.ptr[i + 1] != ' '))
            return true;
    return false;
}

void clues_find(struct str text, void (*found)(void *context, const struct clue *), void *context)
{
    const struct search search = {text, found, context};
    if (text.len < MIN_SECRET)
        return;
    if (text.len >= MIN_BASE64)
        find_blobs(&search);
    if (has_parts(text)) {
        struct str word = {text.ptr, 0};
        for (struct str rest = text; rest.len >= MIN_SECRET; rest = str_skip(rest, 1)) {
            struct str previous = word;
            word = text_take_while(&rest, is_word_byte);
            if (word.len)
                find_in_word(&search, word, previous);
        }
    } else if (watch_is_secret(text)) {
        found(context, &(struct clue){WATCH_SECRET, text, text});
    }
    struct clue domain = {WATCH_DOMAIN, text, text};
    if (str_find_byte(text, '.') != STR_NOT_FOUND && clue_is_host(&domain.name))
        found(context, &domain);
}

bool clue_is_escaped_blob(struct str text, size_t numbered)
{
    return numbered >= MIN_ESCAPES && 2 * numbered > text.len;
}
