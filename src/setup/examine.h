/* The examinations of `git whl doctor`. They change nothing. */
#ifndef WHL_SETUP_EXAMINE_H
#define WHL_SETUP_EXAMINE_H

#include <stddef.h>

#include "base/error.h"

enum symptom {
    SYMPTOM_NONE,
    SYMPTOM_NOTE, /* worth knowing, but perhaps what the user wants */
    SYMPTOM_PROBLEM,
};

struct diagnosis {
    size_t problems;
};

/* Prints one result, and below it `fix` unless that is NULL. */
void diagnose(struct diagnosis *diagnosis, enum symptom symptom, const char *fix,
              const char *format, ...) PRINTF_LIKE(4, 5);

/* The commands in config, and our own settings. */
void examine_config(struct diagnosis *diagnosis);

/* The attributes and the bytes of the wheels. The current folder is the top of the work tree. */
void examine_wheels(struct diagnosis *diagnosis, bool has_work_tree);

#endif
