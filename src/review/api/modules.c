#include "review/api/modules.h"

#include "archive/area.h"

/* Not every system installs a longer path, and each folder costs a hash of all before it. */
#define MAX_PATH_BYTES 1024

enum api_role api_role_of(const struct member *member)
{
    if (!member || member->scheme != SCHEME_SITE || member->target.len > MAX_PATH_BYTES)
        return API_NO_MODULE;
    struct str path = member->target;
    if (str_ends(path, STR(".py")))
        return API_CODE;
    if (str_ends(path, STR(".pyi")))
        return API_STUB;
    if (str_ends(path, STR(".so")) || str_ends(path, STR(".pyd")) || str_ends(path, STR(".pyc")))
        return API_COMPILED;
    return API_NO_MODULE;
}

bool api_path_is_own(struct str target)
{
    return area_of(target) == AREA_OWN;
}

bool api_path_is_public(struct str target)
{
    for (struct str rest = target, part; str_next(&rest, '/', &part);)
        if (api_name_is_private(part) && (rest.len || !str_starts(part, STR("__init__."))))
            return false;
    return api_path_is_own(target);
}

struct api_reading api_read(struct str source, struct arena *arena)
{
    struct python_outline outline;
    struct error error;
    if (!source.ptr)
        return (struct api_reading){.problem = "too large or unreadable"};
    if (!python_outline_read(&outline, source, arena, &error))
        return (struct api_reading){.problem = arena_str(arena, str_from(error.text)).ptr};
    return (struct api_reading){arena_copy_array(arena, &outline, 1, sizeof outline)};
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
    if (role == API_NO_MODULE || !spell_module(&side->name, member->target, role, &is_package))
        return;
    struct api_module *module = module_with_parents(side, buf_str(&side->name));
    if (role == API_COMPILED)
        module->compiled = true;
    else if (is_package || !module->files[role].member) /* a package hides a module of its name */
        module->files[role].member = member;
    module->is_package |= is_package;
    module->is_foreign = !api_path_is_own(member->target);

    /* "libfoo.so" is a library that a module links to. */
    bool is_library = role == API_COMPILED && str_starts(api_last_name(module->name), STR("lib")) &&
                      str_basename(member->target).len == api_last_name(module->name).len + 3;
    if (!is_library && api_path_is_public(member->target))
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
    for (size_t i = 0; wheel && i < wheel->member_count; i++)
        add_member(side, &wheel->members[i]);
    VEC_SORT(&side->modules, compare_modules);
    for (size_t i = 0; i < side->modules.len; i++)
        *map_get(&side->by_name, side->modules.items[i]->name) = i;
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

/* Valid until the next call. NULL `ptr` if the member cannot be held. */
static struct str unpack(struct api_study *study, const struct member *member)
{
    if (study->held != member) {
        content_release(&study->content);
        study->held = member;
        content_read_bytes(&study->content, member, &study->review->lines.limits);
    }
    return study->content.state == CONTENT_WHOLE ? study->content.bytes : STR_NONE;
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
    const struct pair *pair = review_pair_of(study->review, file->member);
    struct api_pair *known = &study->pairs[pair->index];
    bool is_new = file->module->side->is_new || known->same_outline;
    struct api_reading *reading = is_new ? &known->new : &known->old;
    if (reading->paid_for)
        return reading->outline;
    if (!api_spend(study, 1))
        return NULL;
    if (!reading->outline && !reading->problem)
        *reading = api_read(unpack(study, is_new ? pair->new : pair->old), &study->review->scratch);
    reading->paid_for = true;
    api_spend(study, reading->outline ? 4 * reading->outline->tokens : 0);
    return reading->outline;
}

static bool is_word_byte(char byte)
{
    return ascii_is_alnum(byte) || byte == '_';
}

bool api_file_mentions(const struct api_file *file, size_t start, size_t end, struct str text)
{
    struct api_study *study = file->module->side->study;
    bool is_whole = start == 0 && end == SIZE_MAX;
    const struct member *member = is_whole ? file->member : api_file_source(file);
    if (member != study->held && !api_spend(study, member->size / 16))
        return true;
    struct str source = unpack(study, member);
    struct str part = str_skip(str_head(source, end), start);
    if (!source.ptr || !api_spend(study, part.len / 128))
        return true;
    for (size_t from = 0, at; (at = str_find(str_skip(part, from), text)) != STR_NOT_FOUND;) {
        at += from;
        from = at + text.len;
        bool joins_before = at > 0 && is_word_byte(part.ptr[at - 1]);
        bool joins_after =
            from < part.len && is_word_byte(part.ptr[from - 1]) && is_word_byte(part.ptr[from]);
        if (!api_spend(study, 1) || (!joins_before && !joins_after))
            return true;
    }
    return false;
}

bool api_module_is_dynamic(struct api_module *module)
{
    static const char *const signs[] = {"globals()", "sys.modules[__name__]",
                                        "locals()[", "locals().update",
                                        "vars()[",   "vars().update"};
    const struct api_file *code = &module->files[API_CODE];
    for (size_t i = 0; i < COUNT_OF(signs) && code->member && !module->dynamic_known; i++)
        module->is_dynamic |= api_file_mentions(code, 0, SIZE_MAX, str_from(signs[i]));
    module->dynamic_known = true;
    return module->is_dynamic;
}
