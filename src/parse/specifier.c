#include "parse/specifier.h"

#include "parse/terms.h"
#include "parse/text.h"
#include "parse/version.h"

const char *relation_spelling(enum relation relation)
{
    static const char *const spellings[] = {
        "===", "~=", "==", "!=", "<=", ">=", "<", ">", "in", "not in"};
    return spellings[relation];
}

bool relation_take(struct str *rest, enum relation *relation)
{
    for (*relation = 0; *relation < RELATION_IN; ++*relation)
        if (str_eat(rest, str_from(relation_spelling(*relation))))
            return true;
    return false;
}

bool specifier_of(enum relation relation, struct str text, struct specifier *specifier)
{
    *specifier = (struct specifier){relation, text = text_strip(text)};
    if (relation == RELATION_ARBITRARY) {
        text_take_while(&text, is_specifier_byte);
        return !text.len;
    }
    specifier->is_prefix = str_eat_end(&specifier->version, STR(".*"));
    struct version version;
    if (relation >= RELATION_IN || !version_parse(specifier->version, &version))
        return false;
    if (relation == RELATION_EQUAL || relation == RELATION_NOT_EQUAL)
        return !specifier->is_prefix ||
               version.release.ptr + version.release.len == text.ptr + specifier->version.len;
    return !specifier->is_prefix && !version.local.len &&
           (relation != RELATION_COMPATIBLE ||
            str_find_byte(version.release, '.') != STR_NOT_FOUND);
}

bool specifiers_parse(struct str text, struct specifiers *set, struct arena *arena)
{
    VEC(struct specifier) found = {0};
    bool valid = true;
    for (struct str item; str_next(&text, ',', &item);) {
        struct specifier specifier;
        item = text_strip(item);
        if (!relation_take(&item, &specifier.relation)) {
            valid &= !item.len;
            continue;
        }
        valid &= specifier_of(specifier.relation, item, &specifier);
        VEC_PUSH(&found, specifier);
    }
    *set = (struct specifiers){arena_copy_array(arena, found.items, found.len, sizeof *found.items),
                               found.len};
    VEC_RELEASE(&found);
    return valid;
}

static struct terms spell_each(struct specifiers set, bool canonically, struct arena *arena)
{
    struct terms terms = {0};
    struct buf out = {0};
    for (const struct specifier *item = set.items; terms.len < set.len; item++, out.len = 0) {
        struct version version;
        buf_puts(&out, relation_spelling(item->relation));
        /* ~=1.0 and ==1.0.* allow more than ~=1.0.0 and ==1.0.0.* do. */
        if (canonically && item->relation != RELATION_ARBITRARY &&
            version_parse(item->version, &version))
            version_add_canonical(&out, &version,
                                  item->is_prefix || item->relation == RELATION_COMPATIBLE);
        else
            buf_add(&out, item->version);
        buf_puts(&out, item->is_prefix ? ".*" : "");
        VEC_PUSH(&terms, arena_str(arena, buf_str(&out)));
    }
    buf_release(&out);
    return terms;
}

struct str specifiers_text(struct specifiers set, struct arena *arena)
{
    struct terms terms = spell_each(set, false, arena);
    return terms_join(&terms, ",", arena);
}

struct str specifiers_canonical(struct specifiers set, struct arena *arena)
{
    struct terms terms = spell_each(set, true, arena);
    return terms_join_set(&terms, ",", arena);
}
