#include "review/api/compare.h"

#include "review/api/classes.h"
#include "review/api/signature.h"

#define MAX_CLASS_DEPTH 16

struct ranked_finding {
    struct finding finding;
    bool harmless;
    unsigned depth;
};

struct comparison {
    struct api_side *old, *new;
    struct api_study *study;
    bool private_changed;
    VEC(struct ranked_finding) findings;
    struct map seen; /* a definition may have many names, and is reported under the first */
    struct buf key;
};

/* A dotted name, and what it stands for on each side. */
struct entry {
    struct str owner, name;
    unsigned depth;
    struct api_target old, new;
    bool is_method;
    bool moved;
};

static struct arena *scratch(const struct comparison *comparison)
{
    return &comparison->study->review->scratch;
}

static bool is_defined_as(const struct api_target *target, enum python_binding_kind kind)
{
    return target->kind == API_DEFINED && target->binding->kind == kind;
}

static bool is_first_visit(struct comparison *comparison, const struct python_binding *old,
                           const struct python_binding *new, struct str name)
{
    const void *both[] = {old, new};
    comparison->key.len = 0;
    buf_add(&comparison->key, (struct str){(const char *)both, sizeof both});
    buf_add(&comparison->key, name);
    if (map_get(&comparison->seen, buf_str(&comparison->key)))
        return false;
    map_put(&comparison->seen, arena_str(scratch(comparison), buf_str(&comparison->key)), 0);
    return true;
}

static struct line_span span_of(const struct api_target *target)
{
    return (struct line_span){target->binding->first_line, target->binding->last_line};
}

/* Ties a finding to the definitions behind it, as far as they are in one member. */
static void locate(const struct comparison *comparison, struct finding *finding,
                   const struct entry *entry)
{
    const struct pair *pair = NULL;
    if (entry->new.kind == API_DEFINED) {
        pair = review_pair_of(comparison->study->review, entry->new.file->member);
        finding->new_lines = span_of(&entry->new);
    }
    if (entry->old.kind == API_DEFINED &&
        api_file_source(entry->old.file) == entry->old.file->member &&
        (!pair || pair->old == entry->old.file->member)) {
        pair = review_pair_of(comparison->study->review, entry->old.file->member);
        finding->old_lines = span_of(&entry->old);
    }
    if (pair && pair->change)
        finding->member = pair_member(pair)->path;
    else
        finding->old_lines = finding->new_lines = (struct line_span){0};
}

static void add_finding(struct comparison *comparison, enum finding_id id,
                        const struct entry *entry, struct api_signature_change change)
{
    /* The name of a class is repeated for each of its methods. */
    if (!api_spend(comparison->study, (entry->owner.len + entry->name.len) / 4))
        return;
    const struct api_target *target = id == FINDING_API_REMOVED ? &entry->old : &entry->new;
    bool is_call =
        is_defined_as(target, PYTHON_FUNCTION) && !(target->binding->flags & PYTHON_PROPERTY);
    struct finding finding = {.id = id, .old = change.old, .new = change.new};
    finding.message = finding.subject =
        arena_printf(scratch(comparison), "%.*s%s%.*s%s", STR_ARG(entry->owner),
                     entry->owner.len ? "." : "", STR_ARG(entry->name), is_call ? "()" : "");
    if (change.summary.len)
        finding.message = arena_printf(scratch(comparison), "%.*s: %.*s", STR_ARG(finding.subject),
                                       STR_ARG(change.summary));
    locate(comparison, &finding, entry);
    VEC_PUSH(&comparison->findings,
             (struct ranked_finding){finding, !change.may_break, entry->depth});
}

static void add_one_sided(struct comparison *comparison, enum finding_id id,
                          const struct entry *entry)
{
    const struct python_binding *old = id == FINDING_API_REMOVED ? entry->old.binding : NULL;
    const struct python_binding *new = id == FINDING_API_ADDED ? entry->new.binding : NULL;
    if ((!old && !new) || is_first_visit(comparison, old, new, entry->name))
        add_finding(comparison, id, entry, (struct api_signature_change){0});
}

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
static bool may_have_hidden_base(const struct comparison *comparison,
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

/* NOLINTBEGIN(misc-no-recursion): MAX_CLASS_DEPTH bounds it */
static void compare_definitions(struct comparison *comparison, const struct entry *entry,
                                unsigned nesting);

static void compare_attribute(struct comparison *comparison, struct entry *entry,
                              struct api_lineage *old, struct api_lineage *new, unsigned nesting)
{
    size_t old_owner;
    size_t new_owner;
    entry->old = api_lineage_lookup(old, entry->name, &old_owner);
    entry->new = api_lineage_lookup(new, entry->name, &new_owner);
    entry->moved = old_owner != new_owner;
    if (entry->old.kind == API_DEFINED && entry->new.kind == API_DEFINED)
        compare_definitions(comparison, entry, nesting + 1);
    else if (is_constructor(entry->name))
        return;
    else if (entry->old.kind == API_DEFINED && entry->new.kind == API_MISSING &&
             !api_lineage_may_set(new, entry->name))
        add_one_sided(comparison, FINDING_API_REMOVED, entry);
    else if (entry->new.kind == API_DEFINED && entry->old.kind == API_MISSING &&
             !(entry->new.binding->flags &PYTHON_PROPERTY &&api_lineage_may_set(old, entry->name)))
        add_one_sided(comparison, FINDING_API_ADDED, entry);
}

static void compare_classes(struct comparison *comparison, const struct entry *class,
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

    struct entry entry = {.depth = class->depth + 1, .is_method = true};
    entry.owner =
        arena_printf(scratch(comparison), "%.*s.%.*s", STR_ARG(class->owner), STR_ARG(class->name));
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

static void compare_definitions(struct comparison *comparison, const struct entry *entry,
                                unsigned nesting)
{
    const struct python_binding *old = entry->old.binding;
    const struct python_binding *new = entry->new.binding;
    if (old->kind != new->kind)
        return;
    if (old->kind == PYTHON_CLASS) {
        comparison->study->cut_short |= nesting == MAX_CLASS_DEPTH;
        if (nesting < MAX_CLASS_DEPTH && is_first_visit(comparison, old, new, STR_NONE) &&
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
    if (change.summary.len && is_first_visit(comparison, old, new, STR_NONE))
        add_finding(comparison, FINDING_API_CHANGED, entry, change);
}
/* NOLINTEND(misc-no-recursion) */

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
static bool left_the_stub(const struct module_pair *modules, const struct entry *entry)
{
    struct api_file *old = &modules->old->files[API_STUB];
    struct api_file *new = &modules->new->files[API_STUB];
    return entry->new.kind == API_UNKNOWN &&
           old->member &&new->member &&api_evaluate(old, entry->name).kind >=
                   API_VALUE &&api_evaluate(new, entry->name).kind ==
               API_MISSING;
}

static void compare_export(struct comparison *comparison, const struct module_pair *modules,
                           struct entry *entry, const struct api_export *old,
                           const struct api_export *new)
{
    bool was_api = is_api(old, &entry->old);
    if (was_api && entry->new.kind == API_MISSING) {
        if (!api_module_is_dynamic(modules->new))
            add_one_sided(comparison, FINDING_API_REMOVED, entry);
    } else if (was_api && !new && old->listed && modules->new_exports.by_list) {
        struct api_signature_change change = {STR("no longer in __all__"), .may_break = true};
        add_finding(comparison, FINDING_API_CHANGED, entry, change);
    } else if (was_api && left_the_stub(modules, entry)) {
        struct api_signature_change change = {STR("no longer in the stub"), .may_break = true};
        add_finding(comparison, FINDING_API_CHANGED, entry, change);
    } else if (was_api && entry->old.kind == API_DEFINED && entry->new.kind == API_DEFINED) {
        entry->moved = !str_eq(entry->old.binding->name, entry->new.binding->name);
        compare_definitions(comparison, entry, 0);
    } else if (!was_api && is_api(new, &entry->new) &&
               (entry->old.kind == API_MISSING || (new->listed && modules->old_exports.by_list))) {
        add_one_sided(comparison, FINDING_API_ADDED, entry);
    }
}

/* Whether a file of the module, or one that it passes on, may differ in its outline. */
static bool is_file_touched(const struct comparison *comparison, const struct api_file *old,
                            const struct api_file *new)
{
    if (!old->member || !new->member)
        return old->member != new->member;
    const struct pair *pair = review_pair_of(comparison->study->review, new->member);
    const struct api_pair *known = &comparison->study->pairs[pair->index];
    return pair->old != old->member || !known->same_outline ||
           (known->imports_private && comparison->private_changed);
}

static bool is_touched(const struct comparison *comparison, const struct api_module *old,
                       const struct api_module *new)
{
    return is_file_touched(comparison, &old->files[API_CODE], &new->files[API_CODE]) ||
           is_file_touched(comparison, &old->files[API_STUB], &new->files[API_STUB]);
}

/* Whether both sides import a name from a module that is the same, which then need not be read. */
static bool comes_from_untouched(const struct comparison *comparison,
                                 const struct module_pair *modules, struct str name)
{
    const struct api_module *old = api_origin_of(modules->old, name);
    const struct api_module *new = old ? api_origin_of(modules->new, name) : NULL;
    return new &&str_eq(old->name, new->name) && !is_touched(comparison, old, new);
}

static bool is_alias(const struct entry *entry)
{
    return entry->new.kind == API_DEFINED && !str_eq(entry->new.binding->name, entry->name);
}

/* Compares the names that are aliases, or those that are not. Says whether it left any. */
static bool compare_exports(struct comparison *comparison, const struct module_pair *modules,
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
        struct entry entry = {modules->new->name, .depth = modules->new->depth + 1};
        entry.name = order <= 0 ? before->names.items[i].name : after->names.items[j].name;
        const struct api_export *old = order <= 0 ? &before->names.items[i++] : NULL;
        const struct api_export *new = order >= 0 ? &after->names.items[j++] : NULL;
        if (old && new &&comes_from_untouched(comparison, modules, entry.name))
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

static void compare_modules(struct comparison *comparison, struct api_module *old,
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
    return code && code->member && api_file_mentions(code, 0, SIZE_MAX, STR("sys.modules")) &&
           api_file_mentions(code, 0, SIZE_MAX, api_last_name(module->name));
}

/* Reports a module that `other` lacks, unless its package is reported. */
static void add_module(struct comparison *comparison, enum finding_id id,
                       const struct api_module *module, const struct api_side *other)
{
    struct api_module *parent =
        module->parent ? api_module_find(other, module->parent->name) : NULL;
    if (!is_owned(module) || (!parent && is_owned(module->parent)) ||
        (id == FINDING_API_REMOVED && may_be_planted(module, parent)))
        return;
    /* `from package import module` works for a module that the package imports by that name. */
    if (parent && api_lookup(parent, api_last_name(module->name)).kind == API_MODULE)
        return;
    add_one_sided(comparison, id, &(struct entry){.name = module->name, .depth = module->depth});
}

static int compare_findings(const void *left, const void *right)
{
    const struct ranked_finding *a = left;
    const struct ranked_finding *b = right;
    if (a->finding.id != b->finding.id)
        return COMPARE(a->finding.id, b->finding.id);
    if (a->harmless != b->harmless)
        return COMPARE(a->harmless, b->harmless);
    return a->depth != b->depth ? COMPARE(a->depth, b->depth)
                                : str_cmp(a->finding.message, b->finding.message);
}

void api_compare(struct api_side *old, struct api_side *new, bool private_changed)
{
    struct comparison comparison = {old, new, new->study, private_changed};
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

    VEC_SORT(&comparison.findings, compare_findings);
    for (size_t i = 0; i < comparison.findings.len; i++) {
        const struct finding *finding = &comparison.findings.items[i].finding;
        review_add(new->study->review, *finding, "%.*s", STR_ARG(finding->message));
    }
    VEC_RELEASE(&comparison.findings);
    map_release(&comparison.seen);
    buf_release(&comparison.key);
}
