/* The totals for the main folders, which open a long member list. */
#include "archive/nested.h"
#include "base/map.h"
#include "render/reader/outline.h"

enum {
    MAX_DEPTH = 4,
    MAX_FOLDERS = 12
};

/* The folder of `path` one level below `folder`, with its '/'; `folder` itself if there is none. */
static struct str deeper(struct str path, struct str folder)
{
    size_t slash = str_find_byte(str_skip(path, folder.len), '/');
    return slash == STR_NOT_FOUND ? folder : str_head(path, folder.len + slash + 1);
}

static void count_in_folders(struct map *sizes, struct str path)
{
    struct str folder = STR("");
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
        struct str next = deeper(path, folder);
        if (next.len == folder.len)
            break;
        folder = next;
        ++*map_put(sizes, folder, 0);
    }
}

/* A folder with most of the rows says little, so it is split into those below it. */
static struct str main_folder(const struct map *sizes, struct str path, size_t rows)
{
    struct str folder = deeper(path, STR(""));
    for (int depth = 1; depth < MAX_DEPTH && folder.len && *map_get(sizes, folder) > rows / 2;
         depth++)
        folder = deeper(path, folder);
    return folder;
}

/* All that lies in a nested archive counts as one folder. */
static struct str folder_of(const struct member_change *change, const struct map *sizes,
                            size_t rows)
{
    struct str path = member_change_path(change), separator = STR(NESTED_SEPARATOR);
    if (change->depth)
        return str_head(path, str_find(path, separator) + separator.len);
    return main_folder(sizes, path, rows);
}

static int compare_labels(const void *a, const void *b)
{
    const struct group *left = a, *right = b;
    bool left_last = str_find(left->label, STR(".dist-info/")) != STR_NOT_FOUND;
    bool right_last = str_find(right->label, STR(".dist-info/")) != STR_NOT_FOUND;
    return left_last != right_last ? COMPARE(left_last, right_last)
                                   : str_cmp(left->label, right->label);
}

static size_t weight(const struct group *folder)
{
    return folder->counts.members + folder->counts.added + folder->counts.deleted;
}

static int compare_weights(const void *a, const void *b)
{
    int order = COMPARE(weight(b), weight(a));
    return order ? order : compare_labels(a, b);
}

/* Keeps the folders that changed most, in path order, and sums up the others. */
static void keep_main_folders(struct outline *outline)
{
    size_t count = outline->folders.len, kept = count > MAX_FOLDERS ? MAX_FOLDERS - 1 : count;
    VEC_SORT(&outline->folders, compare_weights);
    struct group others = {0};
    for (size_t i = kept; i < count; i++)
        counts_add(&others.counts, outline->folders.items[i].counts);
    outline->folders.len = kept;
    VEC_SORT(&outline->folders, compare_labels);
    if (kept < count) {
        others.label = arena_printf(&outline->arena, "(%zu other folders)", count - kept);
        VEC_PUSH(&outline->folders, others);
    }
}

/* The total of a folder that was split is only that of the files directly in it. */
static void explain_label(struct outline *outline, struct group *folder, const struct map *sizes)
{
    const size_t *size = map_get(sizes, folder->label);
    if (!folder->label.len) {
        folder->label = STR("(top level)");
    } else if (size && *size > folder->counts.members) {
        struct buf label = {0};
        buf_add(&label, folder->label);
        buf_puts(&label, " (directly)");
        folder->label = arena_str(&outline->arena, buf_str(&label));
        buf_release(&label);
    }
}

void outline_add_folders(struct outline *outline)
{
    struct map sizes = {0}, indexes = {0};
    size_t outer = 0;
    for (size_t i = 0; i < outline->rows.len; i++) {
        if (!outline->rows.items[i]->depth) {
            count_in_folders(&sizes, member_change_path(outline->rows.items[i]));
            outer++;
        }
    }
    for (size_t i = 0; i < outline->rows.len; i++) {
        const struct member_change *change = outline->rows.items[i];
        struct str folder = folder_of(change, &sizes, outer);
        size_t index = *map_put(&indexes, folder, outline->folders.len);
        if (index == outline->folders.len)
            VEC_PUSH(&outline->folders, (struct group){folder});
        counts_add(&outline->folders.items[index].counts, counts_of(change));
    }
    for (size_t i = 0; i < outline->folders.len; i++)
        explain_label(outline, &outline->folders.items[i], &sizes);
    keep_main_folders(outline);
    map_release(&sizes);
    map_release(&indexes);
}
