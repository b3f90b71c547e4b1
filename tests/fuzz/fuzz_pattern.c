/* A pattern's shortcut never changes what regexec finds. Input: flags, a pattern, LF, a line. */
#include "fuzz.h"
#include "lookup/pattern.h"

enum {
    LONGEST_PATTERN = 12
};

/* Back-references and large counts are where the C library itself takes long. */
static bool is_tame(struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!text.ptr[i] || (ascii_is_digit(text.ptr[i]) && text.ptr[i] != '0'))
            return false;
    return text.len <= LONGEST_PATTERN;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str text, line;
    str_cut(str_skip((struct str){(const char *)data, size}, 1), '\n', &text, &line);
    if (!size || !is_tame(text))
        return 0;
    line = str_head(line, 200);
    char *regex = str_dup(text), *subject = str_dup(line);
    struct pattern_source source = {regex, data[0] & 1 ? PATTERN_EXTENDED : PATTERN_BASIC,
                                    data[0] & 2};
    struct error error;
    struct pattern *pattern = patterns_compile(source, 1, &error);
    bool found = pattern && pattern_matches(pattern, line, true);
    if (pattern && pattern->is_compiled && strlen(subject) == line.len)
        REQUIRE(found == (regexec(&pattern->regex, subject, 0, NULL, 0) == 0));
    patterns_release(pattern, 1);
    free(regex);
    free(subject);
    return 0;
}
