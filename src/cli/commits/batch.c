#include "cli/commits/batch.h"

#include "cli/complain.h"
#include "cli/load.h"
#include "review/set/matrix.h"

static void load_attributes(struct git_attributes *attributes, const struct wheel_changes *changes)
{
    VEC(struct str) paths = {0};
    for (size_t i = 0; i < changes->list.len; i++)
        VEC_PUSH(&paths, wheel_change_path(&changes->list.items[i]));
    git_attributes_load(attributes, paths.items, paths.len);
    VEC_RELEASE(&paths);
}

static struct settings compare_one(struct wheel_report *report, struct screen *screen,
                                   const struct git_attributes *attributes,
                                   const struct wheel_changes *changes, size_t index)
{
    const struct wheel_change *change = &changes->list.items[index];
    struct str path = wheel_change_path(change);
    complain_about(path);
    struct settings settings = session_settings(screen->session, attributes, path);
    /* Only hunks show that two changes are the same but for line endings. */
    if (settings.render.detail == DETAIL_STAT && settings.render.format != FORMAT_JSON)
        for (size_t i = 0; i < changes->list.len; i++)
            settings.compare.keep.hunks |=
                i != index && wheel_changes_share_project(change, &changes->list.items[i]);
    struct loaded_wheel old, new;
    screen_progress(screen, path, 0, index, changes->list.len);
    loaded_wheel_from_git(&old, &change->old);
    loaded_wheel_from_git(&new, &change->new);
    screen_progress(screen, path, old.input.bytes.len + new.input.bytes.len, index,
                    changes->list.len);
    compare_loaded(report, change, &old, &new, &settings.compare);
    loaded_wheel_release(&old);
    loaded_wheel_release(&new);
    return settings;
}

/* Of a wheel that cannot be read, nobody can say that it left the members alone. */
static bool touches_wanted_member(const struct wheel_report *wheel)
{
    for (size_t i = 0; i < wheel->member_count; i++)
        if (!wheel->members[i].filtered)
            return true;
    return wheel->status == WHEEL_UNREADABLE;
}

static void drop_untouched(struct batch *batch, size_t first)
{
    size_t kept = first;
    for (size_t i = first; i < batch->wheels.len; i++) {
        if (!touches_wanted_member(&batch->wheels.items[i])) {
            wheel_report_release(&batch->wheels.items[i]);
            continue;
        }
        batch->wheels.items[kept] = batch->wheels.items[i];
        batch->options.items[kept++] = batch->options.items[i];
    }
    batch->wheels.len = batch->options.len = kept;
}

void batch_compare(struct batch *batch, struct screen *screen, const struct wheel_changes *changes)
{
    struct git_attributes attributes;
    load_attributes(&attributes, changes);
    size_t first = batch->wheels.len;
    for (size_t i = 0; i < changes->list.len; i++) {
        struct wheel_report wheel;
        struct settings settings = compare_one(&wheel, screen, &attributes, changes, i);
        VEC_PUSH(&batch->wheels, wheel);
        VEC_PUSH(&batch->options, settings.render);
    }
    git_attributes_release(&attributes);
    if (batch->wheels.len > first)
        matrix_merge(&(struct report){.wheels = batch->wheels.items + first,
                                      .wheel_count = batch->wheels.len - first},
                     batch->options.items + first);
    /* Only now, because the platforms that are dropped show which one is the outlier. */
    if (screen->session->member_globs.len)
        drop_untouched(batch, first);
    screen_erase_progress(screen);
    for (size_t i = first; i < batch->wheels.len; i++)
        session_judge(screen->session, &batch->wheels.items[i]);
}

/* For a document that has one level of detail, in which this wheel was compared with less. */
static void mark_hidden(struct wheel_report *wheel, const char *setting)
{
    struct str cause = arena_str(&wheel->arena, str_from(setting));
    wheel_report_add_note(wheel, "%s hides its hunks; --detail=full shows them", setting);
    for (size_t i = 0; i < wheel->member_count; i++)
        wheel->members[i].hidden_by = cause;
}

/* Options under which every wheel shows what it has, and says what it has not. */
static struct render_options common_options(struct batch *batch, struct session *session)
{
    if (!batch->options.len)
        return session_settings(session, NULL, STR_NONE).render;
    struct render_options common = batch->options.items[0];
    for (const struct render_options *own = batch->options.items;
         own < batch->options.items + batch->options.len; own++) {
        if (own->detail < common.detail) {
            common.detail = own->detail;
            common.detail_setting = own->detail_setting;
        }
        if (own->max_added_lines < common.max_added_lines)
            common.max_added_lines = own->max_added_lines;
    }
    for (size_t i = 0; common.detail == DETAIL_FULL && i < batch->options.len; i++)
        if (batch->options.items[i].detail != DETAIL_FULL)
            mark_hidden(&batch->wheels.items[i], batch->options.items[i].detail_setting);
    return common;
}

void batch_print(struct batch *batch, struct session *session, struct str title, bool with_table)
{
    struct report report = {.title = title,
                            .wheels = batch->wheels.items,
                            .wheel_count = batch->wheels.len,
                            .with_table = with_table};
    if (session_format(session) != FORMAT_TEXT ||
        !details_differ(batch->options.items, batch->options.len)) {
        struct render_options options = common_options(batch, session);
        render_report(&session->out, &report, &options);
        return;
    }
    if (with_table) {
        render_text_table(&session->out, &report, &batch->options.items[0], false);
        buf_putc(&session->out.buf, '\n');
    }
    for (size_t i = 0; i < batch->wheels.len; i++)
        render_text_wheel(&session->out, &batch->wheels.items[i], &batch->options.items[i], NULL);
}

void batch_release(struct batch *batch)
{
    for (size_t i = 0; i < batch->wheels.len; i++)
        wheel_report_release(&batch->wheels.items[i]);
    VEC_RELEASE(&batch->wheels);
    VEC_RELEASE(&batch->options);
}
