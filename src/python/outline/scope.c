/* Searching and comparing outlines. */
#include "base/alloc.h"
#include "python/outline.h"

bool python_outline_lists(const struct python_outline *outline, struct str name)
{
    return outline->all_count &&
           bsearch(&name, outline->all, outline->all_count, sizeof name, str_cmp_indirect);
}

static bool texts_equal(const struct str *a, const struct str *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!str_eq(a[i], b[i]))
            return false;
    return true;
}

static bool parameters_equal(const struct python_parameter *a, const struct python_parameter *b,
                             size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i].kind != b[i].kind || !str_eq(a[i].name, b[i].name) ||
            !str_eq(a[i].default_text, b[i].default_text))
            return false;
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): PYTHON_MAX_INDENTS bounds it */
static bool scopes_equal(const struct python_scope *a, const struct python_scope *b)
{
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (!python_binding_equal(&a->bindings[i], &b->bindings[i]))
            return false;
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): PYTHON_MAX_INDENTS bounds it */
bool python_binding_equal(const struct python_binding *a, const struct python_binding *b)
{
    if (a == b)
        return true;
    if (a->kind != b->kind || a->flags != b->flags || !str_eq(a->name, b->name))
        return false;
    if (a->kind == PYTHON_FUNCTION)
        return a->parameter_count == b->parameter_count &&
               parameters_equal(a->parameters, b->parameters, a->parameter_count);
    if (a->kind == PYTHON_CLASS)
        return a->base_count == b->base_count && texts_equal(a->bases, b->bases, a->base_count) &&
               scopes_equal(&a->members, &b->members);
    return str_eq(a->origin, b->origin) && str_eq(a->original_name, b->original_name);
}

bool python_outline_equal(const struct python_outline *a, const struct python_outline *b)
{
    return a->is_dynamic == b->is_dynamic && a->all_state == b->all_state &&
           a->all_count == b->all_count && texts_equal(a->all, b->all, a->all_count) &&
           scopes_equal(&a->scope, &b->scope);
}

static int compare_bindings(const void *left, const void *right)
{
    const struct python_binding *a = left;
    const struct python_binding *b = right;
    int order = str_cmp(a->name, b->name);
    return order ? order : COMPARE(a->start, b->start);
}

void python_scope_sort(struct python_scope *scope)
{
    if (!scope->sorted)
        sort_array(scope->bindings, scope->count, sizeof *scope->bindings, compare_bindings);
    scope->sorted = true;
}

/* The place of the first binding whose name compares with `name` as `least` or higher. */
static uint32_t bound(const struct python_scope *scope, struct str name, int least)
{
    uint32_t low = 0;
    for (uint32_t high = scope->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (str_cmp(scope->bindings[middle].name, name) < least)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct python_scope python_scope_find(struct python_scope *scope, struct str name)
{
    python_scope_sort(scope);
    uint32_t first = bound(scope, name, 0);
    if (first == scope->count || !str_eq(scope->bindings[first].name, name))
        return (struct python_scope){0};
    return (struct python_scope){&scope->bindings[first], bound(scope, name, 1) - first, true};
}
