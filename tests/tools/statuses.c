/* statuses OLD NEW...: compares OLD with each NEW as a reader's diff would, and prints the status.
 */
#include <stdio.h>

#include "base/file.h"
#include "compare/compare.h"
#include "render/render.h"
#include "render/text/text.h"

static struct wheel_input input_of(struct file_bytes *file, const char *path)
{
    struct error error;
    if (!file_load(file, path, &error))
        fatal(error.text);
    return (struct wheel_input){true, str_from(path), file->bytes};
}

int main(int argc, char **argv)
{
    static const char *const names[] = {
        [WHEEL_CHANGED] = "changed",     [WHEEL_ADDED] = "added",
        [WHEEL_DELETED] = "deleted",     [WHEEL_REPACKED] = "repacked",
        [WHEEL_IDENTICAL] = "identical", [WHEEL_UNREADABLE] = "unreadable",
    };
    const struct compare_options options = {.lines = {.context = 3, .limits = LIMITS_DEFAULT},
                                            .jobs = 1};
    struct file_bytes old_file, new_file;
    struct wheel_input old = input_of(&old_file, argv[1]);
    for (int i = 2; i < argc; i++) {
        struct wheel_input new = input_of(&new_file, argv[i]);
        struct wheel_report report;
        struct out text = {.fd = -1};
        compare_wheels(&report, &old, &new, &options);
        render_text_wheel(&text, &report, &(struct render_options){0});
        puts(names[report.status]);
        buf_release(&text.buf);
        wheel_report_release(&report);
        file_release(&new_file);
    }
    file_release(&old_file);
    return 0;
}
