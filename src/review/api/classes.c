#include "review/api/classes.h"

/* How many bases are visited for one class, counting each path to one. */
#define MAX_ANCESTORS 256

#define EXCEPTION_ATTRIBUTES " add_note args errno filename name strerror with_traceback "
#define CONTAINER_ATTRIBUTES                                                                    \
    " __contains__ __delitem__ __getitem__ __iter__ __len__ __setitem__ append clear copy "     \
    "count extend fromkeys get index insert items keys move_to_end pop popitem remove reverse " \
    "setdefault sort update values "

/* No fewer than the public attributes of a common base from the standard library; else NULL. */
static const char *standard_attributes(struct str name, bool is_builtin)
{
    static const char *const bare[] = {"object", "ABC", "Generic", "Protocol"};
    static const char *const containers[] = {
        "dict",    "list",           "tuple",    "NamedTuple",      "OrderedDict",
        "Mapping", "MutableMapping", "Sequence", "MutableSequence", "TypedDict",
    };
    for (size_t i = 0; i < COUNT_OF(bare); i++)
        if (str_is(name, bare[i]))
            return "";
    for (size_t i = 0; i < COUNT_OF(containers); i++)
        if (str_is(name, containers[i]))
            return CONTAINER_ATTRIBUTES;
    if (str_is(name, "Enum"))
        return " name value ";
    if (is_builtin && (str_ends(name, STR("Exception")) || str_ends(name, STR("Error")) ||
                       str_ends(name, STR("Warning"))))
        return EXCEPTION_ATTRIBUTES;
    return NULL;
}

static bool has_word(const char *words, struct str word)
{
    for (struct str rest = str_from(words), next; str_next(&rest, ' ', &next);)
        if (str_eq(next, word))
            return true;
    return false;
}

static bool has_public_name(const struct api_target *class)
{
    const struct python_outline *outline = api_file_outline(class->file);
    if (!class->file->module->is_public)
        return false;
    return outline->all_state == PYTHON_ALL_LITERAL
               ? python_outline_lists(outline, class->binding->name)
               : !api_name_is_private(class->binding->name);
}

/* NOLINTNEXTLINE(misc-no-recursion): MAX_ANCESTORS bounds it */
static void add_with_bases(struct api_lineage *lineage, struct api_ancestor heir)
{
    struct api_study *study = heir.file->module->side->study;
    VEC_PUSH(&lineage->ancestors, heir);
    for (size_t i = 0; i < heir.class->base_count; i++) {
        if (lineage->ancestors.len >= MAX_ANCESTORS || !api_spend(study, 16)) {
            study->cut_short = true;
            VEC_PUSH(&lineage->ancestors, (struct api_ancestor){0});
            return;
        }
        struct str name = heir.class->bases[i];
        struct api_target base = api_evaluate(heir.file, name);
        if (base.kind == API_DEFINED && base.binding->kind == PYTHON_CLASS &&
            base.binding != heir.class && base.binding != lineage->ancestors.items[0].class) {
            bool shows_through = heir.shows_through && !has_public_name(&base);
            add_with_bases(lineage,
                           (struct api_ancestor){base.file, base.binding, NULL, shows_through});
        } else {
            const char *known = standard_attributes(api_last_name(name), base.kind <= API_UNKNOWN);
            VEC_PUSH(&lineage->ancestors, (struct api_ancestor){.attributes = known});
        }
    }
}

struct api_lineage api_lineage_of(const struct api_target *class)
{
    struct api_lineage lineage = {0};
    VEC_PUSH(&lineage.ancestors, (struct api_ancestor){class->file, class->binding, NULL, true});
    return lineage;
}

/* Depth first, keeping the last visit to a shared base: Python's order for all but odd graphs. */
void api_lineage_complete(struct api_lineage *lineage)
{
    if (lineage->complete)
        return;
    lineage->complete = true;
    lineage->ancestors.len = 0;
    add_with_bases(lineage, lineage->ancestors.items[0]);
    struct api_ancestor *ancestors = lineage->ancestors.items;
    size_t count = lineage->ancestors.len;
    size_t kept = 1;
    api_spend(ancestors[0].file->module->side->study, count * count / 8);
    for (size_t i = 1; i < count; i++) {
        size_t later = i + 1;
        while (later < count && ancestors[later].class != ancestors[i].class)
            later++;
        if (later == count || !ancestors[i].class)
            ancestors[kept++] = ancestors[i];
    }
    lineage->ancestors.len = kept;
}

struct api_target api_lineage_lookup(struct api_lineage *lineage, struct str name, size_t *owner)
{
    bool open = false;
    for (*owner = 0; *owner < lineage->ancestors.len; ++*owner) {
        const struct api_ancestor *ancestor = &lineage->ancestors.items[*owner];
        if (!ancestor->class) {
            open |= !ancestor->attributes || has_word(ancestor->attributes, name);
            continue;
        }
        struct api_target target = api_lookup_in_class(ancestor->file, ancestor->class, name);
        if (target.kind != API_MISSING)
            return open ? (struct api_target){API_VALUE} : target;
        api_lineage_complete(lineage);
    }
    for (size_t i = 0; i < lineage->ancestors.len && !api_name_is_private(name); i++) {
        struct python_binding *class = lineage->ancestors.items[i].class;
        open |= class && python_scope_find(&class->members, STR("__getattr__")).count;
    }
    return (struct api_target){open ? API_UNKNOWN : API_MISSING};
}

bool api_lineage_may_set(const struct api_lineage *lineage, struct str name)
{
    for (size_t i = 0; i < lineage->ancestors.len; i++) {
        const struct api_file *file = lineage->ancestors.items[i].file;
        const struct python_binding *class = lineage->ancestors.items[i].class;
        if (class && (api_file_mentions(file, class->start, class->end, STR("self"), name) ||
                      api_file_mentions(file, class->start, class->end, STR("cls"), name) ||
                      api_file_mentions(file, class->end, SIZE_MAX, class->name, name) ||
                      api_file_mentions(file, class->end, SIZE_MAX, class->name, STR_NONE)))
            return true;
    }
    return false;
}
