#include "lookup/pattern.h"

/* `text`, or a copy in lower case if the pattern ignores case. */
static struct str folded(struct pattern *pattern, struct str text)
{
    if (!pattern->source.ignore_case)
        return text;
    struct buf *copy = &pattern->lowered;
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

static bool compile_term(struct pattern *pattern, const char *text, struct error *error)
{
    struct pattern_source source = pattern->source;
    struct term *term = &pattern->terms[pattern->term_count++];
    struct str plain = source.syntax == PATTERN_FIXED ? str_from(text) : required_part(text);
    buf_add(&term->needle, folded(pattern, plain));
    if (str_is(plain, text))
        return true;
    int failure = regcomp(&term->regex, text,
                          (source.syntax == PATTERN_EXTENDED ? REG_EXTENDED : 0) |
                              (source.ignore_case ? REG_ICASE : 0));
    term->is_compiled = !failure;
    char reason[128];
    if (failure)
        regerror(failure, &term->regex, reason, sizeof reason);
    return !failure || FAIL(error, "bad pattern '%s': %s", text, reason);
}

static bool compile(struct pattern *pattern, struct pattern_source source, struct error *error)
{
    char *texts = str_dup(str_from(source.text));
    size_t count = 1;
    for (char *end = texts; source.is_list && (end = strchr(end, '\n')); count++)
        *end++ = '\0';
    *pattern = (struct pattern){source, xcalloc(count, sizeof *pattern->terms)};
    bool compiled = true;
    for (const char *text = texts; compiled && count--; text += strlen(text) + 1)
        compiled = compile_term(pattern, text, error);
    free(texts);
    return compiled;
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
        for (size_t i = 0; i < pattern->term_count; i++) {
            if (pattern->terms[i].is_compiled)
                regfree(&pattern->terms[i].regex);
            buf_release(&pattern->terms[i].needle);
        }
        free(pattern->terms);
        buf_release(&pattern->lowered);
        buf_release(&pattern->terminated);
        VEC_RELEASE(&pattern->matches);
    }
    free(patterns);
}

bool pattern_may_occur(struct pattern *pattern, struct str text)
{
    text = folded(pattern, text);
    for (size_t i = 0; i < pattern->term_count; i++)
        if (str_find(text, buf_str(&pattern->terms[i].needle)) != STR_NOT_FOUND)
            return true;
    return false;
}

/* Sets the term's match to its first in the line from `at` on. `plain` is the line, folded. */
static void find(struct pattern *pattern, struct term *term, struct str line, struct str plain,
                 size_t at)
{
    size_t ahead = str_find(str_skip(plain, at), buf_str(&term->needle));
    term->start = ahead == STR_NOT_FOUND || term->is_compiled ? STR_NOT_FOUND : at + ahead;
    term->length = term->needle.len;
    if (ahead == STR_NOT_FOUND || !term->is_compiled)
        return;
    if (!pattern->terminated.len)
        buf_add(&pattern->terminated, line);
    const char *text = buf_cstr(&pattern->terminated);
    /* regexec stops at a NUL, so the text is searched from one to the next. */
    for (size_t end; at <= line.len; at = end + 1) {
        end = at + strlen(text + at);
        int edges = (at ? REG_NOTBOL : 0) | (end < line.len ? REG_NOTEOL : 0);
        regmatch_t found;
        if (regexec(&term->regex, text + at, 1, &found, edges) == 0) {
            term->start = at + (size_t)found.rm_so;
            term->length = (size_t)(found.rm_eo - found.rm_so);
            return;
        }
    }
}

/* The term whose match from `at` on comes first, and of those the longest; or NULL. */
static const struct term *find_any(struct pattern *pattern, struct str line, struct str plain,
                                   size_t at)
{
    const struct term *best = NULL;
    for (struct term *term = pattern->terms; term < pattern->terms + pattern->term_count; term++) {
        if (!at || term->start < at)
            find(pattern, term, line, plain, at);
        if (term->start != STR_NOT_FOUND &&
            (!best || term->start < best->start ||
             (term->start == best->start && term->length > best->length)))
            best = term;
    }
    return best;
}

bool pattern_matches(struct pattern *pattern, struct str line, bool all)
{
    struct str plain = folded(pattern, line);
    bool found = false;
    pattern->matches.len = pattern->terminated.len = 0;
    const struct term *term;
    for (size_t at = 0;
         (all || !found) && at <= line.len && (term = find_any(pattern, line, plain, at));
         at = term->start + max_size(term->length, 1)) {
        found = true;
        if (all && term->length)
            VEC_PUSH(&pattern->matches, str_head(str_skip(line, term->start), term->length));
    }
    return found;
}

size_t pattern_count(struct pattern *pattern, struct str text)
{
    struct str needle = buf_str(&pattern->terms[0].needle);
    size_t count = 0;
    text = folded(pattern, text);
    for (size_t at; needle.len && (at = str_find(text, needle)) != STR_NOT_FOUND; count++)
        text = str_skip(text, at + needle.len);
    return count;
}
