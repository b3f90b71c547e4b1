/* The names of bundled libraries and extension modules, which change from build to build. */
#ifndef WHL_PARSE_NATIVE_NAME_H
#define WHL_PARSE_NATIVE_NAME_H

#include "base/buf.h"

/*
 * For a name that ends in .so (with or without version numbers), .dylib, .dll, .pyd, .a, .lib or
 * .exe, appends `path` without the hashes, version numbers and ABI tag of its base name:
 *
 *     demo.libs/libfoo-1a2b3c4d.so.5.1      demo.libs/libfoo.so
 *     demo/_core.cp311-win_amd64.pyd        demo/_core.pyd
 *
 * For any other path it is false and appends nothing.
 */
bool native_stable_name(struct str path, struct buf *out);

#endif
