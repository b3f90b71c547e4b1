#include "run/shelf.h"

#include "run/complain.h"

struct shelved {
    struct wheel_summary summary; /* first, so that it leads back here */
    struct git_file file;
    bool is_read;
};

/* NULL if its name is no wheel's. */
static struct shelved *find(struct shelf *shelf, const struct git_file *file)
{
    struct str key =
        arena_printf(&shelf->arena, "%.*s %.*s",
                     STR_ARG(git_id_is_zero(file->id) ? STR("") : file->id), STR_ARG(file->path));
    size_t place = *map_put(&shelf->places, key, shelf->items.len);
    if (place == shelf->items.len) {
        struct shelved *item = arena_array(&shelf->arena, 1, sizeof *item);
        item->file = git_file_copy(*file, &shelf->arena);
        VEC_PUSH(&shelf->items,
                 summary_start(&item->summary, file->path, &shelf->arena) ? item : NULL);
    }
    return shelf->items.items[place];
}

static void read_item(struct shelf *shelf, struct shelved *item, const struct wheel_input *input)
{
    item->is_read = true;
    item->summary.side.executable = input->executable;
    if (input->problem.len) {
        item->summary.side.problem = arena_str(&shelf->arena, input->problem);
        return;
    }
    summary_read(&item->summary, input->bytes, &shelf->limits, &shelf->arena);
    for (enum digest_kind kind = DIGEST_SHA256; kind <= DIGEST_SHA512; kind++)
        if (shelf->digests >> kind & 1)
            summary_add_digest(&item->summary, input->bytes, kind, &shelf->arena);
}

void shelf_offer(struct shelf *shelf, const struct git_file *file, const struct wheel_input *input)
{
    struct shelved *item = shelf && git_file_is_regular(file) ? find(shelf, file) : NULL;
    if (item && !item->is_read)
        read_item(shelf, item, input);
}

struct wheel_summary *shelf_get(struct shelf *shelf, const struct git_file *file)
{
    struct shelved *item = find(shelf, file);
    if (item && !item->is_read) {
        struct loaded_wheel wheel;
        complain_about(item->file.path);
        loaded_wheel_from_git(&wheel, &item->file);
        read_item(shelf, item, &wheel.input);
        loaded_wheel_release(&wheel);
    }
    return item ? &item->summary : NULL;
}

void shelf_settle_doubts(void *context, struct wheel_summary *wheel)
{
    struct shelf *shelf = context;
    struct loaded_wheel loaded;
    loaded_wheel_from_git(&loaded, &((struct shelved *)wheel)->file);
    summary_settle_doubts(wheel, loaded.input.bytes, &shelf->limits, &shelf->arena);
    loaded_wheel_release(&loaded);
}

void shelf_release(struct shelf *shelf)
{
    VEC_RELEASE(&shelf->items);
    map_release(&shelf->places);
    arena_release(&shelf->arena);
}
