/* Output that `git apply` turns back into the wheel. */
#ifndef WHL_RUN_FROM_GIT_APPLIABLE_H
#define WHL_RUN_FROM_GIT_APPLIABLE_H

#include "git/caller/call.h"
#include "run/from_git/caller_diff.h"

/* Prints the call as git would under --binary with no driver. If it cannot, it prints nothing. */
bool print_binary_patch(struct caller_diff *diff, const struct driver_call *call);

/* Whether the bytes of a wheel would reach `git apply` unchanged, and never a screen. */
bool may_print_bytes(const struct caller_diff *diff);

/* Prints what git stores for `file`, which it has handed over. The path of `side` is from the top.
 */
void print_stored_bytes(struct caller_diff *diff, const char *file, const struct git_file *side);

/* The id that git would give `file`, through its filters. It lives in `arena`; empty on failure. */
struct str hash_file(const char *file, struct arena *arena);

/* Whether `id` is that of a blob with exactly these bytes. */
bool is_blob_id_of(struct str id, struct str bytes);

#endif
