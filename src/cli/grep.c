/* git whl grep: search the members of all wheels. */
#include "lookup/grep.h"

#include "cli/commands.h"
#include "cli/viewer.h"
#include "git/repo/ask.h"
#include "git/repo/tree.h"
#include "git/repo/work_tree.h"
#include "lookup/naming.h"
#include "parse/wheel_name.h"

struct searcher {
    struct viewer *viewer;
    struct grep grep;
    struct sought_members members;
    size_t wheel_count;
    bool found;
};

static const char *visit(void *context, const struct node *node, unsigned worker, struct buf *out)
{
    return grep_node(&((struct searcher *)context)->grep, node, worker, out);
}

static bool print(void *context, struct str text)
{
    struct searcher *searcher = context;
    searcher->found = true;
    return viewer_print(searcher->viewer, text);
}

static bool search_wheel(struct searcher *searcher, const struct open_wheel *wheel)
{
    struct viewer *viewer = searcher->viewer;
    searcher->grep.wheel = wheel->loaded.input.path;
    searcher->wheel_count++;
    bool searched = walk_wheel(
        &(struct walk){&viewer->options, &searcher->members, visit, print, searcher}, wheel);
    out_flush(&viewer->run.out);
    return searched;
}

static bool search_file(struct searcher *searcher, const struct git_file *file)
{
    struct open_wheel wheel = {0};
    struct error error;
    if (git_id_is_zero(file->id))
        loaded_wheel_from_file(&wheel.loaded, file, file->path.ptr);
    else
        loaded_wheel_from_git(&wheel.loaded, file);
    bool searched = open_wheel_read(&wheel, &searcher->viewer->options.lines.limits, &error)
                        ? search_wheel(searcher, &wheel)
                        : !complain("%s", error.text);
    open_wheel_close(&wheel);
    return searched;
}

/* With a NULL `tree`, the work tree. */
static bool search_tree(struct searcher *searcher, const char *tree)
{
    const struct run *run = &searcher->viewer->run;
    struct error error;
    bool has_work_tree, searched = true;
    if (!repository_find(&has_work_tree, &error) || !work_tree_enter(&error))
        return !complain("%s", error.text);
    struct wheel_files files;
    if (tree || !has_work_tree)
        wheel_files_list(&files, tree ? tree : "HEAD");
    else
        wheel_files_of_work_tree(&files);
    const struct flag *flag = arguments_find(run->arguments, OPTION_PROJECT);
    struct sought project = {SOUGHT_PROJECT, flag ? flag->text : NULL, .found = !flag};
    for (size_t i = 0; i < files.list.len && !run->out.error; i++) {
        const struct git_file *file = &files.list.items[i];
        if ((!flag || sought_offer(&project, wheel_path_project(file->path))) &&
            wheel_has_wanted_tag(file->path, run->arguments))
            searched &= search_file(searcher, file);
    }
    wheel_files_release(&files);
    if (!sought_finish(&project))
        return false;
    if (searched && !searcher->wheel_count && arguments_find(run->arguments, OPTION_TAG))
        return !complain("no wheel matches --tag=%s",
                         arguments_find(run->arguments, OPTION_TAG)->text);
    return searched;
}

/* What is no revision names one wheel. */
static bool search_place(struct searcher *searcher, const char *place)
{
    struct viewer *viewer = searcher->viewer;
    struct buf tree = {0};
    struct open_wheel wheel = {0};
    const char *peeled = place ? arena_printf(&viewer->run.arena, "%s^{tree}", place).ptr : NULL;
    bool searched;
    if (!place || git_ask(GIT_ARGS("rev-parse", "--verify", "--quiet", peeled), &tree, NULL))
        searched = search_tree(searcher, place ? buf_cstr(&tree) : NULL);
    else
        searched = viewer_open_wheel(viewer, place, &wheel) && search_wheel(searcher, &wheel);
    open_wheel_close(&wheel);
    buf_release(&tree);
    return searched;
}

/* Of -F and -E, the last counts. */
static enum pattern_syntax syntax_of(const struct arguments *arguments)
{
    const struct flag *fixed = arguments_find(arguments, OPTION_FIXED_STRINGS);
    const struct flag *extended = arguments_find(arguments, OPTION_EXTENDED_REGEXP);
    if (fixed && fixed->number && (!extended || extended < fixed))
        return PATTERN_FIXED;
    return extended && extended->number ? PATTERN_EXTENDED : PATTERN_BASIC;
}

static bool grep(struct viewer *viewer)
{
    const struct arguments *arguments = viewer->run.arguments;
    const struct flag *given = arguments_find(arguments, OPTION_REGEXP);
    size_t place = given ? 0 : 1;
    if (arguments->operands.len < place || arguments->operands.len > place + 1)
        return !complain("grep takes a pattern, a revision, and member globs after '--'; see "
                         "'git whl grep --help'");
    const char *text = given ? given->text : arguments->operands.items[0];
    for (const struct flag *flag = arguments->flags.items; given && flag < given; flag++)
        if (flag->id == OPTION_REGEXP)
            text = arena_printf(&viewer->run.arena, "%s\n%s", text, flag->text).ptr;
    struct pattern_source source = {text, syntax_of(arguments),
                                    arguments_has(arguments, OPTION_IGNORE_CASE), .is_list = true};
    struct error error;
    struct pattern *patterns = patterns_compile(source, viewer->options.jobs, &error);
    if (!patterns)
        return !complain("%s", error.text);
    struct searcher searcher = {
        viewer,
        {patterns, &viewer->style, arguments_has(arguments, OPTION_LINE_NUMBER),
         arguments_has(arguments, OPTION_FILES_WITH_MATCHES)},
        sought_members_of(viewer->options.member_globs),
    };
    bool searched = search_place(
        &searcher, arguments->operands.len > place ? arguments->operands.items[place] : NULL);
    searched &= sought_members_finish(&searcher.members);
    viewer->run.gate_closed = !searcher.found;
    patterns_release(patterns, viewer->options.jobs);
    return searched;
}

int command_grep(const struct arguments *arguments)
{
    return viewer_run(arguments, grep);
}
