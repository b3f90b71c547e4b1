/* Following git's output, and holding back each diff that has wheels. */
#include <errno.h>
#include <unistd.h>

#include "git/caller/placeholder.h"
#include "git/repo/blob.h"
#include "git/stream/stream.h"
#include "run/from_git/held_diff.h"
#include "run/from_git/routes.h"

enum {
    MOST_HELD_BYTES = 256 << 20
};

struct pager {
    struct caller_diff *diff;
    struct held_diff held;
    bool in_diff;
    struct buf placeholder;

    /* Fetched when first needed. */
    struct buf verbatim;
    bool has_verbatim;
};

static void start_diff(void *context)
{
    ((struct pager *)context)->in_diff = true;
}

static void end_diff(void *context)
{
    struct pager *pager = context;
    held_diff_print(&pager->held, pager->diff);
    pager->in_diff = false;
}

static void end_fragment(struct pager *pager)
{
    pager->held.is_fragment = true;
    held_diff_print(&pager->held, pager->diff);
}

/*
 * To put the table of wheels first, a commit has to be held from its first file. A log cannot
 * afford that: it would hold back every commit until git has found the next.
 */
static bool opens_with_table(const struct git_command *git)
{
    return git->verb == GIT_SHOW || (git->max_count && strcmp(git->max_count, "1") == 0);
}

static void take_text(void *context, struct str bytes)
{
    struct pager *pager = context;
    bool hold =
        pager->held.gaps.len || (pager->in_diff && opens_with_table(&pager->diff->caller.command));
    buf_add(hold ? &pager->held.text : &pager->diff->run.out.buf, bytes);
    if (pager->held.text.len > MOST_HELD_BYTES)
        end_fragment(pager);
}

/* Whether the section may be the content of a file or a message, not a diff of git's. */
static bool is_quotation(struct pager *pager, const struct wheel_section *section)
{
    if (str_find(section->bytes, buf_str(&pager->placeholder)) != STR_NOT_FOUND)
        return false;
    if (!pager->has_verbatim)
        replay_verbatim_text(&pager->diff->caller.command, &pager->diff->run.config,
                             &pager->verbatim);
    pager->has_verbatim = true;
    struct str first_line = str_head(section->bytes, str_find_byte(section->bytes, '\n'));
    return str_find(buf_str(&pager->verbatim), str_skip(first_line, section->graph.len)) !=
           STR_NOT_FOUND;
}

/* Gives a side the id of the same side in the whole diff, if that starts with its own. */
static bool take_id(const struct pager *pager, const struct wheel_changes *whole, bool is_new,
                    struct git_file *side)
{
    for (size_t i = 0; side->mode && i < whole->list.len; i++) {
        const struct git_file *file =
            is_new ? &whole->list.items[i].new : &whole->list.items[i].old;
        struct str path = file->path;
        if (file->mode && str_eat(&path, pager->diff->cut) && str_eq(path, side->path) &&
            str_starts(file->id, side->id) && !git_id_is_zero(file->id)) {
            side->id = file->id;
            side->mode = file->mode;
            return true;
        }
    }
    return !side->mode;
}

/* Git prints no ids where the contents are equal, nor modes where those are too. */
static bool complete_ids(struct pager *pager, struct wheel_change *change, struct arena *arena)
{
    const struct wheel_changes *whole = held_diff_whole(&pager->held, pager->diff);
    struct git_file old = change->old, new = change->new;
    bool has_new = take_id(pager, whole, true, &new);
    if (change->old.id.len && !(has_new && take_id(pager, whole, false, &old)))
        return git_change_expand_ids(change, arena);
    if (!change->old.id.len && change->old.mode == change->new.mode)
        change->old.mode = change->new.mode = new.mode;
    change->old.id = change->old.id.len ? old.id : new.id;
    change->new.id = new.id;
    return has_new;
}

/* Gives the change full ids. False if it cannot be trusted, or is not in this repository. */
static bool identify(struct pager *pager, const struct wheel_section *section,
                     struct wheel_change *change, struct arena *arena)
{
    if (is_quotation(pager, section))
        return false;
    struct commit_id *commit = &pager->diff->commit;
    *commit = (struct commit_id){0};
    memcpy(commit->hex, section->commit.ptr, min_size(section->commit.len, sizeof commit->hex - 1));
    return complete_ids(pager, change, arena);
}

static bool prints_one_diff(const struct git_command *git)
{
    if (git->max_count)
        return strcmp(git->max_count, "1") == 0;
    return git->verb == GIT_DIFF || (git->verb == GIT_SHOW && git_command_endpoints(git) <= 1);
}

static void take_wheel(void *context, const struct wheel_section *section)
{
    struct pager *pager = context;
    struct held_diff *held = &pager->held;
    struct wheel_change change = section->change;
    struct arena arena = {0};
    if (identify(pager, section, &change, &arena)) {
        caller_diff_add(pager->diff, &held->listed, change);
        VEC_PUSH(&held->gaps,
                 (struct gap){held->text.len, arena_str(&held->listed.arena, section->graph)});
        run_set_color(&pager->diff->run, section->colored);
        if (section->may_span_commits && !prints_one_diff(&pager->diff->caller.command))
            end_fragment(pager);
    } else {
        take_text(pager, section->bytes);
    }
    arena_release(&arena);
}

/* The driver has done the work already, or the user has asked for git's own view. */
static bool is_to_be_left(const struct git_command *git)
{
    return (git->ext_diff && git_command_allows_driver(git)) || git->no_textconv ||
           git->unusual_lines;
}

/* A format of the user's own may start with what looks like more of a graph. */
bool pager_replaces_wheels(const struct caller_diff *diff)
{
    const struct git_command *git = &diff->caller.command;
    const char *format =
        git->format ? git->format : git_config_string(&diff->run.config, "format.pretty");
    return (git->verb == GIT_LOG || git->verb == GIT_SHOW) && !is_to_be_left(git) &&
           !git->unusual_frame && !git->output && (!git->graph || is_built_in_format(format)) &&
           git_caller_has_our_pager(&diff->caller) && !replay_may_combine(git);
}

void print_paged_stream(struct caller_diff *diff)
{
    struct pager pager = {diff};
    placeholder_add_opening(&pager.placeholder, &diff->caller);
    const struct git_command *git = &diff->caller.command;
    struct out *out = &diff->run.out;
    struct diff_stream stream = {
        .handler = {take_text, take_wheel, start_diff, end_diff, &pager},
        .whole_diffs = opens_with_table(git),
        .graph = git->verb == GIT_OTHER ? GRAPH_UNKNOWN
                 : git->graph           ? GRAPH_PRESENT
                                        : GRAPH_ABSENT,
    };
    struct buf block = {0};
    for (struct str piece = STR_NONE; !out->error && read_piece(STDIN_FILENO, &block, &piece);
         piece.len = 0) {
        if (is_to_be_left(git))
            take_text(&pager, piece);
        else
            diff_stream_feed(&stream, piece);
        out_flush(out);
        /* No write would tell us while a long diff is being held. */
        if (pager.in_diff && !out->error && !run_has_reader(&diff->run))
            out->error = EPIPE;
    }
    diff_stream_finish(&stream);
    buf_release(&block);
    buf_release(&pager.verbatim);
    buf_release(&pager.placeholder);
    placeholder_forget(&diff->caller);
}
