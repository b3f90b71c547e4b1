/*
 * Fills every field of a report with the input's texts, which 0xFE separates, and renders it in
 * every format. A text's first byte also makes the choices beside it.
 */
#include "fuzz.h"

#include <utf8proc.h>

#include "render/render.h"

struct source {
    struct str all, rest;
    struct arena *arena;
};

/* Starts again at the end, so that a short input reaches every field too. */
static struct str next_text(struct source *source)
{
    struct str text = STR("");
    if (!source->rest.len)
        source->rest = source->all;
    str_next(&source->rest, '\xfe', &text);
    return text;
}

static unsigned choose(struct source *source, unsigned count)
{
    struct str text = next_text(source);
    return text.len ? (uint8_t)text.ptr[0] % count : 0;
}

static struct hunk make_hunk(struct source *source)
{
    struct hunk hunk = {.old_start = 1, .new_start = 1, .function = next_text(source)};
    hunk.line_count = 1 + choose(source, 8);
    hunk.lines = arena_array(source->arena, hunk.line_count, sizeof *hunk.lines);
    for (size_t i = 0; i < hunk.line_count; i++) {
        struct str text = next_text(source);
        unsigned choice = choose(source, 256);
        char origin = "-+ "[choice % 3];
        hunk.lines[i] =
            (struct line){text.ptr, (uint32_t)text.len, origin, choice > 240, choice % 16 == 15};
        hunk.old_count += origin != '+';
        hunk.new_count += origin != '-';
    }
    return hunk;
}

static struct member_side make_member_side(struct source *source, bool present)
{
    if (!present)
        return (struct member_side){0};
    struct member_side side = {.path = next_text(source)};
    side.bytes = next_text(source);
    side.size = side.bytes.len;
    side.executable = choose(source, 2);
    side.has_digest = choose(source, 2);
    side.digest = sha256_of(side.bytes);
    side.problem = choose(source, 4) == 3 ? next_text(source) : STR_NONE;
    return side;
}

static void make_member(struct source *source, struct member_change *change)
{
    change->status = choose(source, 4);
    change->body.kind = choose(source, 3);
    change->old = make_member_side(source, change->status != MEMBER_ADDED);
    change->new = make_member_side(source, change->status != MEMBER_DELETED);
    struct hunk hunk = make_hunk(source);
    change->body.hunks = (struct hunks){arena_copy_array(source->arena, &hunk, 1, sizeof hunk), 1};
    change->added = hunk.new_count;
    for (size_t i = 0; i < hunk.line_count; i++) {
        hunk.lines[i].hidden = hunk.lines[i].origin == ' ' ? LINE_SHOWN : choose(source, 3);
        change->folded += hunk.lines[i].hidden != LINE_SHOWN;
    }
    change->body.label = next_text(source);
    change->note = next_text(source);
    change->shared_by = next_text(source);
    change->hidden_by = choose(source, 4) == 3 ? next_text(source) : STR_NONE;
}

static void make_wheel_side(struct source *source, struct wheel_side *side)
{
    struct str *texts[] = {&side->path, &side->name, &side->version, &side->tag};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = next_text(source);
    side->present = true;
    side->tags = &side->tag;
    side->tag_count = 1;
    side->problem = choose(source, 4) == 3 ? next_text(source) : STR_NONE;
}

static void add_finding(struct source *source, struct wheel_report *wheel)
{
    struct finding finding = {.id = choose(source, FINDING_COUNT)};
    struct str *texts[] = {&finding.member, &finding.subject, &finding.old,
                           &finding.new,    &finding.message, &finding.group};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = next_text(source);
    for (unsigned copies = 1 + choose(source, 3); copies; copies--)
        wheel_report_add_finding(wheel, finding);
}

static void make_wheel(struct source *source, struct wheel_report *wheel)
{
    wheel->status = choose(source, WHEEL_UNREADABLE + 1);
    make_wheel_side(source, &wheel->old);
    make_wheel_side(source, &wheel->new);
    VEC_PUSH(&wheel->notes, next_text(source));
    for (int i = 0; i < 3; i++)
        add_finding(source, wheel);
    wheel_report_sort_findings(wheel);
    wheel->member_count = choose(source, 64) == 63 ? 45 : 2;
    wheel->members = arena_array(source->arena, wheel->member_count, sizeof *wheel->members);
    for (size_t i = 0; i < wheel->member_count; i++)
        make_member(source, &wheel->members[i]);
    struct fold *fold = wheel->folds = arena_array(source->arena, 1, sizeof *fold);
    wheel->fold_count = 1;
    fold->kind = choose(source, FOLD_LINE_ENDINGS + 1);
    fold->old = next_text(source);
    fold->new = next_text(source);
    fold->example_member = next_text(source);
    fold->example = make_hunk(source);
}

/* The length of a colour sequence of ours at the start of `text`, or zero. */
static size_t own_color(struct str text)
{
    static const char *const known[] = {"\033[m",   "\033[1m",  "\033[2m",    "\033[7m",
                                        "\033[27m", "\033[33m", "\033[1;31m", "\033[32m"};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (str_starts(text, str_from(known[i])))
            return strlen(known[i]);
    return 0;
}

static void require_clean(struct str text, bool color)
{
    while (text.len) {
        size_t width = color && text.ptr[0] == '\033' ? own_color(text) : 0;
        if (!width) {
            int32_t code;
            width = (size_t)utf8proc_iterate((const uint8_t *)text.ptr, (ssize_t)text.len, &code);
            REQUIRE(code >= ' ' || code == '\n' || code == '\t');
            REQUIRE(code < 0x7f || code > 0x9f);
            REQUIRE((code < 0x2028 || code > 0x202e) && (code < 0x2066 || code > 0x2069));
        }
        text = str_skip(text, width);
    }
}

static uint64_t take_range_count(struct str *header)
{
    struct str range, start, count;
    uint64_t value = 1;
    REQUIRE(str_next(header, ' ', &range));
    REQUIRE(!str_cut(range, ',', &start, &count) || str_to_u64(count, &value));
    return value;
}

/* No text starts a line of its own, and every hunk has the lines that its header promises. */
static void require_sound_hunks(struct str text)
{
    uint64_t old = 0, new = 0;
    for (struct str line; str_next(&text, '\n', &line);) {
        REQUIRE(line.len);
        if (line.ptr[0] == '\\')
            continue;
        if (old || new) {
            REQUIRE(strchr("-+ ", line.ptr[0]));
            old -= line.ptr[0] != '+';
            new -= line.ptr[0] != '-';
        } else if (str_eat(&line, STR("@@ "))) {
            old = take_range_count(&line);
            new = take_range_count(&line);
        } else {
            REQUIRE(ascii_is_alpha(line.ptr[0]) || str_starts(line, STR("--- ")) ||
                    str_starts(line, STR("+++ ")));
        }
    }
    REQUIRE(!old && !new);
}

static void check(struct report report, struct render_options options)
{
    struct out out = {.fd = -1};
    render_report(&out, &report, &options);
    if (options.format != FORMAT_PATCH)
        require_clean(buf_str(&out.buf), options.color);
    if (options.format == FORMAT_TEXT && !report.with_table)
        require_sound_hunks(buf_str(&out.buf));
    if (options.format == FORMAT_MARKDOWN)
        REQUIRE(out.buf.len < 65000);
    buf_release(&out.buf);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct wheel_report wheels[2] = {0};
    struct source source = {{(const char *)data, size}, .arena = &wheels->arena};
    struct report report = {next_text(&source), next_text(&source), wheels, 1 + choose(&source, 2)};
    for (size_t i = 0; i < report.wheel_count; i++)
        make_wheel(&source, &wheels[i]);

    struct render_options options = {.max_added_lines = UINT64_MAX};
    check(report, options);
    report.with_table = true;
    for (options.format = FORMAT_PATCH; options.format <= FORMAT_HTML; options.format++)
        check(report, options);
    check(report, (struct render_options){
                      .color = true, .colors[COLOR_NEW] = "\033[32m", .line_numbers = true});
    for (size_t i = 0; i < report.wheel_count; i++)
        wheel_report_release(&wheels[i]);
    return 0;
}
