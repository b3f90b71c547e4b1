/* The audit, the decoders and all that follows them. The input is two archives around a marker. */
#include "base/utf8.h"
#include "fuzz.h"
#include "render/dump.h"
#include "render/render.h"
#include "render/text/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str input = {(const char *)data, size}, marker = STR("<NEW WHEEL>");
    size_t split = min_size(str_find(input, marker), size);
    struct wheel_input old = {true, STR("demo-1.0-py3-none-any.whl"), str_head(input, split)};
    struct wheel_input new = {true, STR("demo-1.1-py3-none-any.whl"),
                              str_skip(input, split + marker.len)};
    struct compare_options options = {
        .lines = {.context = 3, .limits = LIMITS_DEFAULT}, .jobs = 1, .fold = size % 2};
    options.lines.limits.unpacked_bytes = 1 << 20;
    options.lines.limits.member_bytes = 1 << 17;
    options.lines.limits.diff_steps = 1 << 14;

    struct wheel_report report;
    struct out out = {.fd = -1};
    compare_wheels(&report, &old, &new, &options);
    REQUIRE(report.status != WHEEL_IDENTICAL || str_eq(old.bytes, new.bytes));
    render_text_wheel(&out, &report, &(struct render_options){0});
    dump_wheel(&out, &new, &options.lines.limits, 1);
    REQUIRE(utf8_is_valid(buf_str(&out.buf)));
    REQUIRE(str_find_byte(buf_str(&out.buf), '\033') == STR_NOT_FOUND);
    buf_release(&out.buf);
    wheel_report_release(&report);
    return 0;
}
