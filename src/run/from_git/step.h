/*
 * Which side of which change a call of textconv is for. Git calls for each side in the order of its
 * list, old before new, and tells only a file. So the call is the first that the plan awaits, if
 * name and content agree.
 */
#ifndef WHL_RUN_FROM_GIT_STEP_H
#define WHL_RUN_FROM_GIT_STEP_H

#include "git/caller/plan.h"
#include "run/from_git/caller_diff.h"

/* It points into the plan's list. */
struct call_step {
    const struct wheel_change *change;
    const struct git_file *side;
    bool is_new;
};

/* Whether git prints the changes between two states of the repository, and by textconv. */
bool prints_listed_changes(const struct caller_diff *diff);

/* Whether every call is for a side of a two-way diff between trees, in an order that we know. */
bool steps_are_known(const struct caller_diff *diff);

/*
 * Finds the call for `file`, which holds `bytes`, and ticks it off. If it is not the one that is
 * due, the plan is lost, and from then on only promised sides are found.
 */
bool step_find(struct call_step *step, struct plan *plan, struct run *run, const char *file,
               struct str bytes);

/* Whether `diff=DRIVER` leads git to our textconv. */
bool is_our_textconv(struct run *run, struct str driver);

/* The side's id; for a file in the work tree, the one that it would get. */
struct str side_blob_id(const struct git_file *side, struct arena *arena);

/* Whether both sides have one base name and one content. */
bool change_keeps_content(const struct wheel_change *change, struct arena *arena);

#endif
