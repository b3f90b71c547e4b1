/* --accept and whl.accept: known findings, which still show and stop no gate. */
#ifndef WHL_RUN_ACCEPT_H
#define WHL_RUN_ACCEPT_H

#include "run/run.h"

/* Marks a finding about the wheel at `path`, which may be empty, if the run's user accepts it. */
void run_accept(const struct run *run, struct finding *finding, struct str path);

/* Takes note of a finding for --fail-on, unless it is accepted. */
void run_gate(struct run *run, const struct finding *finding);

#endif
