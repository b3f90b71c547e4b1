#include "render/matrix_builds.h"

#include "base/map.h"
#include "parse/native.h"
#include "render/matrix_facts.h"
#include "render/reader/labels.h"

enum {
    SHORT_LINES = 60, /* so many lines of the first binaries are printed in any case */
    WHEEL_LINES = 14, /* about what is printed around a wheel's members */
    MEMBER_LINES = 9, /* and around a member's hunks */
};

/* What the wheels so far have shown. */
struct memory {
    struct map first_wheels;         /* of each member's name, and of each line after it */
    size_t wheel;                    /* the number of the one at hand */
    VEC(struct member_change *) own; /* its binaries that have something new */
    size_t room;                     /* the lines that such binaries may still fill */
    bool has_printed;                /* some binary, in full */
    bool *is_cut;                    /* for each wheel: its note does not have all its lines */
    struct fact_counts counts;
    struct buf key;
    bool is_binary; /* the member that `key` is of */
    struct arena arena;
};

/* Remembers the key. What a wheel with a cut note has had is still to be shown. */
static bool was_shown(struct memory *memory)
{
    size_t *first = map_get(&memory->first_wheels, buf_str(&memory->key));
    if (!first)
        map_put(&memory->first_wheels, arena_str(&memory->arena, buf_str(&memory->key)),
                memory->wheel);
    else if (memory->is_binary && memory->is_cut[*first])
        *first = memory->wheel;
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

static bool is_info_file(const struct member_change *change, const char *name)
{
    struct str folder, rest;
    return str_cut(member_change_path(change), '/', &folder, &rest) &&
           str_ends(folder, STR(".dist-info")) && str_is(rest, name);
}

/* `memory->key` names the member. Returns how many lines stay. */
static size_t hide_lines(struct memory *memory, struct member_change *change)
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
            if (memory->is_binary)
                fact_add_key(&memory->key, change, text);
            else /* The tags are in the wheel's title. */
                buf_add(&memory->key, str_starts(text, STR("Tag: ")) ? STR("Tag") : text);
            bool is_repeated = was_shown(memory) || (memory->wheel && memory->is_binary &&
                                                     fact_is_file_name(change, at.line));
            left += !is_repeated;
            if (is_repeated && memory->is_binary) {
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
    bool is_binary = memory->is_binary = change->body.kind == BODY_BINARY;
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
    change->shown_earlier = !hide_lines(memory, change) && is_known;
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

/* About as many as are printed of it. */
static size_t cost_of(const struct member_change *change)
{
    size_t lines = matrix_lines_of(change);
    return lines || change->body.kind == BODY_BINARY ? MEMBER_LINES + lines * 3 / 2 : 1;
}

static void fit_binaries(struct memory *memory, struct wheel_report *wheel)
{
    size_t facts = 0, cost = memory->has_printed ? WHEEL_LINES : 0;
    for (size_t i = 0; i < memory->own.len; i++) {
        facts += max_size(matrix_lines_of(memory->own.items[i]), 1);
        cost += cost_of(memory->own.items[i]);
    }
    if (!facts)
        return;
    if (memory->has_printed ? facts > FEW_FACTS && cost <= memory->room
                            : cost <= max_size(memory->room, SHORT_LINES)) {
        memory->room -= min_size(cost, memory->room);
        memory->has_printed = true;
    } else {
        memory->is_cut[memory->wheel] =
            !facts_sum_up(wheel, memory->own.items, memory->own.len, &memory->counts);
    }
}

/* What the binaries of the shortest wheel take, and half of that wheel more. */
static size_t room_for_binaries(const struct platform *platforms, size_t count)
{
    size_t room = SIZE_MAX;
    for (const struct platform *platform = platforms; platform < platforms + count; platform++) {
        const struct wheel_report *shown = wheel_as_shown(platform->wheel);
        size_t halves = WHEEL_LINES;
        for (size_t i = 0; i < shown->member_count; i++)
            halves +=
                cost_of(&shown->members[i]) * (shown->members[i].body.kind == BODY_BINARY ? 3 : 1);
        room = min_size(room, halves / 2);
    }
    return room;
}

void matrix_share_builds(struct platform *platforms, size_t count)
{
    struct memory memory = {.room = room_for_binaries(platforms, count)};
    memory.is_cut = arena_array(&memory.arena, count, sizeof *memory.is_cut);
    for (size_t i = 0; i < count; i++)
        fact_counts_add(&memory.counts, wheel_as_shown(platforms[i].wheel));
    for (; memory.wheel < count; memory.wheel++) {
        struct wheel_report *wheel = platforms[memory.wheel].wheel;
        const struct wheel_report *shown = wheel_as_shown(wheel);
        memory.own.len = 0;
        for (size_t i = 0; i < shown->member_count; i++)
            share_member(&memory, &shown->members[i]);
        if (memory.wheel)
            share_findings(wheel);
        fit_binaries(&memory, wheel);
    }
    VEC_RELEASE(&memory.own);
    fact_counts_release(&memory.counts);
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
