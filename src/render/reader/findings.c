#include "render/reader/findings.h"

#include "render/escape.h"
#include "render/reader/labels.h"

enum {
    MAX_LINES = 23,      /* 25 with the heading and the footer */
    MAX_INFO_LINES = 4,  /* for one id: a long list of minor facts is not read */
    LIST_COLUMNS = 80,   /* about 120 with the level, the title and "and 12 more" */
    MESSAGE_BYTES = 400, /* of a finding that has a line to itself */
};

/* What wants a line: one finding, or all those of one id and group. */
struct entry {
    VEC(const struct finding *) findings;
};

/* The findings of one id. */
struct topic {
    VEC(struct entry) entries;
    struct map groups; /* to an index of `entries` */
    size_t count;
    size_t lines; /* how many it is given */
};

struct builder {
    struct review_block review;
    struct topic topics[FINDING_COUNT];
    struct buf text;
    bool all, cut;
    size_t repeated;
};

static enum level level_of(size_t id)
{
    return finding_kind((enum finding_id)id)->level;
}

static void add_key_part(struct buf *key, struct str part)
{
    buf_printf(key, "%zu:", part.len);
    buf_add(key, part);
}

/* Remembers the finding, and says whether another wheel had it first. */
static bool was_seen(struct review_memory *memory, const struct wheel_report *wheel,
                     const struct finding *finding, struct buf *key)
{
    const struct str parts[] = {wheel_project(wheel), wheel->old.version, wheel->new.version,
                                finding->group,       finding->subject,   finding->message};
    key->len = 0;
    buf_putc(key, (char)finding->id);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        add_key_part(key, parts[i]);
    const size_t *owner = map_get(&memory->seen, buf_str(key));
    if (!owner)
        map_put(&memory->seen, arena_str(&memory->arena, buf_str(key)), (uintptr_t)wheel);
    return owner && *owner != (uintptr_t)wheel;
}

static void file_finding(struct topic *topic, const struct finding *finding)
{
    size_t index = topic->entries.len;
    if (finding->group.len)
        index = *map_put(&topic->groups, finding->group, index);
    if (index == topic->entries.len)
        VEC_PUSH(&topic->entries, (struct entry){0});
    VEC_PUSH(&topic->entries.items[index].findings, finding);
    topic->count++;
}

/* Hands out `spare` lines in turn to the ids of one level. Returns how many are left. */
static size_t deal_lines(struct topic *topics, enum level level, size_t most, size_t spare)
{
    for (size_t round = 1; round < most && spare; round++)
        for (size_t id = 0; id < FINDING_COUNT && spare; id++)
            if (level_of(id) == level && topics[id].lines == round &&
                round < topics[id].entries.len) {
                topics[id].lines++;
                spare--;
            }
    return spare;
}

/* Warnings use up the spare lines, but never another id's first line. */
static void share_lines(struct topic *topics, bool all)
{
    size_t used = 0, first_lines = 0;
    for (size_t id = 0; id < FINDING_COUNT; id++) {
        struct topic *topic = &topics[id];
        if (all || level_of(id) == LEVEL_WARNING)
            topic->lines = topic->entries.len;
        else if (topic->count && first_lines++ < MAX_LINES)
            topic->lines = 1;
        used += topic->lines;
    }
    if (all || used >= MAX_LINES)
        return;
    size_t spare = deal_lines(topics, LEVEL_NOTICE, MAX_LINES, MAX_LINES - used);
    deal_lines(topics, LEVEL_INFO, MAX_INFO_LINES, spare);
}

static struct str subject_of(const struct finding *finding)
{
    return finding->subject.len ? finding->subject : finding_message(finding);
}

/* A line of subjects that is being filled. */
struct list {
    struct buf *text;
    bool whole, full;
    size_t width;
    size_t listed; /* findings */
};

/* The first subject always fits. */
static void list_subject(struct list *list, const char *separator, struct str group,
                         struct str subject, size_t times)
{
    size_t start = list->text->len, limit = list->whole ? SIZE_MAX : MESSAGE_BYTES;
    buf_puts(list->text, list->listed ? separator : "");
    label_shortened(list->text, group, limit);
    buf_puts(list->text, group.len ? ": " : "");
    label_shortened(list->text, subject, limit);
    if (times > 1)
        buf_printf(list->text, " (×%zu)", times);
    list->width += escaped_width(str_skip(buf_str(list->text), start));
    list->full = !list->whole && list->listed && list->width > LIST_COLUMNS;
    if (list->full)
        list->text->len = start;
    else
        list->listed += times;
}

/* Equal subjects are listed once. */
static void list_entry(struct list *list, const struct entry *entry)
{
    struct map counts = {0};
    for (size_t i = 0; i < entry->findings.len; i++)
        ++*map_put(&counts, subject_of(entry->findings.items[i]), 0);
    for (size_t i = 0; i < entry->findings.len && !list->full; i++) {
        const struct finding *finding = entry->findings.items[i];
        struct str group = i ? STR_NONE : finding->group;
        size_t *times = map_get(&counts, subject_of(finding));
        if (*times)
            list_subject(list, group.len ? "; " : ", ", group, subject_of(finding), *times);
        *times = 0;
    }
    map_release(&counts);
}

static bool has_one_member(const struct entry *entry)
{
    for (size_t i = 1; i < entry->findings.len; i++)
        if (!str_eq(entry->findings.items[i]->member, entry->findings.items[0]->member))
            return false;
    return true;
}

/* One line for `count` entries. `continued` says that earlier lines showed others of the id. */
static void add_line(struct builder *builder, const struct entry *entries, size_t count,
                     bool continued)
{
    const struct finding *first = entries->findings.items[0];
    struct review_line line = {.kind = finding_kind(first->id)};
    for (size_t i = 0; i < count; i++)
        line.count += entries[i].findings.len;
    bool whole = builder->all || line.kind->level == LEVEL_WARNING;
    struct buf *text = &builder->text;
    text->len = 0;
    if (count == 1 && has_one_member(entries))
        line.finding = first;
    if (line.count == 1) {
        builder->cut |=
            label_shortened(text, finding_message(first), whole ? SIZE_MAX : MESSAGE_BYTES);
    } else {
        if (count > 1)
            buf_printf(text, "%zu %s: ", line.count, continued ? "more" : "in all");
        struct list list = {text, whole, .width = text->len};
        for (size_t i = 0; i < count && !list.full; i++)
            list_entry(&list, &entries[i]);
        if (list.full && count > 1)
            buf_puts(text, ", …");
        else if (list.full)
            buf_printf(text, " and %zu more", line.count - list.listed);
        builder->cut |= list.full || count > 1;
    }
    line.text = arena_str(&builder->review.arena, buf_str(text));
    VEC_PUSH(&builder->review.lines, line);
}

static void add_topic(struct builder *builder, const struct topic *topic)
{
    for (size_t i = 0; i < topic->lines; i++)
        add_line(builder, &topic->entries.items[i],
                 i + 1 < topic->lines ? 1 : topic->entries.len - i, i > 0);
}

static void add_footer(struct builder *builder)
{
    struct buf *text = &builder->text;
    text->len = 0;
    builder->review.in_footer = builder->repeated;
    for (enum finding_id id = 0; id < FINDING_COUNT; id++) {
        const struct topic *topic = &builder->topics[id];
        if (topic->count && !topic->lines) {
            buf_puts(text, text->len ? ", " : "Also: ");
            buf_printf(text, "%s (%zu)", finding_kind(id)->title, topic->count);
            builder->review.in_footer += topic->count;
        }
    }
    if (text->len)
        buf_puts(text, ". ");
    if (builder->repeated) {
        label_count(text, builder->repeated, "finding");
        buf_puts(text, " as for an earlier wheel above. ");
    }
    if (text->len || builder->cut)
        buf_puts(text, "--all-findings (whl.allFindings) shows every finding in full.");
    builder->review.footer = arena_str(&builder->review.arena, buf_str(text));
}

static void topic_release(struct topic *topic)
{
    for (size_t i = 0; i < topic->entries.len; i++)
        VEC_RELEASE(&topic->entries.items[i].findings);
    VEC_RELEASE(&topic->entries);
    map_release(&topic->groups);
}

struct review_block review_block_of(const struct wheel_report *wheel, bool all,
                                    struct review_memory *memory)
{
    struct builder builder = {.all = all};
    for (size_t i = 0; i < wheel->findings.len; i++) {
        const struct finding *finding = &wheel->findings.items[i];
        if (memory && level_of(finding->id) != LEVEL_WARNING &&
            was_seen(memory, wheel, finding, &builder.text))
            builder.repeated++;
        else
            file_finding(&builder.topics[finding->id], finding);
    }
    share_lines(builder.topics, all);
    for (size_t id = 0; id < FINDING_COUNT; id++)
        add_topic(&builder, &builder.topics[id]);
    add_footer(&builder);
    for (size_t id = 0; id < FINDING_COUNT; id++)
        topic_release(&builder.topics[id]);
    buf_release(&builder.text);
    return builder.review;
}

void review_block_release(struct review_block *review)
{
    VEC_RELEASE(&review->lines);
    arena_release(&review->arena);
}

void review_memory_release(struct review_memory *memory)
{
    map_release(&memory->seen);
    arena_release(&memory->arena);
}
