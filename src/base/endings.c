#include "base/endings.h"

static enum endings take_line(struct str *rest, struct str *line)
{
    if (!str_cut(*rest, '\n', line, rest))
        return ENDINGS_NONE;
    return str_eat_end(line, STR("\r")) ? ENDINGS_CRLF : ENDINGS_LF;
}

enum endings endings_of(struct str text)
{
    enum endings endings = ENDINGS_NONE;
    for (struct str line; text.len && endings != ENDINGS_MIXED;)
        endings |= take_line(&text, &line);
    return endings;
}

struct ending_changes compare_endings(struct str old, struct str new)
{
    if (str_find_byte(old, '\r') == STR_NOT_FOUND && str_find_byte(new, '\r') == STR_NOT_FOUND)
        return (struct ending_changes){str_eq(old, new)};
    struct ending_changes changes = {.only_these = true};
    while (old.len || new.len) {
        struct str old_line, new_line;
        enum endings from = take_line(&old, &old_line), to = take_line(&new, &new_line);
        if (!from != !to || !str_eq(old_line, new_line))
            return (struct ending_changes){0};
        changes.to_lf += from != to && to == ENDINGS_LF;
        changes.to_crlf += from != to && to == ENDINGS_CRLF;
    }
    return changes;
}

struct sha256 sha256_with_lf(struct str text, const struct sha256 *exact)
{
    /* Most texts have no '\r' at all, and one byte is quicker to look for than two. */
    if (str_find_byte(text, '\r') == STR_NOT_FOUND)
        return *exact;
    struct digest digest;
    digest_init(&digest, DIGEST_SHA256);
    for (size_t at; (at = str_find(text, STR("\r\n"))) != STR_NOT_FOUND;
         text = str_skip(text, at + 1))
        digest_add(&digest, str_head(text, at));
    digest_add(&digest, text);
    struct sha256 result;
    digest_finish(&digest, result.bytes);
    return result;
}
