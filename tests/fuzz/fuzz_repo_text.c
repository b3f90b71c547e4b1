/* The small texts of a repository: Git LFS pointers, link targets and pathspecs. */
#include "fuzz.h"

#include "archive/sniff.h"
#include "git/paths.h"
#include "git/repo/lfs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str text = {(const char *)data, size}, first, second;
    struct lfs_pointer pointer;
    if (lfs_pointer_parse(text, &pointer))
        REQUIRE(pointer.digest.len == 64 && zip_find_end(text) == STR_NOT_FOUND);

    struct arena arena = {0};
    str_cut(str_head(text, 200), '\n', &first, &second);
    const char *word = arena_str(&arena, first).ptr;
    struct str folder = path_resolve(STR("a"), str_from(arena_str(&arena, second).ptr), &arena);
    REQUIRE(str_eq(folder, path_resolve(STR_NONE, folder, &arena)));

    /* A submodule is entered whenever a wheel in it would be chosen. */
    struct pathspecs pathspecs = pathspecs_parse(&word, 1, STR("a/"));
    if (pathspecs_match(&pathspecs, arena_printf(&arena, "%s/x.whl", folder.ptr).ptr) &&
        !strpbrk(word, "[\\"))
        REQUIRE(pathspecs_reach(&pathspecs, arena_printf(&arena, "%s/", folder.ptr).ptr));
    pathspecs_release(&pathspecs);
    arena_release(&arena);
    return 0;
}
