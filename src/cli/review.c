/* git whl review: one report on the wheels of a commit, a range or the index. */
#include "cli/commands.h"
#include "cli/commits/batch.h"
#include "cli/complain.h"
#include "git/span.h"
#include "git/work_tree.h"

static bool list_changes(const struct arguments *arguments, struct span *span,
                         struct span_changes *changes, struct arena *arena, struct error *error)
{
    const char *const *operands = arguments->operands.items;
    const char *revision = arguments->operands.len ? operands[0] : NULL;
    if (arguments->operands.len > 1)
        return FAIL(error, "review takes one commit or range, as in '%s..%s'; paths go after '--'",
                    operands[0], operands[1]);
    bool has_work_tree, cached = arguments_has(arguments, OPTION_CACHED);
    if (!repository_find(&has_work_tree, error))
        return false;
    if (cached && !has_work_tree)
        return FAIL(error, "--cached needs a work tree");
    return span_resolve(span, revision, cached, arena, error) &&
           span_changes_list(changes, span, error) &&
           span_changes_narrow(changes, span, arguments->after_dashes.items,
                               arguments->after_dashes.len, error);
}

static void review(struct session *session, const struct span *span,
                   const struct span_changes *changes)
{
    struct screen screen;
    struct batch batch = {0};
    screen_open(&screen, session);
    batch_compare(&batch, &screen, &changes->paired);
    screen_begin_output(&screen);
    batch_print(&batch, session, span->title, true);
    screen_close(&screen);
    batch_release(&batch);
    for (size_t i = 0; i < changes->unmerged.len; i++) {
        complain("%.*s is not reviewed: it is unmerged; resolve the conflict and git add it",
                 STR_ARG(changes->unmerged.items[i]));
        session->failed = true;
    }
}

/* The file of -o is opened from where the user is, and only once the revisions have proved good. */
static int open_and_review(const struct arguments *arguments, const struct span *span,
                           const struct span_changes *changes)
{
    struct session session;
    struct error error;
    if (!session_open(&session, arguments))
        return EXIT_TROUBLE;
    if (work_tree_enter(&error)) {
        review(&session, span, changes);
    } else {
        complain("%s", error.text);
        session.failed = true;
    }
    return session_close(&session);
}

int command_review(const struct arguments *arguments)
{
    struct arena arena = {0};
    struct span span;
    struct span_changes changes = {0};
    struct error error;
    int status = list_changes(arguments, &span, &changes, &arena, &error)
                     ? open_and_review(arguments, &span, &changes)
                     : complain("%s", error.text);
    span_changes_release(&changes);
    arena_release(&arena);
    return status;
}
