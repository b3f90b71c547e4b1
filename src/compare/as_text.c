#include "compare/as_text.h"

static bool has_source_name(struct str path)
{
    static const char *const suffixes[] = {"py",  "pyi", "pyw", "pth", "sh",  "bash", "zsh", "js",
                                           "mjs", "cjs", "pl",  "rb",  "lua", "ps1",  "bat", "cmd"};
    size_t dot = str_rfind_byte(path, '.');
    for (size_t i = 0; dot != STR_NOT_FOUND && i < COUNT_OF(suffixes); i++)
        if (str_eq_nocase(str_skip(path, dot + 1), str_from(suffixes[i])))
            return true;
    return false;
}

/* The files that installers read stand directly in .dist-info. */
static bool is_metadata(const struct member *member)
{
    return member->in_dist_info && str_find_byte(str_dirname(member->path), '/') == STR_NOT_FOUND;
}

static bool reads_as_text(const struct member *member, const struct content *content)
{
    return content->state == CONTENT_WHOLE &&
           (!content->binary || str_starts(content->bytes, STR("#!")) || is_metadata(member) ||
            has_source_name(member->path));
}

void as_text_view(struct pair *pair, const struct lines_options *options, struct arena *arena)
{
    if (!reads_as_text(pair->new, &pair->new_content))
        return;
    struct str old =
        reads_as_text(pair->old, &pair->old_content) ? pair->old_content.bytes : STR_NONE;
    struct member_change *change = pair->change;
    struct lines_result result;
    const char *refusal = lines_compare(old, pair->new_content.bytes, options, arena, &result);
    if (refusal) {
        change->note = arena_printf(arena, "not shown as text: %s", refusal);
        return;
    }
    change->has_view = true;
    change->view = result.hunks;
    change->view_label = STR("as text");
}
