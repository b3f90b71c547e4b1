#include "parse/requirement.h"

#include "parse/terms.h"
#include "parse/text.h"
#include "parse/version.h"
#include "parse/wheel_name.h"

/* Far above any honest requirement. A longer one is compared as plain text. */
enum {
    LONGEST_REQUIREMENT = 16 << 10
};

/* A part of a requirement, as a reader is shown it and as it is compared. */
struct spelling {
    struct str text, canonical;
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
    return c != ' ' && c != '\t';
}

static struct str take_name(struct str *rest)
{
    text_skip_space(rest);
    bool starts_name = rest->len && ascii_is_alnum(rest->ptr[0]);
    return starts_name ? text_take_while(rest, is_name_byte) : STR_NONE;
}

static bool read_extras(struct str *rest, struct str *extras, struct arena *arena)
{
    if (!text_eat_token(rest, "["))
        return true;
    struct terms names = {0};
    for (struct str name; (name = take_name(rest)).len;) {
        VEC_PUSH(&names, project_normalise(name, arena));
        if (!text_eat_token(rest, ","))
            break;
    }
    struct str list = terms_join_set(&names, ",", arena);
    if (list.len)
        *extras = arena_printf(arena, "[%.*s]", STR_ARG(list));
    return text_eat_token(rest, "]");
}

static const char *take_operator(struct str *rest)
{
    /* Each stands before those that begin it. */
    static const char *const operators[] = {"===", "==", "~=", "!=", "<=", ">=", "<", ">"};
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (text_eat_token(rest, operators[i]))
            return operators[i];
    return NULL;
}

static struct str canonical_specifier(const char *relation, struct str text, struct arena *arena)
{
    struct buf out = {0};
    struct version version;
    struct str stem = text;
    bool is_prefix = str_eat_end(&stem, STR(".*"));
    buf_puts(&out, relation);
    if (strcmp(relation, "===") != 0 && version_parse(stem, &version)) {
        /* ~=1.0 and ==1.0.* allow more than ~=1.0.0 and ==1.0.0.* do. */
        version_add_canonical(&out, &version, is_prefix || relation[0] == '~');
        buf_puts(&out, is_prefix ? ".*" : "");
    } else {
        buf_add(&out, text);
    }
    struct str result = arena_str(arena, buf_str(&out));
    buf_release(&out);
    return result;
}

static bool read_specifiers(struct str *rest, struct spelling *set, struct arena *arena)
{
    struct terms written = {0}, canonical = {0};
    bool bracketed = text_eat_token(rest, "("), valid = true;
    for (const char *relation; (relation = take_operator(rest));) {
        text_skip_space(rest);
        struct str version = text_take_while(rest, is_version_byte);
        valid &= version.len && ascii_is_alnum(version.ptr[0]);
        VEC_PUSH(&written, arena_printf(arena, "%s%.*s", relation, STR_ARG(version)));
        VEC_PUSH(&canonical, canonical_specifier(relation, version, arena));
        if (!text_eat_token(rest, ","))
            break;
    }
    set->text = terms_join(&written, ",", arena);
    set->canonical = terms_join_set(&canonical, ",", arena);
    return valid && (!bracketed || text_eat_token(rest, ")"));
}

/* What stands between the extras and the marker: a URL, or specifiers. */
static bool read_source(struct str *rest, struct str *url, struct spelling *source,
                        struct arena *arena)
{
    if (!text_eat_token(rest, "@"))
        return read_specifiers(rest, source, arena);
    text_skip_space(rest);
    *url = text_take_while(rest, is_url_byte);
    bool more_follows = str_trim(*rest).len;
    source->text = arena_printf(arena, " @ %.*s%s", STR_ARG(*url), more_follows ? " " : "");
    source->canonical = source->text;
    return url->len;
}

static struct str spell(struct str name, struct str extras, struct str source, struct str marker,
                        struct arena *arena)
{
    return arena_printf(arena, "%.*s%.*s%.*s%s%.*s", STR_ARG(name), STR_ARG(extras),
                        STR_ARG(source), marker.len ? "; " : "", STR_ARG(marker));
}

static bool read_requirement(struct str rest, struct requirement *result, struct arena *arena)
{
    struct str name = take_name(&rest), extras = STR_NONE;
    struct spelling source;
    if (!name.len || !read_extras(&rest, &extras, arena) ||
        !read_source(&rest, &result->url, &source, arena))
        return false;
    if (text_eat_token(&rest, ";") ? !marker_parse(rest, &result->marker, arena) : rest.len > 0)
        return false;
    result->name = project_normalise(name, arena);
    result->text = spell(name, extras, source.text, result->marker.canonical, arena);
    result->canonical =
        spell(result->name, extras, source.canonical, result->marker.canonical, arena);
    return true;
}

/* A nested marker is spelt anew at each level, so only the results go into `arena`. */
static bool read_sparingly(struct str text, struct requirement *result, struct arena *arena)
{
    struct arena drafts = {0};
    bool valid = read_requirement(text, result, &drafts);
    struct str *kept[] = {&result->name, &result->marker.canonical, &result->text,
                          &result->canonical};
    for (size_t i = 0; valid && i < COUNT_OF(kept); i++)
        *kept[i] = arena_str(arena, *kept[i]);
    arena_release(&drafts);
    return valid;
}

static bool is_worth_parsing(struct str text)
{
    return text.len <= LONGEST_REQUIREMENT && str_find_byte(text, '\0') == STR_NOT_FOUND;
}

bool requirement_parse(struct str text, struct requirement *requirement, struct arena *arena)
{
    text = text_strip(text);
    *requirement = (struct requirement){0};
    if (is_worth_parsing(text) && read_sparingly(text, requirement, arena))
        return true;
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

struct str specifiers_canonical(struct str text, struct arena *arena)
{
    struct str rest = text;
    struct spelling set;
    if (is_worth_parsing(text) && read_specifiers(&rest, &set, arena) && !str_trim(rest).len)
        return set.canonical;
    return str_trim(text);
}
