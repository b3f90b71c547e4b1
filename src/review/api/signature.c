#include "review/api/signature.h"

#define MAX_NAMES_IN_CLAUSE 5

struct slot {
    struct python_parameter parameter;
    size_t position;
    size_t variants; /* how many have it */
    bool optional;
    const struct slot *partner; /* on the other side */
};

/*
 * All the ways to call a function, as one list. Overloads are merged, because splitting or
 * reordering them is a matter of annotations.
 */
struct signature {
    VEC(struct slot) slots;
    struct map by_key;
    VEC(size_t) unnamed; /* the slots of the positional-only parameters, by position */
    size_t variants;
};

static bool is_variadic(const struct python_parameter *parameter)
{
    return parameter->kind == PYTHON_VAR_POSITIONAL || parameter->kind == PYTHON_VAR_KEYWORD;
}

static bool is_positional(const struct python_parameter *parameter)
{
    return parameter->kind <= PYTHON_POSITIONAL_OR_KEYWORD;
}

static const char *stars(const struct python_parameter *parameter)
{
    return !is_variadic(parameter) ? "" : parameter->kind == PYTHON_VAR_KEYWORD ? "**" : "*";
}

/* No caller sees what *args and **kwargs are called. */
static struct str key_of(const struct python_parameter *parameter)
{
    return is_variadic(parameter) ? str_from(stars(parameter)) : parameter->name;
}

static void merge_parameter(struct signature *signature, struct python_parameter parameter,
                            size_t position)
{
    /* Before there was "/", two underscores said the same. */
    if (is_positional(&parameter) && str_starts(parameter.name, STR("__")) &&
        !str_ends(parameter.name, STR("__")))
        parameter.kind = PYTHON_POSITIONAL_ONLY;
    bool unnamed = parameter.kind == PYTHON_POSITIONAL_ONLY;
    size_t index = unnamed && position < signature->unnamed.len
                       ? signature->unnamed.items[position]
                       : *map_put(&signature->by_key, key_of(&parameter), signature->slots.len);
    if (index == signature->slots.len)
        VEC_PUSH(&signature->slots, (struct slot){parameter, position});
    if (unnamed && position == signature->unnamed.len)
        VEC_PUSH(&signature->unnamed, index);

    struct slot *slot = &signature->slots.items[index];
    slot->variants++;
    slot->optional |= parameter.default_text.len || is_variadic(&parameter);
    if (slot->parameter.kind != parameter.kind)
        slot->parameter.kind = PYTHON_POSITIONAL_OR_KEYWORD;
    if (!str_eq(slot->parameter.default_text, parameter.default_text)) {
        slot->parameter.default_text = STR("...");
        slot->parameter.default_value = 0;
    }
}

static void merge_function(struct signature *signature, const struct python_binding *function,
                           bool is_method)
{
    size_t bound = is_method && !(function->flags & PYTHON_STATIC) && function->parameter_count &&
                   is_positional(&function->parameters[0]);
    for (size_t i = bound; i < function->parameter_count; i++)
        merge_parameter(signature, function->parameters[i], i - bound);
    signature->variants++;
}

static bool is_overload(const struct python_binding *binding)
{
    return binding->kind == PYTHON_FUNCTION && binding->flags & PYTHON_OVERLOAD;
}

static bool has_overloads(const struct api_target *function)
{
    for (size_t i = 0; i < function->variants.count; i++)
        if (is_overload(&function->variants.bindings[i]))
            return true;
    return false;
}

/* Whether it takes *args or **kwargs, and nothing else but `self`. */
static bool passes_all_on(const struct python_binding *function, bool is_method)
{
    size_t count = function->parameter_count;
    for (size_t i = is_method; i < count; i++)
        if (!is_variadic(&function->parameters[i]))
            return false;
    return count && is_variadic(&function->parameters[count - 1]);
}

static struct signature signature_of(const struct api_target *function, bool is_method,
                                     bool by_overloads)
{
    struct signature signature = {0};
    struct api_study *study = function->file->module->side->study;
    by_overloads |= is_overload(function->binding);
    bool by_branches = !by_overloads && function->binding->flags & PYTHON_CONDITIONAL;
    for (size_t i = 0; i < function->variants.count; i++) {
        const struct python_binding *variant = &function->variants.bindings[i];
        if (variant->kind == PYTHON_FUNCTION && is_overload(variant) == by_overloads &&
            (by_overloads || by_branches || variant == function->binding) &&
            api_spend(study, 4 * variant->parameter_count + variant->end - variant->start))
            merge_function(&signature, variant, is_method);
    }
    for (size_t i = 0; i < signature.slots.len; i++)
        signature.slots.items[i].optional |= signature.slots.items[i].variants < signature.variants;
    return signature;
}

static void signature_release(struct signature *signature)
{
    VEC_RELEASE(&signature->slots);
    VEC_RELEASE(&signature->unnamed);
    map_release(&signature->by_key);
}

static void join(struct slot *a, struct slot *b)
{
    if (!a->partner && !b->partner) {
        a->partner = b;
        b->partner = a;
    }
}

/* By position where a caller can give no name, and else by name. */
static void match_slots(struct signature *old, struct signature *new)
{
    for (size_t i = 0; i < old->slots.len; i++) {
        const size_t *index = map_get(&new->by_key, key_of(&old->slots.items[i].parameter));
        if (index)
            join(&old->slots.items[i], &new->slots.items[*index]);
    }
    for (size_t i = 0; i < old->unnamed.len; i++) {
        size_t index = i < new->unnamed.len ? new->unnamed.items[i] : i;
        if (index < new->slots.len && is_positional(&new->slots.items[index].parameter))
            join(&old->slots.items[old->unnamed.items[i]], &new->slots.items[index]);
    }
}

enum clause {
    REMOVED,
    ADDED_REQUIRED,
    NOW_REQUIRED,
    NOW_KEYWORD_ONLY,
    NOW_POSITIONAL_ONLY,
    MOVED,
    DEFAULT_CHANGED,
    ADDED,
    NOW_OPTIONAL,
    NOW_EITHER,
    CLAUSE_COUNT,
};

/* The words around the names in a summary, and those after a name in a phrase. */
static const char *const words[CLAUSE_COUNT][3] = {
    [REMOVED] = {"removed ", "", "removed from"},
    [ADDED_REQUIRED] = {"added required ", "", "added, and required, in"},
    [NOW_REQUIRED] = {"", " now required", "now required in"},
    [NOW_KEYWORD_ONLY] = {"", " now keyword-only", "now keyword-only in"},
    [NOW_POSITIONAL_ONLY] = {"", " now positional-only", "now positional-only in"},
    [MOVED] = {"moved ", "", "moved in"},
    [DEFAULT_CHANGED] = {"default ", "", "as the default in"},
    [ADDED] = {"added ", "", "added to"},
    [NOW_OPTIONAL] = {"", " now optional", "now optional in"},
    [NOW_EITHER] = {"", " now positional or keyword", "now positional or keyword in"},
};

static enum api_harm harm_of(enum clause clause)
{
    return clause < MOVED ? API_FAILS : clause < ADDED ? API_MISLEADS : API_HARMLESS;
}

struct clauses {
    struct buf names[CLAUSE_COUNT];
    size_t counts[CLAUSE_COUNT];
    struct buf phrases[API_HARMLESS + 1];
};

static void add_parameter(struct buf *out, enum clause clause, const struct slot *slot)
{
    buf_puts(out, stars(&slot->parameter));
    buf_add(out, slot->parameter.name);
    if (clause == DEFAULT_CHANGED)
        buf_printf(out, "=%.*s → %.*s", STR_ARG(slot->partner->parameter.default_text),
                   STR_ARG(slot->parameter.default_text));
}

static void note(struct clauses *clauses, enum clause clause, const struct slot *slot)
{
    struct buf *names = &clauses->names[clause], *phrases = &clauses->phrases[harm_of(clause)];
    if (clauses->counts[clause]++ >= MAX_NAMES_IN_CLAUSE)
        return;
    buf_puts(names, names->len ? ", " : "");
    add_parameter(names, clause, slot);
    buf_putc(phrases, '`');
    add_parameter(phrases, clause, slot);
    buf_printf(phrases, "` %s\n", words[clause][2]);
}

static void compare_slots(struct clauses *clauses, const struct slot *new, bool by_position)
{
    const struct slot *old = new->partner;
    enum python_parameter_kind kind = new->parameter.kind;
    if (old->optional != new->optional)
        note(clauses, new->optional ? NOW_OPTIONAL : NOW_REQUIRED, new);
    if (kind != old->parameter.kind)
        note(clauses,
             kind == PYTHON_KEYWORD_ONLY      ? NOW_KEYWORD_ONLY
             : kind == PYTHON_POSITIONAL_ONLY ? NOW_POSITIONAL_ONLY
                                              : NOW_EITHER,
             new);
    if (by_position && is_positional(&old->parameter) && is_positional(&new->parameter) &&
        old->position != new->position)
        note(clauses, MOVED, new);

    const struct python_parameter *before = &old->parameter, *after = &new->parameter;
    if (before->default_value && after->default_value &&
        before->default_value != after->default_value)
        note(clauses, DEFAULT_CHANGED, new);
}

static void find_clauses(struct clauses *clauses, const struct signature *old,
                         const struct signature *new)
{
    for (size_t i = 0; i < old->slots.len; i++)
        if (!old->slots.items[i].partner)
            note(clauses, REMOVED, &old->slots.items[i]);
    /* That a removal moves what follows it goes without saying. */
    bool by_position = old->variants == 1 && new->variants == 1 && !clauses->counts[REMOVED];
    for (size_t i = 0; i < new->slots.len; i++) {
        const struct slot *slot = &new->slots.items[i];
        if (slot->partner)
            compare_slots(clauses, slot, by_position);
        else
            note(clauses, slot->optional ? ADDED : ADDED_REQUIRED, slot);
    }
}

/* Appends the clauses and releases them. */
static void summarise(struct buf *summary, struct clauses *clauses)
{
    for (enum clause clause = 0; clause < CLAUSE_COUNT; clause++) {
        size_t count = clauses->counts[clause];
        if (!count)
            continue;
        buf_printf(summary, "%s%s", summary->len ? "; " : "", words[clause][0]);
        buf_add(summary, buf_str(&clauses->names[clause]));
        if (count > MAX_NAMES_IN_CLAUSE)
            buf_printf(summary, " and %zu more", count - MAX_NAMES_IN_CLAUSE);
        buf_puts(summary, words[clause][1]);
        buf_release(&clauses->names[clause]);
    }
}

static struct str spell(const struct signature *signature, struct arena *arena)
{
    struct buf text = {0};
    for (enum python_parameter_kind kind = 0, last = PYTHON_VAR_KEYWORD; kind <= PYTHON_VAR_KEYWORD;
         kind++) {
        for (size_t i = 0; i < signature->slots.len; i++) {
            const struct slot *slot = &signature->slots.items[i];
            struct str value = slot->parameter.default_text;
            if (slot->parameter.kind != kind)
                continue;
            if (kind == PYTHON_KEYWORD_ONLY && last != kind && last != PYTHON_VAR_POSITIONAL)
                buf_puts(&text, ", *");
            last = kind;
            buf_printf(&text, ", %s%.*s", stars(&slot->parameter), STR_ARG(slot->parameter.name));
            if (slot->optional && !is_variadic(&slot->parameter)) {
                buf_putc(&text, '=');
                buf_add(&text, value.len ? value : STR("..."));
            }
        }
        if (kind == PYTHON_POSITIONAL_ONLY && text.len)
            buf_puts(&text, ", /");
    }
    struct str result = arena_printf(arena, "(%.*s)", STR_ARG(str_skip(buf_str(&text), 2)));
    buf_release(&text);
    return result;
}

/* An unknown decorator may make anything of a function, so nothing is claimed beside one. */
static const char *change_of_nature(unsigned old, unsigned new)
{
    if ((old | new) & PYTHON_DECORATED)
        return "";
    if ((old ^ new) & PYTHON_PROPERTY)
        return PYTHON_PROPERTY & new ? "now a property" : "no longer a property";
    if ((old ^ new) & PYTHON_ASYNC)
        return PYTHON_ASYNC & new ? "now async" : "no longer async";
    return "";
}

struct api_signature_change api_compare_signatures(const struct api_target *old,
                                                   const struct api_target *new, bool is_method,
                                                   bool moved)
{
    struct api_study *study = new->file->module->side->study;
    struct arena *arena = &study->review->scratch;
    struct api_signature_change change = {0};
    bool old_passes = passes_all_on(old->binding, is_method);
    bool new_passes = passes_all_on(new->binding, is_method);
    bool by_overloads = (old_passes || new_passes) && has_overloads(old) && has_overloads(new);
    if (moved && (old_passes || new_passes) && !by_overloads)
        return change;

    struct signature before = signature_of(old, is_method, by_overloads);
    struct signature after = signature_of(new, is_method, by_overloads);
    struct clauses clauses = {0};
    struct buf summary = {0};
    buf_puts(&summary, change_of_nature(old->binding->flags, new->binding->flags));
    if (summary.len)
        buf_printf(&clauses.phrases[API_FAILS], "%s in\n", buf_cstr(&summary));
    if (!((old->binding->flags | new->binding->flags) & PYTHON_PROPERTY) && study->steps_left) {
        match_slots(&before, &after);
        find_clauses(&clauses, &before, &after);
        summarise(&summary, &clauses);
    }
    if (summary.len) {
        change.summary = arena_str(arena, buf_str(&summary));
        change.old = spell(&before, arena);
        change.new = spell(&after, arena);
    }
    for (enum api_harm harm = API_FAILS; harm <= API_HARMLESS; harm++) {
        if (clauses.phrases[harm].len && !change.phrases.len) {
            change.harm = harm;
            change.phrases = arena_str(arena, buf_str(&clauses.phrases[harm]));
        }
        buf_release(&clauses.phrases[harm]);
    }
    buf_release(&summary);
    signature_release(&before);
    signature_release(&after);
    return change;
}
