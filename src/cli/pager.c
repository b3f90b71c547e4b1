/* git whl pager: rewrites the wheels in the output of `git log -p` and `git show`, and pages it. */
#include <errno.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/user_pager.h"
#include "cli/weave.h"
#include "git/blob.h"
#include "git/stream.h"

enum {
    BLOCK_SIZE = 128 << 10,
    MOST_HELD_BYTES = 256 << 20,
};

struct pager {
    struct git_caller caller;
    struct session session;
    struct occasion occasion;
    struct held_diff held;
    bool in_diff;

    /* Fetched when first needed. */
    struct buf verbatim;
    bool has_verbatim;
    struct wheel_changes of_commit;
    bool has_commit;
};

static void print_held(struct pager *pager)
{
    weave(&pager->held, &pager->session, &pager->occasion);
}

static void start_diff(void *context)
{
    ((struct pager *)context)->in_diff = true;
}

static void end_diff(void *context)
{
    struct pager *pager = context;
    print_held(pager);
    wheel_changes_release(&pager->of_commit);
    pager->in_diff = pager->has_commit = false;
}

static void end_fragment(struct pager *pager)
{
    pager->held.is_fragment = true;
    print_held(pager);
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
        pager->held.gaps.len || (pager->in_diff && opens_with_table(&pager->caller.command));
    buf_add(hold ? &pager->held.text : &pager->session.out.buf, bytes);
    if (pager->held.text.len > MOST_HELD_BYTES)
        end_fragment(pager);
}

/* Whether the section may be the content of a file or a message, not a diff of git's. */
static bool is_quotation(struct pager *pager, const struct wheel_section *section)
{
    if (!pager->has_verbatim)
        replay_verbatim_text(&pager->caller.command, &pager->session.config, &pager->verbatim);
    pager->has_verbatim = true;
    struct str first_line = str_head(section->bytes, str_find_byte(section->bytes, '\n'));
    return str_find(buf_str(&pager->verbatim), str_skip(first_line, section->graph.len)) !=
           STR_NOT_FOUND;
}

/* Git prints no ids where the contents are equal. The commit has them, under either path. */
static bool take_ids_from_commit(struct pager *pager, struct wheel_change *change,
                                 struct arena *arena)
{
    if (!pager->has_commit)
        replay_commit(&pager->occasion.commit, &pager->of_commit);
    pager->has_commit = true;
    struct str path = occasion_full_file(&pager->occasion, change->new, arena).path;
    for (size_t i = 0; i < pager->of_commit.list.len; i++) {
        const struct wheel_change *listed = &pager->of_commit.list.items[i];
        const struct git_file *file = pager->caller.command.reversed ? &listed->old : &listed->new;
        if (file->mode && str_eq(file->path, path)) {
            change->old.id = change->new.id = file->id;
            if (change->old.mode == change->new.mode)
                change->old.mode = change->new.mode = file->mode;
            return true;
        }
    }
    return false;
}

/* Gives the change full ids. False if it cannot be trusted, or is not in this repository. */
static bool identify(struct pager *pager, const struct wheel_section *section,
                     struct wheel_change *change, struct arena *arena)
{
    if (is_quotation(pager, section))
        return false;
    struct commit_id *commit = &pager->occasion.commit;
    *commit = (struct commit_id){0};
    memcpy(commit->hex, section->commit.ptr, min_size(section->commit.len, sizeof commit->hex - 1));
    return change->old.id.len ? git_change_expand_ids(change, arena)
                              : take_ids_from_commit(pager, change, arena);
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
        wheel_changes_add(&held->listed, change);
        VEC_PUSH(&held->gaps,
                 (struct gap){held->text.len, arena_str(&held->listed.arena, section->graph)});
        pager->session.color = section->colored;
        if (section->may_span_commits && !prints_one_diff(&pager->caller.command))
            end_fragment(pager);
    } else {
        take_text(pager, section->bytes);
    }
    arena_release(&arena);
}

/* The driver has done the work already, or the user has asked for git's own view. */
static bool is_to_be_left(const struct git_command *git)
{
    return git->ext_diff || git->no_textconv || git->unusual_lines;
}

static void filter(struct pager *pager)
{
    const struct git_command *git = &pager->caller.command;
    struct out *out = &pager->session.out;
    struct diff_stream stream = {
        .handler = {take_text, take_wheel, start_diff, end_diff, pager},
        .whole_diffs = opens_with_table(git),
        .graph = git->verb == GIT_OTHER ? GRAPH_UNKNOWN
                 : git->graph           ? GRAPH_PRESENT
                                        : GRAPH_ABSENT,
    };
    char *block = xmalloc(BLOCK_SIZE);
    while (!out->error) {
        ssize_t got = read(STDIN_FILENO, block, BLOCK_SIZE);
        if (got < 0 && errno == EINTR)
            continue;
        if (got <= 0)
            break;
        if (is_to_be_left(git))
            take_text(pager, (struct str){block, (size_t)got});
        else
            diff_stream_feed(&stream, (struct str){block, (size_t)got});
        out_flush(out);
        /* No write would tell us while a long diff is being held. */
        if (pager->in_diff && user_pager_has_quit())
            out->error = EPIPE;
    }
    diff_stream_finish(&stream);
    free(block);
}

int command_pager(const struct arguments *arguments)
{
    (void)arguments;
    struct pager pager = {0};
    struct arguments inherited = {0};
    git_caller_find(&pager.caller);
    inherit_flags(&inherited, &pager.caller.command, NULL);
    pager.occasion = (struct occasion){&pager.caller, &pager.session.config};
    if (session_open(&pager.session, &inherited)) {
        struct user_pager user_pager;
        user_pager_start(&user_pager, &pager.session.config,
                         pager.caller.command.verb == GIT_SHOW ? "show" : "log");
        filter(&pager);
        session_close(&pager.session);
        close(STDIN_FILENO); /* so that git stops, if it has more */
        user_pager_finish(&user_pager);
    }
    buf_release(&pager.verbatim);
    arguments_release(&inherited);
    git_caller_release(&pager.caller);
    return 0;
}
