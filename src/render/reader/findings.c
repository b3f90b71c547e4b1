#include "render/reader/findings.h"

#include "base/map.h"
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

/* A mention in a text that may still move. */
struct extent {
    size_t start, end;
    const struct finding *finding;
};

struct builder {
    struct review_block review;
    struct topic topics[FINDING_COUNT];
    struct buf text;
    VEC(struct extent) extents; /* in `text` */
    bool all, cut, is_search;
    size_t repeated, filtered, filtered_warnings;
};

static enum level level_of(size_t id)
{
    return finding_kind((enum finding_id)id)->level;
}

bool finding_is_only_counted(const struct finding *finding, const struct render_options *options)
{
    return finding->shown_earlier && level_of(finding->id) != LEVEL_WARNING &&
           !options->all_findings;
}

/* Whether it is listed under its member, so that the list should give its line. */
static bool has_place(const struct finding *finding)
{
    return finding->new_lines.first && finding->member.len &&
           str_starts(finding->group, finding->member);
}

static void file_finding(struct builder *builder, const struct finding *finding)
{
    bool apart = builder->all && (finding->label.len || has_place(finding));
    struct topic *topic =
        &builder->topics[finding->listed_under && !apart ? finding->listed_under : finding->id];
    size_t index = topic->entries.len;
    if (finding->group.len && !apart)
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
    if (finding->label.len)
        return finding->label;
    return finding->subject.len ? finding->subject : finding_message(finding);
}

static void mention(struct builder *builder, const struct finding *finding, struct str words,
                    bool whole)
{
    struct buf *text = &builder->text;
    size_t start = text->len;
    builder->cut |= label_shortened(text, words, whole ? SIZE_MAX : MESSAGE_BYTES);
    VEC_PUSH(&builder->extents, (struct extent){start, text->len, finding});
    buf_puts(text, finding->accepted ? " (accepted)" : "");
}

/* A line of subjects that is being filled. */
struct list {
    struct builder *builder;
    bool whole, full;
    size_t width;
    size_t listed; /* findings */
};

/* The first subject always fits. */
static void list_subject(struct list *list, struct str group, const struct finding *finding,
                         size_t times)
{
    struct buf *text = &list->builder->text;
    size_t start = text->len;
    buf_puts(text, !list->listed ? "" : group.len ? "; " : ", ");
    label_shortened(text, group, list->whole ? SIZE_MAX : MESSAGE_BYTES);
    buf_puts(text, group.len ? ": " : "");
    mention(list->builder, finding, subject_of(finding), list->whole);
    if (has_place(finding))
        buf_printf(text, " %s line %u", times > 1 ? "from" : "at", finding->new_lines.first);
    if (times > 1)
        buf_printf(text, " (×%zu)", times);
    list->width += escaped_width(str_skip(buf_str(text), start));
    list->full = !list->whole && list->listed && list->width > LIST_COLUMNS;
    if (list->full) {
        text->len = start;
        list->builder->extents.len--;
    } else {
        list->listed += times;
    }
}

/* Equal subjects are listed once. */
static void list_entry(struct list *list, const struct entry *entry)
{
    struct map counts = {0};
    for (size_t i = 0; i < entry->findings.len; i++)
        ++*map_put(&counts, subject_of(entry->findings.items[i]), 0);
    for (size_t i = 0; i < entry->findings.len && !list->full; i++) {
        const struct finding *finding = entry->findings.items[i];
        size_t *times = map_get(&counts, subject_of(finding));
        if (*times)
            list_subject(list, i ? STR_NONE : finding->group, finding, *times);
        *times = 0;
    }
    map_release(&counts);
}

static void end_line(struct builder *builder, struct review_line line)
{
    struct arena *arena = &builder->review.arena;
    line.text = arena_str(arena, buf_str(&builder->text));
    line.mention_count = builder->extents.len;
    line.mentions = arena_array(arena, line.mention_count, sizeof *line.mentions);
    for (size_t i = 0; i < line.mention_count; i++) {
        struct extent at = builder->extents.items[i];
        line.mentions[i] =
            (struct mention){str_skip(str_head(line.text, at.end), at.start), at.finding};
    }
    VEC_PUSH(&builder->review.lines, line);
    builder->text.len = builder->extents.len = 0;
}

/* One line for `count` entries. `continued` says that earlier lines showed others of the id. */
static void add_line(struct builder *builder, const struct entry *entries, size_t count,
                     bool continued)
{
    const struct finding *first = entries->findings.items[0];
    bool is_guest = first->listed_under && entries->findings.len > 1;
    struct review_line line = {.kind = finding_kind(is_guest ? first->listed_under : first->id),
                               .accepted = true};
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < entries[i].findings.len; j++, line.count++)
            line.accepted &= entries[i].findings.items[j]->accepted;
    bool whole = builder->all || line.kind->level == LEVEL_WARNING;
    struct buf *text = &builder->text;
    if (line.count == 1) {
        mention(builder, first, finding_message(first), whole);
    } else {
        if (count > 1)
            buf_printf(text, "%zu %s: ", line.count, continued ? "more" : "in all");
        struct list list = {builder, whole, .width = text->len};
        for (size_t i = 0; i < count && !list.full; i++)
            list_entry(&list, &entries[i]);
        if (list.full && count > 1)
            buf_puts(text, ", …");
        else if (list.full)
            buf_printf(text, " and %zu more", line.count - list.listed);
        builder->cut |= list.full || count > 1 || first->label.len || has_place(first);
    }
    end_line(builder, line);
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
    builder->review.in_footer = builder->repeated + builder->filtered;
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
    if (builder->filtered) {
        buf_puts(text, text->len ? " Not listed: " : "Not listed: ");
        label_count(text, builder->filtered, "finding");
        buf_puts(text, builder->is_search ? " outside the search" : " outside the member globs");
        if (builder->filtered_warnings)
            buf_printf(text, ", %zu of them at the level warning", builder->filtered_warnings);
        buf_putc(text, '.');
    }
    builder->review.footer = arena_str(&builder->review.arena, buf_str(text));
}

static void topic_release(struct topic *topic)
{
    for (size_t i = 0; i < topic->entries.len; i++)
        VEC_RELEASE(&topic->entries.items[i].findings);
    VEC_RELEASE(&topic->entries);
    map_release(&topic->groups);
}

struct review_block review_block_of(const struct finding *findings, size_t count,
                                    const struct render_options *options)
{
    /* A page has room for all, behind toggles. */
    struct builder builder = {.all = options->all_findings || options->format == FORMAT_HTML,
                              .is_search = options->is_search};
    for (size_t i = 0; i < count; i++) {
        const struct finding *finding = &findings[i];
        if (finding->filtered) {
            builder.filtered++;
            builder.filtered_warnings += level_of(finding->id) == LEVEL_WARNING;
        } else if (finding_is_only_counted(finding, options)) {
            builder.repeated++;
        } else {
            file_finding(&builder, finding);
        }
    }
    share_lines(builder.topics, builder.all);
    for (size_t id = 0; id < FINDING_COUNT; id++)
        add_topic(&builder, &builder.topics[id]);
    add_footer(&builder);
    for (size_t id = 0; id < FINDING_COUNT; id++)
        topic_release(&builder.topics[id]);
    buf_release(&builder.text);
    VEC_RELEASE(&builder.extents);
    return builder.review;
}

void review_block_release(struct review_block *review)
{
    VEC_RELEASE(&review->lines);
    arena_release(&review->arena);
}
