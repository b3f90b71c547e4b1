/* From config, attributes and flags, in rising precedence, to the settings of one comparison. */
#include "base/pool.h"
#include "run/complain.h"
#include "run/run.h"

enum source {
    FROM_CONFIG,
    FROM_ATTRIBUTE,
    FROM_FLAG,
};

struct builder {
    struct run *run;
    struct settings settings;
    VEC(struct exclusion) exclusions;
    bool whole; /* a patch or JSON, which only a flag may shorten */
    bool all_added_lines;
};

/* The setting as its user wrote it, for the output to name. */
static const char *spelling(struct builder *builder, const struct flag *flag, enum source source)
{
    const struct option *option = &option_table[flag->id];
    struct arena *arena = &builder->run->arena;
    if (source == FROM_FLAG && option->type == TYPE_SWITCH)
        return arena_printf(arena, "--%s", option->name).ptr;
    if (source == FROM_FLAG)
        return arena_printf(arena, "--%s=%s", option->name, flag->text).ptr;
    return arena_printf(arena, "%s=%s",
                        source == FROM_CONFIG ? option->config_key : option->attribute, flag->text)
        .ptr;
}

static void set_detail(struct builder *builder, enum detail detail, const struct flag *flag,
                       enum source source)
{
    struct render_options *render = &builder->settings.render;
    if (builder->whole && source != FROM_FLAG)
        return;
    render->detail = detail;
    render->detail_setting = detail == DETAIL_FULL ? NULL : spelling(builder, flag, source);
    builder->all_added_lines |= detail == DETAIL_FULL;
}

/* An attribute has one value, so there commas separate the patterns. */
static void add_exclusions(struct builder *builder, const struct flag *flag, enum source source)
{
    if (builder->whole && source != FROM_FLAG)
        return;
    if (!*flag->text)
        builder->exclusions.len = 0;
    const char *setting = spelling(builder, flag, source);
    for (struct str rest = str_from(flag->text), glob;
         str_next(&rest, source == FROM_ATTRIBUTE ? ',' : '\0', &glob);)
        if (glob.len)
            VEC_PUSH(&builder->exclusions,
                     (struct exclusion){arena_str(&builder->run->arena, glob).ptr, setting});
}

static uint64_t *number_setting(struct settings *settings, enum option_id id)
{
    struct limits *limits = &settings->compare.lines.limits;
    uint64_t *const numbers[OPTION_COUNT] = {
        [OPTION_MAX_ADDED_LINES] = &settings->render.max_added_lines,
        [OPTION_MAX_MEMBERS] = &limits->members,
        [OPTION_MAX_UNPACKED_BYTES] = &limits->unpacked_bytes,
        [OPTION_MAX_MEMBER_BYTES] = &limits->member_bytes,
        [OPTION_MAX_TEXT_BYTES] = &limits->text_bytes,
        [OPTION_MAX_TEXT_LINES] = &limits->text_lines,
        [OPTION_MAX_DIFF_STEPS] = &limits->diff_steps,
        [OPTION_MAX_HUNK_BYTES] = &limits->hunk_bytes,
        [OPTION_MAX_RENAME_STEPS] = &limits->rename_steps,
    };
    return numbers[id];
}

static bool *switch_setting(struct settings *settings, enum option_id id)
{
    bool *const switches[OPTION_COUNT] = {
        [OPTION_FOLD] = &settings->compare.fold,
        [OPTION_FOCUS] = &settings->compare.focus,
        [OPTION_RECORD] = &settings->compare.show_record,
        [OPTION_IGNORE_WHITESPACE] = &settings->compare.lines.ignore_whitespace,
        [OPTION_ALL_FINDINGS] = &settings->render.all_findings,
        [OPTION_LINE_NUMBERS] = &settings->render.line_numbers,
    };
    return switches[id];
}

static void apply(struct builder *builder, const struct flag *flag, enum source source)
{
    enum {
        MOST_CONTEXT = 1 << 28 /* xdiff doubles it in an int */
    };
    struct settings *settings = &builder->settings;
    uint64_t *number = number_setting(settings, flag->id);
    bool *on = switch_setting(settings, flag->id);
    if (number)
        *number = flag->number;
    else if (on)
        *on = flag->number;
    else if (flag->id == OPTION_DETAIL)
        set_detail(builder, (enum detail)flag->number, flag, source);
    else if (flag->id == OPTION_STAT)
        set_detail(builder, flag->number ? DETAIL_STAT : DETAIL_FULL, flag, source);
    else if (flag->id == OPTION_EXCLUDE)
        add_exclusions(builder, flag, source);
    else if (flag->id == OPTION_CONTEXT)
        settings->compare.lines.context =
            flag->number < MOST_CONTEXT ? (unsigned)flag->number : MOST_CONTEXT;
    else if (flag->id == OPTION_JOBS)
        settings->compare.jobs =
            flag->number < POOL_MAX_JOBS ? (unsigned)flag->number : POOL_MAX_JOBS;
}

static void apply_attribute(struct builder *builder, enum option_id id, const char *value,
                            struct str path)
{
    const struct option *option = &option_table[id];
    bool set = strcmp(value, "set") == 0, unset = strcmp(value, "unset") == 0;
    const char *text = set ? NULL : unset ? "" : value;
    struct flag flag;
    struct error error;
    if (option_parse_value(id, text, &flag, &error))
        apply(builder, &flag, FROM_ATTRIBUTE);
    else if (!unset)
        complain("ignoring the attribute %s of %.*s: %s", option->attribute, STR_ARG(path),
                 error.text);
}

static void set_colors(struct render_options *render, const struct run *run)
{
    static const struct {
        const char *key, *usual;
    } slots[COLOR_SLOT_COUNT] = {
        [COLOR_CONTEXT] = {"color.diff.context", ""},
        [COLOR_META] = {"color.diff.meta", "\033[1m"},
        [COLOR_FRAG] = {"color.diff.frag", "\033[36m"},
        [COLOR_FUNC] = {"color.diff.func", ""},
        [COLOR_OLD] = {"color.diff.old", "\033[31m"},
        [COLOR_NEW] = {"color.diff.new", "\033[32m"},
        [COLOR_COMMIT] = {"color.diff.commit", "\033[33m"},
        [COLOR_WHITESPACE] = {"color.diff.whitespace", "\033[41m"},
    };
    render->color = run->color;
    for (size_t slot = 0; slot < COLOR_SLOT_COUNT; slot++) {
        const char *own = git_config_string(&run->colors, slots[slot].key);
        render->colors[slot] = own ? own : slots[slot].usual;
    }
}

static struct settings finish(struct builder *builder)
{
    struct run *run = builder->run;
    struct compare_options *compare = &builder->settings.compare;
    struct render_options *render = &builder->settings.render;
    if (render->format == FORMAT_PATCH)
        render->detail = DETAIL_FULL;
    if (builder->all_added_lines || run->member_globs.len)
        render->max_added_lines = UINT64_MAX;
    set_colors(render, run);

    compare->keep = render_needs(render);
    bool can_hide = render->format != FORMAT_PATCH && render->format != FORMAT_NUMSTAT;
    compare->focus &= can_hide;
    compare->fold = (compare->fold || compare->focus) && can_hide;
    compare->member_globs = run->member_globs;
    compare->exclusion_count = builder->exclusions.len;
    compare->exclusions = arena_copy_array(&run->arena, builder->exclusions.items,
                                           builder->exclusions.len, sizeof *compare->exclusions);
    if (!compare->jobs)
        compare->jobs = pool_default_jobs();
    render->jobs = compare->jobs;
    render->is_search = arguments_find(run->arguments, OPTION_FIND_STRING) ||
                        arguments_find(run->arguments, OPTION_FIND_REGEX);
    render->under_git = run->arguments->from_git;
    VEC_RELEASE(&builder->exclusions);
    return builder->settings;
}

struct settings run_settings(struct run *run, const struct git_attributes *attributes,
                             struct str path)
{
    enum format format = run_format(run);
    struct builder builder = {
        .run = run,
        .settings.compare.lines = {.context = 3, .limits = LIMITS_DEFAULT},
        .settings.render = {.format = format, .max_added_lines = 2000},
        .whole = format == FORMAT_PATCH || format == FORMAT_JSON || format == FORMAT_NUMSTAT,
    };
    for (size_t i = 0; i < run->configured.flags.len; i++)
        apply(&builder, &run->configured.flags.items[i], FROM_CONFIG);
    for (enum option_id id = 0; attributes && id < OPTION_COUNT; id++) {
        const char *name = option_table[id].attribute;
        const char *value = name ? git_attributes_get(attributes, path, name) : NULL;
        if (value)
            apply_attribute(&builder, id, value, path);
    }
    for (size_t i = 0; i < run->arguments->flags.len; i++)
        apply(&builder, &run->arguments->flags.items[i], FROM_FLAG);
    return finish(&builder);
}
