/* Running the table of checks. */
#ifndef WHL_REVIEW_TABLE_H
#define WHL_REVIEW_TABLE_H

#include "review/check.h"

struct checks;

/* With no new wheel, only those run that say what the diff itself cannot be trusted with. */
struct checks *checks_start(struct review *review);

void checks_inspect(struct checks *checks, struct pair *pair, struct inspection *inspection);

void checks_ask(struct checks *checks, struct review *review);

/* Leaves the report's findings sorted. */
void checks_conclude(struct checks *checks, struct review *review);

#endif
