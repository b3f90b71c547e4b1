/* The signs, anywhere in a module, that it may bind a name in a way that no statement shows. */
#include "python/outline/reader.h"
#include "python/tokenizer.h"

typedef VEC(struct python_mention) mention_list;

static uint32_t hash_of(struct str object, struct str name)
{
    return (uint32_t)((outline_hash(object) * 31 + outline_hash(name)) * 0x9e3779b97f4a7c15 >> 32);
}

static void add(mention_list *mentions, const struct python_file *file, const char *at,
                struct str object, struct str name)
{
    VEC_PUSH(mentions,
             (struct python_mention){(uint32_t)(at - file->text.ptr), hash_of(object, name)});
}

/* Whether the tokens from `token` on, joined, start with `text`. The last token is empty. */
static bool spells(const struct python_token *token, struct str text)
{
    while (text.len && token->text.len && str_eat(&text, token->text))
        token++;
    return !text.len;
}

static bool opens_namespace(const struct python_token *name)
{
    if (python_token_is(name, "locals") || python_token_is(name, "vars"))
        return spells(name + 1, STR("()[")) || spells(name + 1, STR("().update"));
    return python_token_is(name, "globals") && spells(name + 1, STR("()"));
}

/* A rough set of names, by first byte and length. It lets most tokens pass unseen. */
struct name_filter {
    uint32_t lengths[256];
};

static void filter_add(struct name_filter *filter, struct str name)
{
    filter->lengths[(uint8_t)name.ptr[0]] |= 1U << (name.len & 31);
}

static bool filter_may_have(const struct name_filter *filter, const struct python_token *token)
{
    return filter->lengths[(uint8_t)token->lead] >> (token->text.len & 31) & 1;
}

void outline_find_mentions(struct python_outline *outline, const struct python_file *file,
                           struct arena *arena)
{
    mention_list mentions = {0};
    bool uses_modules = false;
    struct name_filter classes = {0};
    filter_add(&classes, STR("self"));
    filter_add(&classes, STR("cls"));
    struct name_filter wanted = classes;
    for (struct str rest = STR("class globals locals modules setattr vars"), word;
         str_next(&rest, ' ', &word);)
        filter_add(&wanted, word);
    const struct python_token *first = file->tokens.items, *last = first + file->tokens.len - 1;
    for (const struct python_token *name = first; name < last; name++) {
        if (__builtin_expect(!filter_may_have(&wanted, name), 1))
            continue;
        if (python_token_is(name, "modules") && name - first >= 2 && name[-1].lead == '.' &&
            name[-2].kind == PYTHON_NAME && str_ends(name[-2].text, STR("sys"))) {
            uses_modules = true;
            outline->is_dynamic |= spells(name + 1, STR("[__name__]"));
        }
        if (python_token_is(name + 1, ".")) {
            if (filter_may_have(&classes, name))
                add(&mentions, file, name->text.ptr, name->text, name[2].text);
        } else if (python_token_is(name + 1, "(")) {
            outline->is_dynamic |= opens_namespace(name);
            if (python_token_is(name, "setattr"))
                add(&mentions, file, name->text.ptr, token_after(name + 1)->text, STR_NONE);
        } else if (python_token_is(name, "class") && name[1].kind == PYTHON_NAME) {
            filter_add(&classes, name[1].text);
            filter_add(&wanted, name[1].text);
        }
    }
    if (uses_modules)
        outline->planting_source = arena_str(arena, file->text);
    outline->mention_count = mentions.len;
    outline->mentions =
        arena_copy_array(arena, mentions.items, mentions.len, sizeof *mentions.items);
    VEC_RELEASE(&mentions);
}

bool python_outline_may_plant(const struct python_outline *outline, struct str name)
{
    struct str rest = outline->planting_source;
    for (size_t at; name.len && (at = str_find(rest, name)) != STR_NOT_FOUND;) {
        const char *word = rest.ptr + at, *end = python_name_end(word, rest.ptr + rest.len);
        if (end == word + name.len && (!at || python_class_of(word[-1]) < CLASS_DIGIT))
            return true;
        rest = str_skip(rest, max_size((size_t)(end - rest.ptr), at + name.len));
    }
    return false;
}

bool python_outline_mentions(const struct python_outline *outline, size_t start, size_t end,
                             struct str object, struct str name)
{
    uint32_t hash = hash_of(object, name);
    for (size_t i = 0; i < outline->mention_count && outline->mentions[i].at < end; i++)
        if (outline->mentions[i].hash == hash && outline->mentions[i].at >= start)
            return true;
    return false;
}
