#include "lookup/pattern.h"

/* `text`, or a copy in lower case if the pattern ignores case. */
static struct str folded(const struct pattern *pattern, struct str text, struct buf *copy)
{
    if (!pattern->source.ignore_case)
        return text;
    copy->len = 0;
    char *bytes = buf_reserve(copy, text.len);
    for (; copy->len < text.len; copy->len++)
        bytes[copy->len] = ascii_lower(text.ptr[copy->len]);
    return buf_str(copy);
}

/* The longest run of plain bytes that every match of a regular expression holds. May be empty. */
static struct str required_part(const char *regex)
{
    struct str best = STR("");
    if (strchr(regex, '|'))
        return best;
    /* It stops at the first bracket, behind which nothing is certain without a parser. */
    while (*regex && !strchr("[({", *regex)) {
        struct str run = {regex, strcspn(regex, "\\.^$*+?[](){}")};
        regex += run.len;
        const char *next = regex + (*regex == '\\');
        if (run.len && *next && strchr("*+?{", *next))
            run.len--;
        best = run.len > best.len ? run : best;
        if (*next && strchr("[({", *next))
            break;
        regex = next + (*next != '\0');
    }
    return best;
}

static bool compile(struct pattern *pattern, struct pattern_source source, struct error *error)
{
    *pattern = (struct pattern){.source = source};
    struct str plain =
        source.syntax == PATTERN_FIXED ? str_from(source.text) : required_part(source.text);
    buf_add(&pattern->needle, folded(pattern, plain, &pattern->copy));
    if (str_is(plain, source.text))
        return true;
    int failure = regcomp(&pattern->regex, source.text,
                          (source.syntax == PATTERN_EXTENDED ? REG_EXTENDED : 0) |
                              (source.ignore_case ? REG_ICASE : 0));
    pattern->is_compiled = !failure;
    char reason[128];
    if (failure)
        regerror(failure, &pattern->regex, reason, sizeof reason);
    return !failure || FAIL(error, "bad pattern '%s': %s", source.text, reason);
}

struct pattern *patterns_compile(struct pattern_source source, unsigned jobs, struct error *error)
{
    struct pattern *patterns = xcalloc(jobs, sizeof *patterns);
    for (unsigned i = 0; i < jobs; i++) {
        if (!compile(&patterns[i], source, error)) {
            patterns_release(patterns, jobs);
            return NULL;
        }
    }
    return patterns;
}

void patterns_release(struct pattern *patterns, unsigned jobs)
{
    for (struct pattern *pattern = patterns; patterns && pattern < patterns + jobs; pattern++) {
        if (pattern->is_compiled)
            regfree(&pattern->regex);
        buf_release(&pattern->copy);
        buf_release(&pattern->needle);
        VEC_RELEASE(&pattern->matches);
    }
    free(patterns);
}

bool pattern_may_occur(struct pattern *pattern, struct str text)
{
    return str_find(folded(pattern, text, &pattern->copy), buf_str(&pattern->needle)) !=
           STR_NOT_FOUND;
}

/* Moves `*start` to the next match in `text`, which a NUL follows if there is a regex. */
static bool find(struct pattern *pattern, struct str text, size_t *start, size_t *length)
{
    if (!pattern->is_compiled) {
        size_t at = str_find(str_skip(text, *start), buf_str(&pattern->needle));
        *start += at == STR_NOT_FOUND ? 0 : at;
        *length = pattern->needle.len;
        return at != STR_NOT_FOUND;
    }
    /* regexec stops at a NUL, so the text is searched from one to the next. */
    for (size_t end; *start <= text.len; *start = end + 1) {
        end = *start + strlen(text.ptr + *start);
        int edges = (*start ? REG_NOTBOL : 0) | (end < text.len ? REG_NOTEOL : 0);
        regmatch_t found;
        if (regexec(&pattern->regex, text.ptr + *start, 1, &found, edges) == 0) {
            *start += (size_t)found.rm_so;
            *length = (size_t)(found.rm_eo - found.rm_so);
            return true;
        }
    }
    return false;
}

bool pattern_matches(struct pattern *pattern, struct str line, bool all)
{
    struct str text = folded(pattern, line, &pattern->copy);
    if (str_find(text, buf_str(&pattern->needle)) == STR_NOT_FOUND)
        return false;
    if (pattern->is_compiled) {
        pattern->copy.len = 0;
        buf_add(&pattern->copy, line);
        text = (struct str){buf_cstr(&pattern->copy), line.len};
    }
    bool found = false;
    pattern->matches.len = 0;
    for (size_t at = 0, length;
         (all || !found) && at <= line.len && find(pattern, text, &at, &length);
         at += max_size(length, 1)) {
        found = true;
        if (all && length)
            VEC_PUSH(&pattern->matches, str_head(str_skip(line, at), length));
    }
    return found;
}

size_t pattern_count(struct pattern *pattern, struct str text)
{
    struct str needle = buf_str(&pattern->needle);
    size_t count = 0;
    text = folded(pattern, text, &pattern->copy);
    for (size_t at; needle.len && (at = str_find(text, needle)) != STR_NOT_FOUND; count++)
        text = str_skip(text, at + needle.len);
    return count;
}
