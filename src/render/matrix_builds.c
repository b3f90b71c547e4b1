#include "render/matrix_builds.h"

#include "base/map.h"
#include "parse/native.h"
#include "render/reader/labels.h"

enum {
    FEW_FACTS = 8,    /* so many of a wheel's own lines of descriptions go into one note */
    WHEEL_LINES = 14, /* about what is printed around a wheel's members */
    MEMBER_LINES = 9, /* and around a member's hunks */
};

/* What the wheels so far have shown. */
struct memory {
    struct map first_wheels;         /* of each member's name, and of each line after it */
    size_t wheel;                    /* the number of the one at hand */
    VEC(struct member_change *) own; /* its binaries that have something new */
    size_t room;                     /* the lines that such binaries may still fill */
    struct buf key;
    struct arena arena;
};

static bool was_shown(struct memory *memory)
{
    const size_t *first = map_get(&memory->first_wheels, buf_str(&memory->key));
    if (!first)
        map_put(&memory->first_wheels, arena_str(&memory->arena, buf_str(&memory->key)),
                memory->wheel);
    return first && *first != memory->wheel;
}

/* "_core" for _core.cpython-312-darwin.so and _core.cp312-win32.pyd. False if it is no library. */
static bool add_library_name(struct buf *key, struct str path)
{
    if (!native_stable_name(str_basename(path), key))
        return false;
    key->len = str_rfind_byte(buf_str(key), '.');
    return true;
}

/* A line of a description, without what differs between the platforms of any release. */
static void add_fact(struct buf *key, const struct member_change *change, struct str line)
{
    struct str label, value;
    str_cut(line, ' ', &label, &value);
    value = str_trim(value);
    buf_add(key, label);
    buf_putc(key, ' ');
    if (str_is(label, "imports") || str_is(label, "exports")) {
        if (str_starts(change->body.label, STR("Mach-O")))
            str_eat(&value, STR("_"));
    } else if ((str_is(label, "name") || str_is(label, "links")) &&
               native_stable_name(value, key)) {
        return;
    }
    buf_add(key, value);
}

static bool is_info_file(const struct member_change *change, const char *name)
{
    struct str folder, rest;
    return str_cut(member_change_path(change), '/', &folder, &rest) &&
           str_ends(folder, STR(".dist-info")) && str_is(rest, name);
}

/* `memory->key` names the member. Returns how many lines stay. */
static size_t hide_lines(struct memory *memory, struct member_change *change, bool is_binary)
{
    size_t name_size = memory->key.len, left = 0;
    for (size_t i = 0; i < change->body.hunks.len; i++) {
        for (struct line_walk at = hunk_walk(&change->body.hunks.items[i]); at.line;
             line_walk_next(&at)) {
            struct str text = line_content(at.line);
            if (at.line->origin == ' ' || at.line->hidden)
                continue;
            memory->key.len = name_size;
            buf_putc(&memory->key, at.line->origin);
            if (is_binary)
                add_fact(&memory->key, change, text);
            else /* The tags are in the wheel's title. */
                buf_add(&memory->key, str_starts(text, STR("Tag: ")) ? STR("Tag") : text);
            bool is_repeated = was_shown(memory);
            left += !is_repeated;
            if (is_repeated && is_binary) {
                at.line->hidden = LINE_HIDDEN;
                change->repeated++;
            }
        }
    }
    return left;
}

static void share_member(struct memory *memory, struct member_change *change)
{
    struct buf *key = &memory->key;
    bool is_binary = change->body.kind == BODY_BINARY;
    if (change->shown_earlier || !member_change_is_selected(change) ||
        change->body.kind == BODY_NOT_COMPARED)
        return;
    key->len = 0;
    buf_printf(key, "%d %d %d ", change->status == MEMBER_RENAMED ? MEMBER_CHANGED : change->status,
               change->old.executable < change->new.executable, is_binary);
    if (is_binary) {
        /* Anything else that is binary is the same only if its bytes are. */
        bool is_described = change->body.label.len
                                ? str_ends(change->body.label, STR(" description"))
                                : change->status != MEMBER_ADDED;
        if (!is_described || !add_library_name(key, member_change_path(change)))
            return;
    } else if (is_info_file(change, "RECORD") &&
               change->explained == change->added + change->deleted) {
        change->shown_earlier = memory->wheel > 0;
        return;
    } else if (is_info_file(change, "WHEEL") && change->body.hunks.len) {
        buf_puts(key, "WHEEL");
    } else {
        return;
    }
    buf_putc(key, '\n');
    bool is_known = was_shown(memory);
    change->shown_earlier = !hide_lines(memory, change, is_binary) && is_known;
    if (is_binary && change->shown_earlier)
        change->repeated = max_size(change->repeated, 1);
    else if (is_binary)
        VEC_PUSH(&memory->own, change);
}

/* That a binary came or changed is no news where the binary is none. */
static void share_findings(struct wheel_report *wheel)
{
    const struct wheel_report *shown = wheel_as_shown(wheel);
    struct map news = {0};
    for (size_t i = 0; i < shown->member_count; i++)
        if (!shown->members[i].shown_earlier)
            map_put(&news, member_change_path(&shown->members[i]), i);
    for (size_t i = 0; i < wheel->findings.len; i++) {
        struct finding *finding = &wheel->findings.items[i];
        if (finding->id == FINDING_NATIVE_ADDED || finding->id == FINDING_NATIVE_CHANGED)
            finding->shown_earlier = !map_get(&news, finding->member);
    }
    map_release(&news);
}

/* Lists a binary's lines of one sign while `*count`, which counts them all, is below FEW_FACTS. */
static void list_facts(struct buf *list, const struct member_change *change, char origin,
                       size_t *count)
{
    bool is_first = true;
    for (size_t i = 0; i < change->body.hunks.len; i++) {
        for (struct line_walk at = hunk_walk(&change->body.hunks.items[i]); at.line;
             line_walk_next(&at)) {
            if (at.line->origin != origin || at.line->hidden || ++*count > FEW_FACTS)
                continue;
            struct str label, value;
            str_cut(line_content(at.line), ' ', &label, &value);
            buf_puts(list, !list->len ? "" : is_first ? "; " : ", ");
            if (is_first)
                buf_printf(list, "%.*s: ", STR_ARG(str_basename(member_change_path(change))));
            buf_printf(list, "%c%.*s %.*s", origin, STR_ARG(label), STR_ARG(str_trim(value)));
            is_first = false;
        }
    }
}

/* Puts a note in the place of the wheel's own binaries, with what they gain first. */
static void sum_up(struct memory *memory, struct wheel_report *wheel)
{
    struct buf list = {0};
    size_t count = 0;
    for (const char *origin = "+-"; *origin; origin++)
        for (size_t i = 0; i < memory->own.len; i++)
            list_facts(&list, memory->own.items[i], *origin, &count);
    for (size_t i = 0; i < memory->own.len; i++) {
        struct member_change *change = memory->own.items[i];
        if (!matrix_lines_of(change) && ++count <= FEW_FACTS)
            buf_printf(&list, "%s%.*s: %s", list.len ? "; " : "",
                       STR_ARG(str_basename(member_change_path(change))),
                       member_status_name(change->status));
        change->shown_earlier = true;
        change->repeated = max_size(change->repeated, 1);
    }
    if (count > FEW_FACTS)
        buf_printf(&list, "; and %zu more, which a review of this wheel alone shows",
                   count - FEW_FACTS);
    wheel_report_add_note(wheel, "Unlike the binaries above: %s", buf_cstr(&list));
    buf_release(&list);
}

/* The later wheels' binaries together may take half the lines of the first wheel. */
static void fit_binaries(struct memory *memory, struct wheel_report *wheel)
{
    size_t facts = 0;
    for (size_t i = 0; i < memory->own.len; i++)
        facts += max_size(matrix_lines_of(memory->own.items[i]), 1);
    size_t lines = WHEEL_LINES + MEMBER_LINES * memory->own.len + facts * 3 / 2;
    if (facts > FEW_FACTS && lines <= memory->room)
        memory->room -= lines;
    else if (facts)
        sum_up(memory, wheel);
}

/* A low estimate. */
static size_t printed_lines(const struct wheel_report *shown)
{
    size_t count = WHEEL_LINES + shown->member_count;
    for (size_t i = 0; i < shown->member_count; i++) {
        size_t lines = matrix_lines_of(&shown->members[i]);
        count += lines ? MEMBER_LINES + lines : 0;
    }
    return count;
}

void matrix_share_builds(struct platform *platforms, size_t count)
{
    struct memory memory = {0};
    for (; memory.wheel < count; memory.wheel++) {
        struct wheel_report *wheel = platforms[memory.wheel].wheel;
        const struct wheel_report *shown = wheel_as_shown(wheel);
        memory.own.len = 0;
        for (size_t i = 0; i < shown->member_count; i++)
            share_member(&memory, &shown->members[i]);
        if (memory.wheel) {
            share_findings(wheel);
            fit_binaries(&memory, wheel);
        } else {
            memory.room = printed_lines(shown) / 2;
        }
    }
    VEC_RELEASE(&memory.own);
    map_release(&memory.first_wheels);
    buf_release(&memory.key);
    arena_release(&memory.arena);
}

size_t matrix_lines_of(const struct member_change *change)
{
    size_t count = 0;
    for (size_t i = 0; member_change_is_selected(change) && i < change->body.hunks.len; i++)
        for (struct line_walk at = hunk_walk(&change->body.hunks.items[i]); at.line;
             line_walk_next(&at))
            count += at.line->origin != ' ' && !at.line->hidden;
    return count;
}
