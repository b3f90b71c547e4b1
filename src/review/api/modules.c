#include "review/api/modules.h"

/* Not every system installs a longer path, and each folder costs a hash of all before it. */
#define MAX_PATH_BYTES 1024

enum api_role api_role_of(const struct member *member)
{
    if (!member || member->place.scheme != SCHEME_SITE ||
        member->place.destination.len > MAX_PATH_BYTES)
        return API_NO_MODULE;
    enum language language = member->place.language;
    if (language_is_python(language))
        return language == LANGUAGE_STUB ? API_STUB : API_CODE;
    return language == LANGUAGE_EXTENSION || language == LANGUAGE_BYTECODE ? API_COMPILED
                                                                           : API_NO_MODULE;
}

bool api_member_is_public(const struct member *member)
{
    for (struct str rest = member->place.destination, part; str_next(&rest, '/', &part);)
        if (api_name_is_private(part) && (rest.len || !str_starts(part, STR("__init__."))))
            return false;
    return member->place.area == AREA_OWN;
}

static bool is_identifier(struct str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (!ascii_is_alnum(name.ptr[i]) && name.ptr[i] != '_' && (uint8_t)name.ptr[i] < 128)
            return false;
    return name.len && !ascii_is_digit(name.ptr[0]);
}

/* Spells the module that a file is, if an import statement could name it. */
static bool spell_module(struct buf *name, struct str path, enum api_role role, bool *is_package)
{
    name->len = 0;
    for (struct str folder; str_cut(path, '/', &folder, &(struct str){0});) {
        path = str_skip(path, folder.len + 1);
        if (!name->len && role == API_STUB)
            str_eat_end(&folder, STR("-stubs"));
        if (!is_identifier(folder) || str_is(folder, "__pycache__"))
            return false;
        buf_add(name, folder);
        buf_putc(name, '.');
    }
    struct str stem;
    struct str suffix;
    str_cut(path, '.', &stem, &suffix);
    if (!is_identifier(stem) ||
        (role != API_COMPILED && str_find_byte(suffix, '.') != STR_NOT_FOUND))
        return false;
    *is_package = str_is(stem, "__init__");
    if (!*is_package)
        buf_add(name, stem);
    else if (name->len)
        name->len--;
    return name->len > 0;
}

struct api_module *api_module_find(const struct api_side *side, struct str name)
{
    const size_t *index = map_get(&side->by_name, name);
    return index ? side->modules.items[*index] : NULL;
}

/* `name` must last. */
static struct api_module *add_module(struct api_side *side, struct str name)
{
    struct api_module *module = arena_array(&side->study->review->scratch, 1, sizeof *module);
    module->name = name;
    module->side = side;
    module->files[API_CODE].module = module->files[API_STUB].module = module;
    for (size_t i = 0; i < name.len; i++)
        module->depth += name.ptr[i] == '.';
    map_put(&side->by_name, name, side->modules.len);
    VEC_PUSH(&side->modules, module);
    return module;
}

static struct api_module *module_with_parents(struct api_side *side, struct str name)
{
    struct api_module *module = api_module_find(side, name);
    if (module)
        return module;
    module = add_module(side, arena_str(&side->study->review->scratch, name));
    for (struct api_module *child = module; child->depth && !child->parent; child = child->parent) {
        name = str_head(child->name, str_rfind_byte(child->name, '.'));
        child->parent = api_module_find(side, name);
        if (!child->parent)
            child->parent = add_module(side, name);
    }
    return module;
}

static void add_member(struct api_side *side, const struct member *member)
{
    enum api_role role = api_role_of(member);
    bool is_package;
    if (role == API_NO_MODULE ||
        !spell_module(&side->name, member->place.destination, role, &is_package))
        return;
    struct api_module *module = module_with_parents(side, buf_str(&side->name));
    if (role == API_COMPILED)
        module->compiled = true;
    else if (is_package || !module->files[role].member) /* a package hides a module of its name */
        module->files[role].member = member;
    module->is_package |= is_package;
    module->is_foreign = member->place.area != AREA_OWN;

    /* "libfoo.so" is a library that a module links to. */
    bool is_library =
        role == API_COMPILED && str_starts(api_last_name(module->name), STR("lib")) &&
        str_basename(member->place.destination).len == api_last_name(module->name).len + 3;
    if (!is_library && api_member_is_public(member))
        for (; module && !module->is_public; module = module->parent)
            module->is_public = true;
}

static int compare_modules(const void *left, const void *right)
{
    const struct api_module *a = *(struct api_module *const *)left;
    const struct api_module *b = *(struct api_module *const *)right;
    return a->depth != b->depth ? COMPARE(a->depth, b->depth) : str_cmp(a->name, b->name);
}

void api_side_init(struct api_side *side, struct api_study *study, const struct wheel *wheel,
                   bool is_new)
{
    *side = (struct api_side){.study = study, .is_new = is_new};
    map_reserve(&side->by_name, wheel ? wheel->member_count : 0);
    for (size_t i = 0; wheel && i < wheel->member_count; i++)
        add_member(side, &wheel->members[i]);
    VEC_SORT(&side->modules, compare_modules);
    for (size_t i = 0; i < side->modules.len; i++)
        *map_get(&side->by_name, side->modules.items[i]->name) = i;
}

void api_side_release(struct api_side *side)
{
    VEC_RELEASE(&side->modules);
    map_release(&side->by_name);
    buf_release(&side->name);
}

struct api_module *api_module_child(const struct api_module *module, struct str name)
{
    struct buf *dotted = &module->side->name;
    if (module->name.len + name.len > MAX_PATH_BYTES)
        return NULL;
    dotted->len = 0;
    buf_add(dotted, module->name);
    buf_putc(dotted, '.');
    buf_add(dotted, name);
    return api_module_find(module->side, buf_str(dotted));
}

struct api_module *api_module_import(const struct api_module *importer, struct str origin)
{
    if (origin.len > MAX_PATH_BYTES)
        return NULL;
    if (!str_eat(&origin, STR(".")))
        return api_module_find(importer->side, origin);
    const struct api_module *package = importer->is_package ? importer : importer->parent;
    while (package && str_eat(&origin, STR(".")))
        package = package->parent;
    if (!package)
        return NULL;
    return origin.len ? api_module_child(package, origin)
                      : api_module_find(package->side, package->name);
}

struct api_pair *api_pair_of(struct api_study *study, const struct member *member)
{
    const struct pair *pair = review_pair_of(study->review, member);
    study->incomplete |= pair->turn == PAIR_WAITING;
    study->pairs[pair->index].needed = true;
    return &study->pairs[pair->index];
}

const struct member *api_file_source(const struct api_file *file)
{
    const struct api_study *study = file->module->side->study;
    const struct pair *pair = review_pair_of(study->review, file->member);
    return study->pairs[pair->index].same_outline ? pair->new : file->member;
}

struct python_outline *api_file_outline(const struct api_file *file)
{
    if (!file->member || file->module->is_foreign)
        return NULL;
    struct api_study *study = file->module->side->study;
    struct api_pair *known = api_pair_of(study, file->member);
    bool is_new = file->module->side->is_new || known->same_outline;
    struct api_reading *reading = is_new ? &known->new : &known->old;
    if (reading->paid_for)
        return reading->outline;
    if (!api_spend(study, 1))
        return NULL;
    study->cut_short |= reading->too_large;
    reading->paid_for = true;
    api_spend(study, reading->outline ? 4 * reading->outline->tokens : 0);
    return reading->outline;
}

bool api_file_may_plant(const struct api_file *file, struct str name)
{
    const struct python_outline *outline = api_file_outline(file);
    return !outline ||
           !api_spend(file->module->side->study, 1 + outline->planting_source.len / 256) ||
           python_outline_may_plant(outline, name);
}

bool api_file_mentions(const struct api_file *file, size_t start, size_t end, struct str object,
                       struct str name)
{
    const struct python_outline *outline = api_file_outline(file);
    return !outline || !api_spend(file->module->side->study, 1 + outline->mention_count / 32) ||
           python_outline_mentions(outline, start, end, object, name);
}

bool api_module_is_dynamic(struct api_module *module)
{
    const struct api_file *code = &module->files[API_CODE];
    const struct python_outline *outline = api_file_outline(code);
    return outline ? outline->is_dynamic : code->member != NULL;
}
