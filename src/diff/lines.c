#include "diff/lines.h"

#include "base/utf8.h"
#include "diff/xdiff.h"

/* The most that xdiff takes. */
static const uint64_t LARGEST_TEXT = 1023 << 20;

size_t count_lines(struct str text)
{
    return str_count(text, '\n') + (text.len && text.ptr[text.len - 1] != '\n');
}

/* The next line with its '\n'. */
static struct str take_line(struct str *rest)
{
    size_t end = str_find_byte(*rest, '\n');
    struct str line = end == STR_NOT_FOUND ? *rest : str_head(*rest, end + 1);
    *rest = str_skip(*rest, line.len);
    return line;
}

/* With one side empty there is nothing to search for. */
static void script_whole_text(struct edit_script *script, struct str old, struct str new,
                              uint32_t old_lines, uint32_t new_lines)
{
    VEC_PUSH(&script->hunks, (struct hunk){old_lines > 0, old_lines, new_lines > 0, new_lines});
    while (old.len)
        edit_script_add_line(script, '-', take_line(&old));
    while (new.len)
        edit_script_add_line(script, '+', take_line(&new));
}

static bool starts_like_name(struct str line)
{
    return line.len && (ascii_is_alpha(line.ptr[0]) || line.ptr[0] == '_' || line.ptr[0] == '$');
}

/* It is cut, then trimmed, then ended before any broken character. */
struct str line_as_function(struct str line)
{
    enum {
        LONGEST = 80
    };
    if (!starts_like_name(line))
        return STR_NONE;
    line = str_head(line, LONGEST);
    while (line.len && str_find_byte(STR(" \t\r\n"), line.ptr[line.len - 1]) != STR_NOT_FOUND)
        line.len--;
    return utf8_valid_head(line);
}

/* libgit2 cuts the name otherwise than git. */
static void name_functions(struct hunks hunks, struct str old, struct arena *arena)
{
    struct str function = STR_NONE;
    uint32_t number = 1;
    for (struct hunk *hunk = hunks.items; hunk < hunks.items + hunks.len; hunk++) {
        for (; number < hunk_walk(hunk).number[OLD] && old.len; number++) {
            struct str line = take_line(&old);
            function = starts_like_name(line) ? line : function;
        }
        if (function.len)
            hunk->function = arena_str(arena, line_as_function(function));
    }
}

static struct hunks keep_hunks(const struct edit_script *script, struct arena *arena)
{
    size_t count = script->lines.len, bytes = 0;
    struct line *lines = arena_copy_array(arena, script->lines.items, count, sizeof *lines);
    for (size_t i = 0; i < count; i++)
        bytes += lines[i].len;
    char *text = arena_alloc(arena, bytes);
    for (size_t i = 0; i < count; text += lines[i++].len)
        lines[i].ptr = memcpy(text, lines[i].ptr, lines[i].len);

    struct hunks hunks = {.len = script->hunks.len};
    hunks.items = arena_copy_array(arena, script->hunks.items, hunks.len, sizeof *hunks.items);
    for (size_t i = 0; i < hunks.len; lines += hunks.items[i++].line_count)
        hunks.items[i].lines = lines;
    return hunks;
}

static bool same_but_for_space(struct str a, struct str b)
{
    for (;; a = str_skip(a, 1), b = str_skip(b, 1)) {
        while (a.len && ascii_is_space(a.ptr[0]))
            a = str_skip(a, 1);
        while (b.len && ascii_is_space(b.ptr[0]))
            b = str_skip(b, 1);
        if (!a.len || !b.len || a.ptr[0] != b.ptr[0])
            return !a.len && !b.len;
    }
}

/* Whether two lines that the script takes for the same are not. */
static bool hides_white_space(const struct edit_script *script, struct str old, struct str new)
{
    const struct line *line = script->lines.items;
    uint32_t number = 1;
    for (size_t i = 0; i < script->hunks.len; i++) {
        const struct hunk *hunk = &script->hunks.items[i];
        for (; number < hunk->old_start + !hunk->old_count; number++)
            if (!str_eq(take_line(&old), take_line(&new)))
                return true;
        for (const struct line *end = line + hunk->line_count; line < end; line++) {
            struct str before = line->origin != '+' ? take_line(&old) : STR_NONE;
            struct str after = line->origin != '-' ? take_line(&new) : STR_NONE;
            if (line->origin == ' ' && !str_eq(before, after))
                return true;
        }
        number += hunk->old_count;
    }
    return !str_eq(old, new);
}

static const char *make_script(struct str old, struct str new, const struct lines_options *options,
                               bool lines_wanted, struct edit_script *script,
                               struct lines_result *result)
{
    size_t old_lines = count_lines(old), new_lines = count_lines(new);
    if (max_size(old_lines, new_lines) > options->limits.text_lines)
        return "more lines than whl.maxTextLines";
    if (!old.len || !new.len) {
        result->deleted = old_lines;
        result->added = new_lines;
        result->bytes = old.len + new.len + (old_lines + new_lines) * sizeof(struct line);
        if (lines_wanted)
            script_whole_text(script, old, new, (uint32_t)old_lines, (uint32_t)new_lines);
        return NULL;
    }
    const char *refusal = effort_check(old, new, old_lines + new_lines, options);
    if (refusal)
        return refusal;

    bool done = xdiff_compare(old, new, old_lines + new_lines, options, script);
    for (size_t i = 0; i < script->lines.len; i++) {
        result->added += script->lines.items[i].origin == '+';
        result->deleted += script->lines.items[i].origin == '-';
        result->bytes += script->lines.items[i].len + 1 + sizeof(struct line);
    }
    result->hides_white_space =
        done && options->ignore_whitespace && hides_white_space(script, old, new);
    bool adds_up = old_lines + result->added == new_lines + result->deleted;
    bool explained =
        script->hunks.len || (options->ignore_whitespace && same_but_for_space(old, new));
    return done && adds_up && explained ? NULL
                                        : "the comparison failed, probably for lack of memory";
}

const char *lines_compare(struct str old, struct str new, const struct lines_options *options,
                          struct arena *arena, struct lines_result *result)
{
    *result = (struct lines_result){0};
    if (str_eq(old, new))
        return NULL;
    if (max_size(old.len, new.len) > options->limits.text_bytes ||
        max_size(old.len, new.len) > LARGEST_TEXT)
        return "larger than whl.maxTextBytes";

    struct edit_script script = {0};
    const char *refusal = make_script(old, new, options, arena != NULL, &script, result);
    if (refusal) {
        *result = (struct lines_result){0};
    } else if (arena && script.hunks.len) {
        result->hunks = keep_hunks(&script, arena);
        name_functions(result->hunks, old, arena);
    }
    VEC_RELEASE(&script.hunks);
    VEC_RELEASE(&script.lines);
    return refusal;
}
