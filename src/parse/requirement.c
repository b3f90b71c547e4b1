#include "parse/requirement.h"

#include "parse/terms.h"
#include "parse/text.h"
#include "parse/wheel_name.h"

/* Far above any honest requirement. A longer one is compared as plain text. */
enum {
    LONGEST_REQUIREMENT = 16 << 10
};

/* How far a text is a requirement. */
enum verdict {
    NO_REQUIREMENT,
    REFUSED, /* but it has the parts of one */
    ACCEPTED,
};

static bool is_name_byte(int c)
{
    return ascii_is_alnum(c) || c == '-' || c == '_' || c == '.';
}

static bool is_version_byte(int c)
{
    return is_name_byte(c) || c == '*' || c == '+' || c == '!';
}

static bool is_url_byte(int c)
{
    return !ascii_is_blank(c);
}

static struct str take_name(struct str *rest)
{
    text_skip_blanks(rest);
    if (!rest->len || !ascii_is_alnum(rest->ptr[0]))
        return STR_NONE;
    struct str after = *rest, name = text_take_while(&after, is_name_byte);
    while (str_eat_end(&name, STR("-")) || str_eat_end(&name, STR(".")))
        continue;
    *rest = str_skip(*rest, name.len);
    return name;
}

bool project_is_valid(struct str name)
{
    struct str rest = name;
    return take_name(&rest).len == name.len && name.len;
}

static bool read_extras(struct str *rest, struct str *extras, struct arena *arena)
{
    if (!text_eat_token(rest, "[") || text_eat_token(rest, "]"))
        return true;
    struct terms names = {0};
    struct str name;
    do {
        name = take_name(rest);
        VEC_PUSH(&names, project_normalise(name, arena));
    } while (name.len && text_eat_token(rest, ","));
    *extras = terms_join_set(&names, ",", arena);
    return name.len && text_eat_token(rest, "]");
}

/* Takes what has the shape of a list of specifiers, whatever their versions are. */
static struct str take_specifiers(struct str *rest)
{
    struct str start = *rest;
    enum relation relation;
    do {
        text_skip_blanks(rest);
        if (!relation_take(rest, &relation))
            break;
        text_skip_space(rest);
        text_take_while(rest, relation == RELATION_ARBITRARY ? is_specifier_byte : is_version_byte);
    } while (text_eat_token(rest, ","));
    return str_head(start, start.len - rest->len);
}

static struct str spell(const struct requirement *parts, struct str name, struct str specifiers,
                        struct arena *arena)
{
    struct str extras = parts->extras, url = parts->url, condition = parts->condition;
    const char *semicolon = !condition.len ? "" : url.len ? " ; " : "; ";
    return arena_printf(arena, "%.*s%s%.*s%s%.*s%s%.*s%s%.*s", STR_ARG(name), extras.len ? "[" : "",
                        STR_ARG(extras), extras.len ? "]" : "", STR_ARG(specifiers),
                        url.len ? " @ " : "", STR_ARG(url), semicolon, STR_ARG(condition));
}

/* What stands between the extras and the marker: a URL, or specifiers. */
static enum verdict read_source(struct str *rest, struct requirement *result, struct arena *arena)
{
    if (text_eat_token(rest, "@")) {
        text_skip_blanks(rest);
        result->url = text_take_while(rest, is_url_byte);
        return result->url.len ? ACCEPTED : NO_REQUIREMENT;
    }
    bool bracketed = text_eat_token(rest, "(");
    struct str list = take_specifiers(rest);
    bool valid = specifiers_parse(list, &result->specifiers, arena);
    /* The text after "===" may hold what is no specifier, which must not be dropped. */
    if ((bracketed && !text_eat_token(rest, ")")) ||
        (!valid && str_find(list, STR("===")) != STR_NOT_FOUND))
        return NO_REQUIREMENT;
    return valid ? ACCEPTED : REFUSED;
}

static enum verdict read_requirement(struct str rest, struct requirement *result,
                                     struct arena *arena)
{
    struct str name = take_name(&rest);
    if (!name.len || !read_extras(&rest, &result->extras, arena))
        return NO_REQUIREMENT;
    enum verdict verdict = read_source(&rest, result, arena);
    bool has_marker = text_eat_token(&rest, ";");
    result->marker = has_marker ? marker_parse(rest, arena) : NULL;
    if (verdict == NO_REQUIREMENT || (has_marker ? !result->marker : rest.len > 0))
        return NO_REQUIREMENT;
    if (result->marker)
        result->condition = marker_canonical(result->marker, arena);
    result->name = project_normalise(name, arena);
    result->text = spell(result, name, specifiers_text(result->specifiers, arena), arena);
    result->canonical =
        spell(result, result->name, specifiers_canonical(result->specifiers, arena), arena);
    return result->marker && !marker_is_defined(result->marker) ? REFUSED : verdict;
}

/* pip does not join the lines of a folded field. */
static struct str unfolded(struct str text, struct arena *arena)
{
    char *copy = arena_alloc(arena, text.len);
    for (size_t i = 0; i < text.len; i++)
        copy[i] = ascii_is_space(text.ptr[i]) ? ' ' : text.ptr[i];
    return (struct str){copy, text.len};
}

bool requirement_parse(struct str text, struct requirement *requirement, struct arena *arena)
{
    text = text_strip(text);
    *requirement = (struct requirement){0};
    if (text.len <= LONGEST_REQUIREMENT && str_find_byte(text, '\0') == STR_NOT_FOUND) {
        enum verdict verdict = read_requirement(text, requirement, arena);
        if (verdict != NO_REQUIREMENT)
            return verdict == ACCEPTED;
        *requirement = (struct requirement){0};
        if (str_find_byte(text, '\n') != STR_NOT_FOUND &&
            read_requirement(unfolded(text, arena), requirement, arena) != NO_REQUIREMENT)
            return false;
    }
    struct str rest = text;
    bool has_url =
        str_find_byte(text, '@') != STR_NOT_FOUND || str_find(text, STR("://")) != STR_NOT_FOUND;
    *requirement = (struct requirement){
        .name = project_normalise(take_name(&rest), arena),
        .url = has_url ? text : STR_NONE,
        .text = text,
        .canonical = text,
    };
    return false;
}
