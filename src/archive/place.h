/*
 * What a member is to Python once it is installed. The rules are those of any platform: names are
 * compared in either case, and a backslash separates folders, as on Windows.
 */
#ifndef WHL_ARCHIVE_PLACE_H
#define WHL_ARCHIVE_PLACE_H

#include "archive/wheel.h"

/* Moves the first name of `*path` into the result. `*path` is then empty if that was the file's. */
struct str path_take_name(struct str *path);

/*
 * The member's path below a folder that Python imports from, also where .data/data reaches into
 * one ("lib/python3.12/site-packages"). Empty if it is installed elsewhere.
 */
struct str member_import_path(const struct member *member);

/* Its path below the folder of commands, from .data/scripts or .data/data/bin. Or empty. */
struct str member_script_name(const struct member *member);

/* The module that a file of this name is imported as: "fast" for "fast.abi3.so". Or empty. */
struct str module_name_of(struct str file_name);

/* `name` without the final dots and spaces that Windows drops. */
struct str name_as_stored(struct str name);

/* Whether the folder's name makes it the record of an installed project. */
bool is_info_folder(struct str name);

#endif
