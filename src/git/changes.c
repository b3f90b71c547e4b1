#include "git/changes.h"

bool git_id_is_zero(struct str id)
{
    while (str_eat(&id, STR("0")))
        continue;
    return id.len == 0;
}

bool git_file_matches(const struct git_file *a, const struct git_file *b)
{
    return a->mode && b->mode && str_eq(a->path, b->path) &&
           (str_eq(a->id, b->id) || git_id_is_zero(a->id) || git_id_is_zero(b->id));
}

bool git_mode_parse(struct str text, unsigned *mode)
{
    *mode = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] < '0' || text.ptr[i] > '7')
            return false;
        *mode = *mode << 3 | (unsigned)(text.ptr[i] - '0');
    }
    return text.len == 6;
}

/* Reads "MODE MODE ID ID STATUS". */
static bool parse_fields(struct str fields, struct wheel_change *change, char *status)
{
    struct str old_mode, new_mode;
    if (!str_cut(fields, ' ', &old_mode, &fields) || !str_cut(fields, ' ', &new_mode, &fields) ||
        !str_cut(fields, ' ', &change->old.id, &fields) ||
        !str_cut(fields, ' ', &change->new.id, &fields) || !fields.len)
        return false;
    *status = fields.ptr[0];
    return git_mode_parse(old_mode, &change->old.mode) &&
           git_mode_parse(new_mode, &change->new.mode);
}

/* Takes one entry. `change` borrows from it, and has no side if the entry is none of a diff's. */
static bool take_entry(struct str *rest, struct wheel_change *change)
{
    struct str after = *rest, fields;
    *change = (struct wheel_change){0};
    if (!str_eat(&after, STR(":")) || !str_cut(after, '\0', &fields, &after) ||
        !str_cut(after, '\0', &change->old.path, &after))
        return false;
    change->new.path = change->old.path;
    char status = 'U';
    if (!str_starts(fields, STR(":")) && !parse_fields(fields, change, &status))
        return false;
    if ((status == 'R' || status == 'C') && !str_cut(after, '\0', &change->new.path, &after))
        return false;
    if (status == 'U')
        change->old.mode = change->new.mode = 0;
    change->copied = status == 'C' && change->old.mode && change->new.mode;
    *rest = after;
    return true;
}

struct git_file git_file_copy(struct git_file file, struct arena *arena)
{
    if (!file.mode)
        return (struct git_file){0};
    return (struct git_file){file.mode, arena_str(arena, file.path), arena_str(arena, file.id)};
}

void wheel_changes_add(struct wheel_changes *changes, struct wheel_change change)
{
    change.old = git_file_copy(change.old, &changes->arena);
    change.new = git_file_copy(change.new, &changes->arena);
    VEC_PUSH(&changes->list, change);
}

static struct git_file submodule_side(struct git_file file, struct arena *arena)
{
    return file.mode == GIT_MODE_GITLINK ? git_file_copy(file, arena) : (struct git_file){0};
}

void wheel_changes_parse_raw(struct wheel_changes *changes, struct str *rest)
{
    for (struct wheel_change change; take_entry(rest, &change);) {
        if (git_file_is_wheel(&change.old) || git_file_is_wheel(&change.new))
            wheel_changes_add(changes, change);
        change.old = submodule_side(change.old, &changes->arena);
        change.new = submodule_side(change.new, &changes->arena);
        if (change.old.mode || change.new.mode)
            VEC_PUSH(&changes->submodules, change);
    }
}

void wheel_changes_format_raw(const struct wheel_changes *changes, struct buf *raw)
{
    for (size_t i = 0; i < changes->list.len; i++) {
        const struct wheel_change *change = &changes->list.items[i];
        const char *status = change->copied ? "C" : wheel_change_is_pair(change) ? "R" : "M";
        buf_printf(raw, ":%06o %06o %.*s %.*s %s%c", change->old.mode, change->new.mode,
                   STR_ARG(change->old.id), STR_ARG(change->new.id), status, '\0');
        if (*status != 'M')
            buf_printf(raw, "%s%c", change->old.path.ptr, '\0');
        buf_printf(raw, "%s%c", wheel_change_path(change).ptr, '\0');
    }
}

bool wheel_changes_have_addition(const struct wheel_changes *changes)
{
    for (size_t i = 0; i < changes->list.len; i++)
        if (wheel_change_is_addition(&changes->list.items[i]))
            return true;
    return false;
}

void wheel_changes_release(struct wheel_changes *changes)
{
    VEC_RELEASE(&changes->list);
    VEC_RELEASE(&changes->submodules);
    arena_release(&changes->arena);
}
