/* Reading and changing one file of git's configuration. Git does the work, with its own lock. */
#ifndef WHL_SETUP_CONFIG_FILE_H
#define WHL_SETUP_CONFIG_FILE_H

#include "base/buf.h"

/* Appends each value of `key` in the file itself, followed by a NUL. True if there is one. */
bool config_file_get(const char *file, const char *key, struct buf *values);

/* Appends one more value. */
bool config_file_add(const char *file, const char *key, const char *value, struct error *error);

/* Makes `values`, each followed by a NUL, the only ones of `key`. With none, the key goes. */
bool config_file_set(const char *file, const char *key, struct str values, struct error *error);

/*
 * Sets `value` to what `key` comes to in the files, with includes but without `git -c`, and without
 * the repository's own unless `with_repository`. `type` is "--type=path", say. False if unset.
 */
bool config_stored_value(const char *key, const char *type, bool with_repository,
                         struct buf *value);

#endif
