/* Connecting git to this program, taking that back, and checking it. Each says what it does. */
#ifndef WHL_SETUP_SETUP_H
#define WHL_SETUP_SETUP_H

#include "setup/scope.h"

/* With `shared`, the attribute goes to .gitattributes. */
bool setup_install(struct scope *scope, bool shared, bool with_pager, struct error *error);

bool setup_uninstall(struct scope *scope, struct error *error);

/* False if git cannot read its config. */
bool setup_doctor(size_t *problems, struct error *error);

#endif
