#include "review/api/names.h"

/* How many imports and aliases are followed for one name, and how deep star imports may nest. */
#define MAX_HOPS 100
#define MAX_STAR_DEPTH 50

struct api_starred {
    struct str name;
    struct api_module *origin;
    bool exported; /* it is public in its origin, and no mere import of it */
};

/* What the star imports of a file bring in. */
struct api_stars {
    VEC(struct api_starred) names;
    struct map by_name;
    bool open; /* there may be more */
    bool complete;
};

/* A name that is being looked up, and the one whose lookup led to it. */
struct hop {
    const struct api_file *file;
    struct str name;
    const struct hop *previous;
};

struct search {
    const struct hop *last;
    unsigned hops;
};

static struct api_study *study_of(const struct api_file *file)
{
    return file->module->side->study;
}

static struct api_target plain(enum api_target_kind kind)
{
    return (struct api_target){.kind = kind};
}

static bool is_definition(const struct python_binding *binding)
{
    return binding->kind == PYTHON_CLASS || binding->kind == PYTHON_FUNCTION;
}

/* Whether a file defines nothing, so that its imports can only be there for others. */
static bool is_facade(const struct python_outline *outline)
{
    for (size_t i = 0; i < outline->scope.count; i++)
        if (is_definition(&outline->scope.bindings[i]))
            return false;
    return true;
}

static bool passes_on(const struct api_module *importer, const struct api_module *origin,
                      bool facade)
{
    if (!origin || facade)
        return origin != NULL;
    return str_starts(origin->name, importer->name) &&
           str_starts(str_skip(origin->name, importer->name.len), STR("."));
}

/* Whether a binding makes a public name where no __all__ says. */
static bool is_export(const struct api_file *file, const struct python_binding *binding,
                      bool facade)
{
    if (api_name_is_private(binding->name) || str_is(binding->name, "*") ||
        binding->flags & PYTHON_NOT_AT_IMPORT)
        return false;
    if (binding->kind != PYTHON_IMPORT_FROM)
        return is_definition(binding) || (binding->kind == PYTHON_VARIABLE && binding->origin.len);
    if (binding->flags & PYTHON_RENAMED && str_eq(binding->name, binding->original_name))
        return true;
    return file == &file->module->files[API_CODE] &&
           passes_on(file->module, api_module_import(file->module, binding->origin), facade);
}

static void add_starred(struct api_stars *stars, struct api_starred starred)
{
    if (!api_spend(starred.origin->side->study, 8 + starred.name.len / 16)) {
        stars->open = true;
        return;
    }
    size_t index = *map_put(&stars->by_name, starred.name, stars->names.len);
    if (index == stars->names.len)
        VEC_PUSH(&stars->names, starred);
    starred.exported |= stars->names.items[index].exported;
    stars->names.items[index] = starred;
}

static const struct api_stars *stars_of(struct api_file *file, unsigned depth);

/* NOLINTNEXTLINE(misc-no-recursion): MAX_STAR_DEPTH bounds it */
static void add_star_import(struct api_stars *stars, struct api_module *origin, bool exported,
                            unsigned depth)
{
    struct api_file *file = &origin->files[origin->files[API_CODE].member ? API_CODE : API_STUB];
    struct python_outline *outline = api_file_outline(file);
    if (!outline || !api_spend(study_of(file), outline->all_count + outline->scope.count)) {
        stars->open = true;
        return;
    }
    for (size_t i = 0; i < outline->all_count; i++)
        add_starred(stars, (struct api_starred){outline->all[i], origin, exported});
    if (outline->all_state == PYTHON_ALL_LITERAL)
        return;

    const struct api_stars *inner = stars_of(file, depth + 1);
    bool is_computed = outline->all_state == PYTHON_ALL_DYNAMIC;
    bool facade = is_facade(outline);
    exported &= !is_computed;
    stars->open |= !inner->complete || inner->open || api_module_is_dynamic(origin) ||
                   (is_computed && python_scope_find(&outline->scope, STR("__getattr__")).count);
    for (size_t i = 0; inner->complete && i < inner->names.len && study_of(file)->steps_left; i++) {
        const struct api_starred *starred = &inner->names.items[i];
        add_starred(stars,
                    (struct api_starred){starred->name, origin, exported && starred->exported});
    }
    for (size_t i = 0; i < outline->scope.count; i++) {
        const struct python_binding *binding = &outline->scope.bindings[i];
        if (!str_is(binding->name, "*") && (is_computed || !api_name_is_private(binding->name)))
            add_starred(stars, (struct api_starred){binding->name, origin,
                                                    exported && is_export(file, binding, facade)});
    }
}

/* `file` must have an outline. In a cycle of star imports the result is not yet complete. */
/* NOLINTNEXTLINE(misc-no-recursion): MAX_STAR_DEPTH bounds it */
static const struct api_stars *stars_of(struct api_file *file, unsigned depth)
{
    if (file->stars)
        return file->stars;
    struct api_stars *stars = file->stars = xcalloc(1, sizeof *stars);
    struct python_outline *outline = api_file_outline(file);
    struct python_scope imports = python_scope_find(&outline->scope, STR("*"));
    bool facade = imports.count && is_facade(outline);
    study_of(file)->cut_short |= imports.count && depth == MAX_STAR_DEPTH;
    for (size_t i = 0; i < imports.count; i++) {
        struct api_module *origin = api_module_import(file->module, imports.bindings[i].origin);
        if (!origin || depth == MAX_STAR_DEPTH)
            stars->open = true;
        else
            add_star_import(stars, origin,
                            !(imports.bindings[i].flags & PYTHON_NOT_AT_IMPORT) &&
                                (!origin->is_public || passes_on(file->module, origin, facade)),
                            depth);
    }
    stars->complete = true;
    return stars;
}

/* Of the bindings of one name, the one that says most about it; NULL if it ends up deleted. */
static struct python_binding *telling_binding(struct python_scope variants)
{
    struct python_binding *best = NULL;
    for (size_t i = variants.count; i-- > 0;) {
        struct python_binding *binding = &variants.bindings[i];
        bool certain = !(binding->flags & PYTHON_CONDITIONAL);
        if (binding->kind == PYTHON_DELETION) {
            if (certain)
                break;
        } else if (is_definition(binding) || (certain && binding->origin.len)) {
            return binding;
        } else if (!best || binding->origin.len) {
            best = binding;
        }
    }
    return best;
}

/* NOLINTBEGIN(misc-no-recursion): MAX_HOPS bounds it */
static struct api_target lookup(struct api_module *module, struct str name, struct search *search);
static struct api_target lookup_in_file(struct api_file *file, struct str name,
                                        struct search *search);

static struct api_target module_or_value(struct api_module *module)
{
    return module ? (struct api_target){API_MODULE, module} : plain(API_VALUE);
}

static struct api_target evaluate(struct api_file *file, struct str dotted, struct search *search)
{
    struct str name;
    if (!api_spend(study_of(file), dotted.len / 16) || !str_next(&dotted, '.', &name))
        return plain(API_UNKNOWN);
    struct api_target target = lookup_in_file(file, name, search);
    while (str_next(&dotted, '.', &name)) {
        if (target.kind != API_MODULE)
            return plain(API_VALUE);
        target = lookup(target.module, name, search);
    }
    return target;
}

static struct api_target follow_import(struct api_file *file, const struct python_binding *binding,
                                       struct search *search)
{
    struct api_module *origin = api_module_import(file->module, binding->origin);
    if (!origin || binding->kind == PYTHON_IMPORT)
        return module_or_value(origin);
    if (origin == file->module && str_eq(binding->name, binding->original_name))
        return module_or_value(api_module_child(origin, binding->name));
    return lookup(origin, binding->original_name, search);
}

/* What a scope's bindings of one name leave it standing for. */
static struct api_target follow(struct api_file *file, struct python_scope variants,
                                struct search *search)
{
    if (!api_spend(study_of(file), 1 + variants.count))
        return plain(API_UNKNOWN);
    struct python_binding *binding = telling_binding(variants);
    if (!binding)
        return plain(API_MISSING);
    if (is_definition(binding))
        return (struct api_target){API_DEFINED, NULL, file, binding, variants};
    struct api_target target = plain(API_VALUE);
    if (binding->kind != PYTHON_VARIABLE) {
        target = follow_import(file, binding, search);
    } else if (binding->origin.len) {
        target = evaluate(file, binding->origin, search);
    }
    return target.kind < API_VALUE ? plain(API_VALUE) : target;
}

static struct api_target lookup_in_outline(struct api_file *file, struct python_outline *outline,
                                           struct str name, struct search *search)
{
    struct python_scope variants = python_scope_find(&outline->scope, name);
    if (variants.count) {
        struct api_target target = follow(file, variants, search);
        if (target.kind != API_MISSING)
            return target;
    }
    const struct api_stars *stars = stars_of(file, 0);
    const size_t *index = variants.count ? NULL : map_get(&stars->by_name, name);
    if (index)
        return lookup(stars->names.items[*index].origin, name, search);
    bool open = stars->open || python_outline_lists(outline, name) ||
                python_scope_find(&outline->scope, STR("__getattr__")).count;
    return plain(open ? API_UNKNOWN : API_MISSING);
}

static struct api_target lookup_in_file(struct api_file *file, struct str name,
                                        struct search *search)
{
    for (const struct hop *hop = search->last; hop; hop = hop->previous)
        if (hop->file == file && str_eq(hop->name, name))
            return plain(API_UNKNOWN);
    struct python_outline *outline = api_file_outline(file);
    study_of(file)->cut_short |= search->hops == MAX_HOPS;
    if (!outline || search->hops == MAX_HOPS ||
        !api_spend(study_of(file), 1 + search->hops / 8 + name.len / 16))
        return plain(API_UNKNOWN);
    struct hop hop = {file, name, search->last};
    search->last = &hop;
    search->hops++;
    struct api_target target = lookup_in_outline(file, outline, name, search);
    search->last = hop.previous;
    return target;
}

static struct api_target lookup(struct api_module *module, struct str name, struct search *search)
{
    struct api_file *code = &module->files[API_CODE];
    struct api_file *stub = &module->files[API_STUB];
    struct api_target target = plain(module->compiled && !stub->member ? API_UNKNOWN : API_MISSING);
    if (code->member)
        target = lookup_in_file(code, name, search);
    if (stub->member && target.kind <= API_VALUE) {
        struct api_target declared = lookup_in_file(stub, name, search);
        if (code->member && target.kind == API_MISSING)
            target.kind = declared.kind == API_MISSING ? API_MISSING : API_UNKNOWN;
        else if (declared.kind > target.kind)
            target = declared;
    }
    struct api_module *child = target.kind <= API_UNKNOWN ? api_module_child(module, name) : NULL;
    return child ? module_or_value(child) : target;
}
/* NOLINTEND(misc-no-recursion) */

struct api_target api_lookup(struct api_module *module, struct str name)
{
    return lookup(module, name, &(struct search){0});
}

struct api_target api_evaluate(struct api_file *file, struct str dotted)
{
    return evaluate(file, dotted, &(struct search){0});
}

struct api_target api_lookup_in_class(struct api_file *file, struct python_binding *class,
                                      struct str name)
{
    struct python_scope variants = python_scope_find(&class->members, name);
    if (!api_spend(study_of(file), 1 + variants.count))
        return plain(API_UNKNOWN);
    const struct python_binding *binding = telling_binding(variants);
    if (binding && binding->kind == PYTHON_VARIABLE && !str_eq(binding->origin, name)) {
        /* Only a second name for a method is followed: `model = Book` defines nothing. */
        variants = python_scope_find(&class->members, binding->origin);
        if (!variants.count || !is_definition(&variants.bindings[variants.count - 1]))
            return plain(API_VALUE);
    } else if (binding && !is_definition(binding)) {
        return plain(API_VALUE);
    }
    return follow(file, variants, &(struct search){0});
}

struct api_module *api_origin_of(struct api_module *module, struct str name)
{
    struct python_outline *outline = api_file_outline(&module->files[API_CODE]);
    if (!outline || module->files[API_STUB].member)
        return NULL;
    struct python_scope variants = python_scope_find(&outline->scope, name);
    bool is_import = variants.count == 1 && variants.bindings->kind == PYTHON_IMPORT_FROM &&
                     str_eq(variants.bindings->original_name, name);
    return is_import ? api_module_import(module, variants.bindings->origin) : NULL;
}

static void add_exports(struct api_exports *exports, struct api_file *file)
{
    struct python_outline *outline = api_file_outline(file);
    if (!outline || exports->by_list)
        return;
    exports->by_list = outline->all_state == PYTHON_ALL_LITERAL;
    if (exports->by_list)
        exports->names.len = 0;
    for (size_t i = 0; i < outline->all_count; i++)
        VEC_PUSH(&exports->names, (struct api_export){outline->all[i], true});
    if (exports->by_list)
        return;
    const struct api_stars *stars = stars_of(file, 0);
    for (size_t i = 0; i < stars->names.len; i++)
        if (stars->names.items[i].exported && !api_name_is_private(stars->names.items[i].name))
            VEC_PUSH(&exports->names, (struct api_export){stars->names.items[i].name});
    bool facade = is_facade(outline);
    for (size_t i = 0; i < outline->scope.count; i++)
        if (is_export(file, &outline->scope.bindings[i], facade))
            VEC_PUSH(&exports->names, (struct api_export){outline->scope.bindings[i].name});
}

static int compare_exports(const void *left, const void *right)
{
    const struct api_export *a = left;
    const struct api_export *b = right;
    int order = str_cmp(a->name, b->name);
    return order ? order : COMPARE(b->listed, a->listed);
}

struct api_exports api_exports_of(struct api_module *module)
{
    struct api_exports exports = {0};
    add_exports(&exports, &module->files[API_CODE]);
    add_exports(&exports, &module->files[API_STUB]);
    VEC_SORT(&exports.names, compare_exports);
    struct api_export *names = exports.names.items;
    size_t kept = 0;
    for (size_t i = 0; i < exports.names.len; i++)
        if (!kept || !str_eq(names[i].name, names[kept - 1].name))
            names[kept++] = names[i];
    exports.names.len = kept;
    return exports;
}

void api_forget_names(struct api_side *side)
{
    for (size_t i = 0; i < side->modules.len; i++)
        for (enum api_role role = API_CODE; role <= API_STUB; role++) {
            struct api_file *file = &side->modules.items[i]->files[role];
            if (!file->stars)
                continue;
            VEC_RELEASE(&file->stars->names);
            map_release(&file->stars->by_name);
            free(file->stars);
            file->stars = NULL;
        }
}
