/*
 * all_findings FORMAT [COPIES]: a report with every finding id. Each message is "about-ID-N".
 * With no COPIES each id is there once and no list is cut. "ids" lists id, level and title.
 */
#include <stdio.h>
#include <unistd.h>

#include "render/render.h"

static void list_ids(void)
{
    for (enum finding_id id = 0; id < FINDING_COUNT; id++) {
        const struct finding_kind *kind = finding_kind(id);
        printf("%s\t%s\t%s\n", kind->name, level_name(kind->level), kind->title);
    }
}

static void add_findings(struct wheel_report *wheel, uint64_t copies)
{
    for (enum finding_id id = 0; id < FINDING_COUNT; id++) {
        for (unsigned copy = 0; copy < copies; copy++) {
            struct str text =
                arena_printf(&wheel->arena, "about-%s-%u", finding_kind(id)->name, copy);
            wheel_report_add_finding(wheel, (struct finding){id, .subject = text, .message = text});
        }
    }
}

int main(int argc, char **argv)
{
    static const char *const formats[] = {"text", "patch", "numstat", "json", "markdown", "html"};
    struct render_options options = {.all_findings = argc == 2};
    uint64_t copies = 1;
    if (argc < 2 || (argc > 2 && !str_to_u64(str_from(argv[2]), &copies)))
        return 2;
    if (strcmp(argv[1], "ids") == 0) {
        list_ids();
        return 0;
    }
    while (strcmp(argv[1], formats[options.format]) != 0)
        if (++options.format == COUNT_OF(formats))
            return 2;

    struct wheel_side side = {true, STR("demo.whl"), STR("demo"), STR("1.0")};
    struct wheel_report wheel = {.old = side, .new = side};
    add_findings(&wheel, copies);
    struct out out = {.fd = STDOUT_FILENO};
    render_report(&out, &(struct report){.wheels = &wheel, .wheel_count = 1}, &options);
    out_flush(&out);
    buf_release(&out.buf);
    wheel_report_release(&wheel);
    return 0;
}
