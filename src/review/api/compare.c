/* Comparing the public modules of the two sides. */
#include "review/api/comparison.h"

/* One module on both sides. */
struct module_pair {
    struct api_module *old, *new;
    struct api_exports old_exports, new_exports;
};

/* Modules have findings of their own, and a plain value counts only if __all__ says so. */
static bool is_api(const struct api_export *export, const struct api_target *target)
{
    if (!export || str_is(export->name, "__doc__")) /* which every module has */
        return false;
    return target->kind == API_DEFINED || (export->listed && target->kind != API_MODULE);
}

/* Whether a stub has dropped a name of which the code leaves it open whether it is still there. */
static bool left_the_stub(const struct module_pair *modules, const struct api_entry *entry)
{
    struct api_file *old = &modules->old->files[API_STUB];
    struct api_file *new = &modules->new->files[API_STUB];
    if (entry->new.kind != API_UNKNOWN || !old->member || !new->member)
        return false;
    return api_evaluate(old, entry->name).kind >= API_VALUE &&
           api_evaluate(new, entry->name).kind == API_MISSING;
}

static void compare_export(struct api_comparison *comparison, const struct module_pair *modules,
                           struct api_entry *entry, const struct api_export *old,
                           const struct api_export *new)
{
    bool was_api = is_api(old, &entry->old);
    if (was_api && entry->new.kind == API_MISSING) {
        if (!api_module_is_dynamic(modules->new))
            api_add_one_sided(comparison, FINDING_API_REMOVED, entry);
    } else if (was_api && !new && old->listed && modules->new_exports.by_list) {
        struct api_signature_change change = {STR("no longer in __all__"), .harm = API_WITHDRAWN,
                                              .phrases = STR("__all__ no longer lists")};
        api_add_finding(comparison, FINDING_API_CHANGED, entry, change);
    } else if (was_api && left_the_stub(modules, entry)) {
        struct api_signature_change change = {STR("no longer in the stub"), .harm = API_WITHDRAWN,
                                              .phrases = STR("the stub no longer has")};
        api_add_finding(comparison, FINDING_API_CHANGED, entry, change);
    } else if (was_api && entry->old.kind == API_DEFINED && entry->new.kind == API_DEFINED) {
        entry->moved = !str_eq(entry->old.binding->name, entry->new.binding->name);
        api_compare_definitions(comparison, entry, 0);
    } else if (!was_api && is_api(new, &entry->new) &&
               (entry->old.kind == API_MISSING || (new->listed && modules->old_exports.by_list))) {
        api_add_one_sided(comparison, FINDING_API_ADDED, entry);
    }
}

/* Whether a file of the module, or one that it passes on, may differ in its outline. */
static bool is_file_touched(const struct api_comparison *comparison, const struct api_file *old,
                            const struct api_file *new)
{
    if (!old->member || !new->member)
        return old->member != new->member;
    const struct pair *pair = review_pair_of(comparison->study->review, new->member);
    const struct api_pair *known = &comparison->study->pairs[pair->index];
    return pair->old != old->member || !known->same_outline ||
           (comparison->private_changed &&
            api_pair_of(comparison->study, new->member)->imports_private);
}

static bool is_touched(const struct api_comparison *comparison, const struct api_module *old,
                       const struct api_module *new)
{
    return is_file_touched(comparison, &old->files[API_CODE], &new->files[API_CODE]) ||
           is_file_touched(comparison, &old->files[API_STUB], &new->files[API_STUB]);
}

/* Whether both sides import a name from a module that is the same, which then need not be read. */
static bool comes_from_untouched(const struct api_comparison *comparison,
                                 const struct module_pair *modules, struct str name)
{
    const struct api_module *old = api_origin_of(modules->old, name);
    const struct api_module *new = old ? api_origin_of(modules->new, name) : NULL;
    return (new != NULL) && str_eq(old->name, new->name) && !is_touched(comparison, old, new);
}

static bool is_alias(const struct api_entry *entry)
{
    return entry->new.kind == API_DEFINED && !str_eq(entry->new.binding->name, entry->name);
}

/* Compares the names that are aliases, or those that are not. Says whether it left any. */
static bool compare_exports(struct api_comparison *comparison, const struct module_pair *modules,
                            bool aliases)
{
    const struct api_exports *before = &modules->old_exports;
    const struct api_exports *after = &modules->new_exports;
    bool left_some = false;
    for (size_t i = 0, j = 0; i < before->names.len || j < after->names.len;) {
        int order = i == before->names.len ? 1
                    : j == after->names.len
                        ? -1
                        : str_cmp(before->names.items[i].name, after->names.items[j].name);
        struct api_entry entry = {modules->new->name, .depth = modules->new->depth + 1};
        entry.name = order <= 0 ? before->names.items[i].name : after->names.items[j].name;
        const struct api_export *old = order <= 0 ? &before->names.items[i++] : NULL;
        const struct api_export *new = order >= 0 ? &after->names.items[j++] : NULL;
        if (order == 0 && comes_from_untouched(comparison, modules, entry.name))
            continue;
        entry.old = api_lookup(modules->old, entry.name);
        entry.new = api_lookup(modules->new, entry.name);
        if (is_alias(&entry) == aliases)
            compare_export(comparison, modules, &entry, old, new);
        else
            left_some = true;
    }
    return left_some;
}

static bool is_readable(const struct api_module *module)
{
    for (size_t i = 0; i < COUNT_OF(module->files); i++)
        if (module->files[i].member && !api_file_outline(&module->files[i]))
            return false;
    return true;
}

static void compare_modules(struct api_comparison *comparison, struct api_module *old,
                            struct api_module *new)
{
    if (!is_touched(comparison, old, new) || !is_readable(old) || !is_readable(new))
        return;
    struct module_pair modules = {old, new, api_exports_of(old), api_exports_of(new)};
    /* A definition's own name comes first, so that a change is reported under that. */
    if (compare_exports(comparison, &modules, false))
        compare_exports(comparison, &modules, true);
    VEC_RELEASE(&modules.old_exports.names);
    VEC_RELEASE(&modules.new_exports.names);
}

/* Whether `module` is, or lies in, a real package. Other projects may share a bare namespace. */
static bool is_owned(const struct api_module *module)
{
    while (module && api_module_is_namespace(module))
        module = module->parent;
    return module != NULL;
}

/* Whether the other side's parent package may put a module of this name in sys.modules. */
static bool may_be_planted(const struct api_module *module, const struct api_module *parent)
{
    const struct api_file *code = parent ? &parent->files[API_CODE] : NULL;
    return code && code->member && api_file_may_plant(code, api_last_name(module->name));
}

/* Reports a module that `other` lacks, unless its package is reported. */
static void add_module(struct api_comparison *comparison, enum finding_id id,
                       const struct api_module *module, const struct api_side *other)
{
    struct api_module *parent =
        module->parent ? api_module_find(other, module->parent->name) : NULL;
    if (!is_owned(module) || (!parent && is_owned(module->parent)) ||
        (id == FINDING_API_REMOVED && may_be_planted(module, parent)))
        return;
    /* `from package import module` works for a module that the package imports by that name. */
    enum api_target_kind namesake =
        parent ? api_lookup(parent, api_last_name(module->name)).kind : API_MISSING;
    if (namesake == API_MODULE)
        return;
    struct api_entry entry = {.name = module->name, .depth = module->depth};
    struct str remark = namesake >= API_VALUE ? STR("the module, not the name") : STR_NONE;
    api_add_finding(comparison, id, &entry, (struct api_signature_change){remark});
}

void api_compare(struct api_side *old, struct api_side *new, bool private_changed)
{
    struct api_comparison comparison = {new->study, private_changed};
    for (size_t i = 0; i < old->modules.len; i++) {
        struct api_module *module = old->modules.items[i];
        struct api_module *successor = api_module_find(new, module->name);
        if (module->is_public && successor)
            compare_modules(&comparison, module, successor);
        else if (module->is_public)
            add_module(&comparison, FINDING_API_REMOVED, module, new);
    }
    for (size_t i = 0; i < new->modules.len; i++) {
        const struct api_module *module = new->modules.items[i];
        if (module->is_public && !api_module_find(old, module->name))
            add_module(&comparison, FINDING_API_ADDED, module, old);
    }

    api_comparison_finish(&comparison);
}
