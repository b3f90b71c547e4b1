/*
 * A pattern's shortcuts never change what regexec finds.
 * Input: flags, patterns with tabs between them, LF, a line.
 */
#include "fuzz.h"
#include "lookup/pattern.h"

enum {
    LONGEST_PATTERN = 12,
    MOST_REPEATS = 4,
};

/* The C library itself takes long over back-references, large counts and piled-up repeats. */
static bool is_tame(struct str text)
{
    size_t repeats = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (!text.ptr[i] || (ascii_is_digit(text.ptr[i]) && text.ptr[i] != '0'))
            return false;
        repeats += strchr("*+?", text.ptr[i]) != NULL;
    }
    return text.len <= LONGEST_PATTERN && repeats <= MOST_REPEATS;
}

static bool any_matches(struct pattern_source source, const char *subject)
{
    int flags = (source.syntax == PATTERN_EXTENDED ? REG_EXTENDED : 0) |
                (source.ignore_case ? REG_ICASE : 0);
    char *list = str_dup(str_from(source.text)), *rest = list;
    bool found = false;
    for (const char *text; !found && (text = strsep(&rest, "\n"));) {
        regex_t regex;
        REQUIRE(regcomp(&regex, text, flags) == 0);
        found = regexec(&regex, subject, 0, NULL, 0) == 0;
        regfree(&regex);
    }
    free(list);
    return found;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str text, line;
    str_cut(str_skip((struct str){(const char *)data, size}, 1), '\n', &text, &line);
    if (!size || !is_tame(text))
        return 0;
    line = str_head(line, 200);
    char *regex = str_dup(text), *subject = str_dup(line);
    for (char *tab = regex; (tab = strchr(tab, '\t'));)
        *tab = '\n';
    struct pattern_source source = {regex, data[0] & 1 ? PATTERN_EXTENDED : PATTERN_BASIC,
                                    data[0] & 2, .is_list = true};
    struct error error;
    struct pattern *pattern = patterns_compile(source, 1, &error);
    bool found = pattern && pattern_matches(pattern, line, true);
    if (pattern && strlen(subject) == line.len)
        REQUIRE(found == any_matches(source, subject));
    patterns_release(pattern, 1);
    free(regex);
    free(subject);
    return 0;
}
