/* Connecting git to this program, taking that back, and checking it. Each says what it does. */
#ifndef WHL_SETUP_SETUP_H
#define WHL_SETUP_SETUP_H

#include "setup/keys.h"
#include "setup/scope.h"

struct install_options {
    bool shared; /* the attribute goes to .gitattributes */
    bool with_pager, with_textconv;
};

bool setup_install(struct scope *scope, struct install_options options, struct error *error);

/* Takes our value out of one key, and gives it back the one that it had. */
bool setup_restore_key(const struct scope *scope, const struct setup_key *key, struct error *error);

bool setup_uninstall(struct scope *scope, struct error *error);

/* False if git cannot read its config. */
bool setup_doctor(size_t *problems, struct error *error);

#endif
