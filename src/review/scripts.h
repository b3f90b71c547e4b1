/* The members that are there to be run: scripts, and files with the executable bit. */
#ifndef WHL_REVIEW_SCRIPTS_H
#define WHL_REVIEW_SCRIPTS_H

#include "review/check.h"

void review_scripts(struct review *review);

#endif
