#include "review/hook_file.h"

#include "base/utf8.h"

bool is_hook_file(const struct member *member)
{
    if (!member ||
        (member->place.language != LANGUAGE_PTH && member->place.language != LANGUAGE_START))
        return false;
    /* A backslash is part of the name everywhere but on Windows. */
    struct str path = member->place.import_path;
    return path.len && str_find_byte(path, '/') == STR_NOT_FOUND;
}

static struct hook_lines gather(struct str text, enum pth_dialect dialect, enum hook_kind kind,
                                struct arena *arena)
{
    struct hook_lines result = {0};
    struct buf kept = {0};
    struct digest digest;
    digest_init(&digest, DIGEST_SHA256);
    digest_add(&digest, (struct str){(char[]){(char)dialect, (char)kind}, 2});
    struct pth_reader reader = pth_reader_of(text, dialect);
    bool runs;
    for (struct str line; pth_next(&reader, &line, &runs);) {
        if (runs != (kind == HOOK_CODE))
            continue;
        result.span = (struct line_span){kept.len ? result.span.first : reader.lines.number,
                                         reader.lines.number};
        digest_add(&digest, line);
        digest_add(&digest, STR("\n"));
        if (kept.len < HOOK_KEPT_BYTES) {
            buf_add(&kept, str_head(line, HOOK_KEPT_BYTES));
            buf_puts(&kept, kept.len < HOOK_KEPT_BYTES - 1 ? "\n" : "…");
        }
    }
    digest_finish(&digest, result.digest.bytes);
    result.text = kept.len ? arena_str(arena, buf_str(&kept)) : STR_NONE;
    buf_release(&kept);
    return result;
}

const struct hook_file *hook_file_read(const struct member *member, struct str text,
                                       struct arena *arena)
{
    struct hook_file *file = arena_array(arena, 1, sizeof *file);
    if (member->place.language == LANGUAGE_START) {
        file->is_ignored = !utf8_is_valid(text);
        if (!file->is_ignored)
            file->lines[HOOK_CODE][PTH_3_15] = gather(text, PTH_START, HOOK_CODE, arena);
        return file;
    }
    for (enum pth_dialect dialect = 0; dialect < PTH_DIALECT_COUNT; dialect++)
        for (enum hook_kind kind = HOOK_PATHS; kind <= HOOK_CODE; kind++)
            file->lines[kind][dialect] = gather(text, dialect, kind, arena);
    return file;
}
