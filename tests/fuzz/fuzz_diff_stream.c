/* Every byte comes out once and in order, and the wheels do not depend on how the input is cut. */
#include "fuzz.h"

#include "git/stream/stream.h"

struct record {
    struct buf bytes;
    struct buf events;
    bool open;
};

static void on_text(void *context, struct str bytes)
{
    buf_add(&((struct record *)context)->bytes, bytes);
}

static void on_wheel(void *context, const struct wheel_section *section)
{
    struct record *record = context;
    const struct wheel_change *change = &section->change;
    REQUIRE(git_file_is_wheel(&change->old) || git_file_is_wheel(&change->new));
    REQUIRE(strlen(change->old.path.ptr) == change->old.path.len);
    REQUIRE(strlen(change->new.path.ptr) == change->new.path.len);
    buf_printf(&record->events, "%zu+%zu %s\n", record->bytes.len, section->bytes.len,
               wheel_change_path(change).ptr);
    buf_add(&record->bytes, section->bytes);
    REQUIRE(record->open);
}

static void on_diff_start(void *context)
{
    struct record *record = context;
    REQUIRE(!record->open);
    record->open = true;
}

static void on_diff_end(void *context)
{
    struct record *record = context;
    buf_printf(&record->events, "end %zu\n", record->bytes.len);
    record->open = false;
}

static struct buf read_in_blocks(struct str input, size_t size)
{
    struct record record = {0};
    struct diff_stream stream = {
        .handler = {on_text, on_wheel, on_diff_start, on_diff_end, &record},
        .whole_diffs = input.len % 2};
    for (struct str rest = input; rest.len; rest = str_skip(rest, size))
        diff_stream_feed(&stream, str_head(rest, size));
    diff_stream_finish(&stream);
    REQUIRE(str_eq(buf_str(&record.bytes), input) && !record.open);
    buf_release(&record.bytes);
    return record.events;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str input = {(const char *)data, size};
    struct buf whole = read_in_blocks(input, size), cut = read_in_blocks(input, 1 + size % 23);
    REQUIRE(str_eq(buf_str(&whole), buf_str(&cut)));
    buf_release(&whole);
    buf_release(&cut);
    return 0;
}
