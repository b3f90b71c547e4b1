/* Comparing two versions of a class or a function. */
#include "review/api/classes.h"
#include "review/api/comparison.h"

#define MAX_CLASS_DEPTH 16

static bool is_constructor(struct str name)
{
    return str_is(name, "__init__") || str_is(name, "__new__");
}

/* Of the special methods, those count without which some use of an object is an error. */
static bool is_public_method(struct str name)
{
    static const char *const special[] = {
        "__call__",    "__enter__",   "__aenter__", "__await__", "__iter__",
        "__aiter__",   "__next__",    "__anext__",  "__len__",   "__contains__",
        "__getitem__", "__setitem__", "__delitem__"};
    if (!str_starts(name, STR("__")))
        return !api_name_is_private(name);
    for (size_t i = 0; i < COUNT_OF(special); i++)
        if (str_is(name, special[i]))
            return true;
    return is_constructor(name);
}

struct names {
    VEC(struct str) list;
};

static void add_method_names(struct api_study *study, struct names *names,
                             const struct api_lineage *lineage)
{
    for (size_t i = 0; i < lineage->ancestors.len; i++) {
        const struct api_ancestor *ancestor = &lineage->ancestors.items[i];
        if (!ancestor->shows_through || !api_spend(study, 4ULL * ancestor->class->members.count))
            continue;
        const struct python_scope *members = &ancestor->class->members;
        for (size_t j = 0; j < members->count; j++)
            if (is_public_method(members->bindings[j].name) &&
                !(members->bindings[j].flags & PYTHON_NOT_AT_IMPORT))
                VEC_PUSH(&names->list, members->bindings[j].name);
    }
}

/* Whether a change in a base could show as one of the class, as far as its own file can tell. */
static bool may_have_hidden_base(const struct api_comparison *comparison,
                                 const struct api_target *class)
{
    struct python_outline *outline = api_file_outline(class->file);
    const struct pair *pair = review_pair_of(comparison->study->review, class->file->member);
    bool from_private =
        !class->file->module->is_public ||
        (comparison->private_changed && comparison->study->pairs[pair->index].imports_private);
    for (size_t i = 0; i < class->binding->base_count; i++) {
        struct str base = class->binding->bases[i];
        if (from_private || api_name_is_private(base) || str_find(base, STR("._")) != STR_NOT_FOUND)
            return true;
        struct python_scope local = python_scope_find(&outline->scope, base);
        if (local.count && local.bindings->kind == PYTHON_CLASS &&
            outline->all_state == PYTHON_ALL_LITERAL && !python_outline_lists(outline, base))
            return true;
    }
    return false;
}

/* Whether the side that lacks an attribute has a class decorator that could stand in for it. */
static bool may_be_generated(const struct api_entry *entry, const struct api_lineage *old,
                             const struct api_lineage *new)
{
    bool was_decorated = PYTHON_DECORATED & old->ancestors.items[0].class->flags;
    bool is_decorated = PYTHON_DECORATED & new->ancestors.items[0].class->flags;
    return was_decorated != is_decorated && is_decorated == (entry->new.kind == API_MISSING);
}

/* NOLINTBEGIN(misc-no-recursion): MAX_CLASS_DEPTH bounds it */
static void compare_attribute(struct api_comparison *comparison, struct api_entry *entry,
                              struct api_lineage *old, struct api_lineage *new, unsigned nesting)
{
    size_t old_owner;
    size_t new_owner;
    entry->old = api_lineage_lookup(old, entry->name, &old_owner);
    entry->new = api_lineage_lookup(new, entry->name, &new_owner);
    entry->moved = old_owner != new_owner;
    if (entry->old.kind == API_DEFINED && entry->new.kind == API_DEFINED)
        api_compare_definitions(comparison, entry, nesting + 1);
    else if (is_constructor(entry->name) || may_be_generated(entry, old, new))
        return;
    else if (entry->old.kind == API_DEFINED && entry->new.kind == API_MISSING &&
             !api_lineage_may_set(new, entry->name))
        api_add_one_sided(comparison, FINDING_API_REMOVED, entry);
    else if (entry->new.kind == API_DEFINED && entry->old.kind == API_MISSING &&
             !((PYTHON_PROPERTY & entry->new.binding->flags) &&
               api_lineage_may_set(old, entry->name)))
        api_add_one_sided(comparison, FINDING_API_ADDED, entry);
}

static void compare_classes(struct api_comparison *comparison, const struct api_entry *class,
                            unsigned nesting)
{
    bool with_bases = may_have_hidden_base(comparison, &class->old) ||
                      may_have_hidden_base(comparison, &class->new);
    if ((!with_bases && python_binding_equal(class->old.binding, class->new.binding)) ||
        !api_spend(comparison->study, (class->owner.len + class->name.len) / 4))
        return;
    struct api_lineage old = api_lineage_of(&class->old);
    struct api_lineage new = api_lineage_of(&class->new);
    if (with_bases) {
        api_lineage_complete(&old);
        api_lineage_complete(&new);
    }
    struct names names = {0};
    add_method_names(comparison->study, &names, &old);
    add_method_names(comparison->study, &names, &new);
    VEC_SORT(&names.list, str_cmp_indirect);

    struct api_entry entry = {.depth = class->depth + 1, .is_method = true};
    entry.owner = arena_printf(&comparison->study->review->scratch, "%.*s.%.*s",
                               STR_ARG(class->owner), STR_ARG(class->name));
    for (size_t i = 0; i < names.list.len && comparison->study->steps_left; i++) {
        if (str_eq(names.list.items[i], entry.name))
            continue;
        entry.name = names.list.items[i];
        compare_attribute(comparison, &entry, &old, &new, nesting);
    }
    VEC_RELEASE(&names.list);
    VEC_RELEASE(&old.ancestors);
    VEC_RELEASE(&new.ancestors);
}

void api_compare_definitions(struct api_comparison *comparison, const struct api_entry *entry,
                             unsigned nesting)
{
    const struct python_binding *old = entry->old.binding;
    const struct python_binding *new = entry->new.binding;
    if (old->kind != new->kind)
        return;
    if (old->kind == PYTHON_CLASS) {
        comparison->study->cut_short |= nesting == MAX_CLASS_DEPTH;
        if (nesting < MAX_CLASS_DEPTH && api_is_first_visit(comparison, old, new, STR_NONE) &&
            api_spend(comparison->study, (new->end - new->start) / 64))
            compare_classes(comparison, entry, nesting);
        return;
    }
    bool single = entry->old.variants.count == 1 && entry->new.variants.count == 1;
    if (!api_spend(comparison->study, new->parameter_count) ||
        (single && python_binding_equal(old, new)))
        return;
    struct api_signature_change change =
        api_compare_signatures(&entry->old, &entry->new, entry->is_method, entry->moved);
    if (change.summary.len && api_is_first_visit(comparison, old, new, STR_NONE))
        api_add_finding(comparison, FINDING_API_CHANGED, entry, change);
}
/* NOLINTEND(misc-no-recursion) */
