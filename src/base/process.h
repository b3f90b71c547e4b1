/* Child processes. No shell is involved unless the caller starts one. */
#ifndef WHL_BASE_PROCESS_H
#define WHL_BASE_PROCESS_H

#include <sys/types.h>

#include "base/buf.h"

enum stream {
    STREAM_NULL, /* /dev/null */
    STREAM_INHERIT,
    STREAM_PIPE,
};

struct process {
    /* Set by the caller. */
    const char *const *argv; /* ends with NULL; argv[0] is looked up on PATH */
    const char *const *env;  /* NULL, or changes ending with NULL: "A=b" sets and "A" removes */
    enum stream input, output, errors;

    /* Set by process_start: our ends of the pipes, or -1. */
    pid_t pid;
    int input_fd, output_fd, errors_fd;
};

/* The child gets the default action for SIGPIPE, which we ourselves ignore. */
bool process_start(struct process *process, struct error *error);

/* Closes the pipes that are still open and waits. The exit status, or 128 plus the signal. */
int process_finish(struct process *process);

/* Ends it, however far it has come: a closed pipe is noticed only at the next write. */
void process_stop(struct process *process);

/*
 * Waits for the next piece from `fd`. `*unread`, which is empty or the end of `buffer`, then has
 * that piece too; the rest of the buffer is dropped. False at the end of the input.
 */
bool read_piece(int fd, struct buf *buffer, struct str *unread);

/*
 * Feeds `input` to a started process, appends what its pipes give to `output` and `errors` (NULL
 * for a stream that is no pipe), and finishes it.
 */
int process_communicate(struct process *process, struct str input, struct buf *output,
                        struct buf *errors);

#endif
