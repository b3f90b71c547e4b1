/* Our command line: reading it and explaining it, both from the table of options. */
#ifndef WHL_CLI_ARGUMENTS_H
#define WHL_CLI_ARGUMENTS_H

#include "run/options.h"

/* Parses argv, without the command's own name, for the command with bit `command`. */
bool arguments_parse(struct arguments *arguments, unsigned command, int argc, char **argv,
                     struct error *error);

/* Appends a line of help for each option of the command. */
void options_describe(struct buf *out, unsigned command);

#endif
