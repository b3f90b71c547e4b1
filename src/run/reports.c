#include "run/reports.h"

#include "render/matrix.h"

/* For a document that has one level of detail, in which this wheel was compared with less. */
static void mark_hidden(struct wheel_report *wheel, const char *setting)
{
    struct str cause = arena_str(&wheel->arena, str_from(setting));
    wheel_report_add_note(wheel, "%s hides its hunks; --detail=full shows them", setting);
    for (size_t i = 0; i < wheel->member_count; i++)
        wheel->members[i].hidden_by = cause;
}

/* Options under which every wheel shows what it has, and says what it has not. */
static struct render_options common_options(struct reports *reports, struct run *run)
{
    if (!reports->options.len)
        return run_settings(run, NULL, STR_NONE).render;
    struct render_options common = reports->options.items[0];
    for (const struct render_options *own = reports->options.items;
         own < reports->options.items + reports->options.len; own++) {
        if (own->detail < common.detail) {
            common.detail = own->detail;
            common.detail_setting = own->detail_setting;
        }
        if (own->max_added_lines < common.max_added_lines)
            common.max_added_lines = own->max_added_lines;
    }
    for (size_t i = 0; common.detail == DETAIL_FULL && i < reports->options.len; i++)
        if (reports->options.items[i].detail != DETAIL_FULL)
            mark_hidden(&reports->wheels.items[i], reports->options.items[i].detail_setting);
    return common;
}

static struct str describe_left_out(const struct reports *reports, struct arena *arena)
{
    struct buf text = {0};
    if (reports->unselected)
        buf_printf(&text, "; %zu changed wheel%s not selected", reports->unselected,
                   reports->unselected == 1 ? " is" : "s are");
    if (reports->has_unselected_submodule)
        buf_puts(&text, "; a changed submodule is not selected");
    if (reports->unreviewed.len)
        buf_printf(&text, "; submodules not reviewed: %.*s",
                   STR_ARG(buf_str(&reports->unreviewed)));
    struct str sentence = text.len ? arena_str(arena, str_skip(buf_str(&text), 2)) : STR_NONE;
    buf_release(&text);
    return sentence;
}

void reports_print(struct reports *reports, struct run *run, struct str title, bool with_table)
{
    struct report report = {.title = title,
                            .left_out = describe_left_out(reports, &run->arena),
                            .wheels = reports->wheels.items,
                            .wheel_count = reports->wheels.len,
                            .findings = reports->findings,
                            .finding_count = reports->finding_count,
                            .with_table = with_table};
    if (run_format(run) != FORMAT_TEXT ||
        !details_differ(reports->options.items, reports->options.len)) {
        struct render_options options = common_options(reports, run);
        render_report(&run->out, &report, &options);
        return;
    }
    if (with_table) {
        render_text_table(&run->out, &report, &reports->options.items[0], false);
        buf_putc(&run->out.buf, '\n');
    }
    for (size_t i = 0; i < reports->wheels.len; i++)
        render_text_wheel(&run->out, &reports->wheels.items[i], &reports->options.items[i]);
}

void reports_release(struct reports *reports)
{
    for (size_t i = 0; i < reports->wheels.len; i++)
        wheel_report_release(&reports->wheels.items[i]);
    VEC_RELEASE(&reports->wheels);
    VEC_RELEASE(&reports->options);
    buf_release(&reports->unreviewed);
    *reports = (struct reports){0};
}
