#include "render/git_syntax.h"

#include "render/escape.h"

static bool is_plain(struct character character, enum quoting quoting)
{
    if (character.code >= 0x80)
        return character.visible && quoting == QUOTE_INVISIBLE;
    return character.code >= ' ' && character.code < 0x7f && character.code != '"' &&
           character.code != '\\';
}

bool git_path_needs_quotes(struct str path, enum quoting quoting)
{
    if (str_find_byte(path, '"') != STR_NOT_FOUND || str_find_byte(path, '\\') != STR_NOT_FOUND)
        return true;
    for (take_printable(&path); path.len; take_printable(&path))
        if (!is_plain(take_character(&path), quoting))
            return true;
    return false;
}

static void add_c_escape(struct buf *out, char byte)
{
    size_t named = str_find_byte(STR("\a\b\t\n\v\f\r\"\\"), byte);
    if (named != STR_NOT_FOUND)
        buf_printf(out, "\\%c", "abtnvfr\"\\"[named]);
    else
        buf_printf(out, "\\%03o", (uint8_t)byte);
}

static void add_c_escaped(struct buf *out, struct str text, enum quoting quoting)
{
    while (text.len) {
        struct character character = take_character(&text);
        if (is_plain(character, quoting))
            buf_add(out, character.bytes);
        else
            for (size_t i = 0; i < character.bytes.len; i++)
                add_c_escape(out, character.bytes.ptr[i]);
    }
}

static void add_joined_path(struct buf *out, const char *side, struct str folder, struct str path,
                            enum quoting quoting)
{
    if (git_path_needs_quotes(folder, quoting) || git_path_needs_quotes(path, quoting)) {
        buf_putc(out, '"');
        buf_puts(out, side);
        add_c_escaped(out, folder, quoting);
        add_c_escaped(out, path, quoting);
        buf_putc(out, '"');
    } else {
        buf_puts(out, side);
        buf_add(out, folder);
        buf_add(out, path);
    }
}

void git_add_path(struct buf *out, struct str path, enum quoting quoting)
{
    add_joined_path(out, "", STR_NONE, path, quoting);
}

/* The part between a prefix and a suffix, which may share a slash. */
static struct str middle(struct str path, size_t prefix, size_t suffix)
{
    return str_skip(str_head(path, path.len - suffix), prefix);
}

void git_add_rename(struct buf *out, struct str old, struct str new, const char *arrow)
{
    size_t shorter = min_size(old.len, new.len), prefix = 0, suffix = 0;
    for (size_t i = 0; i < shorter && old.ptr[i] == new.ptr[i]; i++)
        if (old.ptr[i] == '/')
            prefix = i + 1;
    size_t room = shorter - (prefix ? prefix - 1 : 0);
    for (size_t i = 1; i <= room && old.ptr[old.len - i] == new.ptr[new.len - i]; i++)
        if (old.ptr[old.len - i] == '/')
            suffix = i;

    buf_add(out, str_head(old, prefix));
    buf_puts(out, prefix || suffix ? "{" : "");
    buf_add(out, middle(old, prefix, suffix));
    buf_printf(out, " %s ", arrow);
    buf_add(out, middle(new, prefix, suffix));
    buf_puts(out, prefix || suffix ? "}" : "");
    buf_add(out, str_skip(old, old.len - suffix));
}

static void add_range(struct buf *out, uint32_t start, uint32_t count)
{
    buf_add_u64(out, start);
    if (count != 1) {
        buf_putc(out, ',');
        buf_add_u64(out, count);
    }
}

void git_add_hunk_range(struct buf *out, const struct hunk *hunk)
{
    buf_puts(out, "@@ -");
    add_range(out, hunk->old_start, hunk->old_count);
    buf_puts(out, " +");
    add_range(out, hunk->new_start, hunk->new_count);
    buf_puts(out, " @@");
}

void git_add_blob_id(struct buf *out, struct str bytes, enum digest_kind kind)
{
    struct buf header = {0};
    buf_printf(&header, "blob %zu%c", bytes.len, '\0');
    struct digest digest;
    digest_init(&digest, kind);
    digest_add(&digest, buf_str(&header));
    if (bytes.len)
        digest_add(&digest, bytes);
    uint8_t id[DIGEST_MAX_SIZE];
    size_t size = digest_finish(&digest, id);
    buf_add_hex(out, id, size);
    buf_release(&header);
}

struct file_header file_header_of(const struct member_change *change, enum quoting quoting)
{
    return (struct file_header){
        .old = change->old.path,
        .new = change->new.path,
        .old_executable = change->old.executable,
        .new_executable = change->new.executable,
        .renamed = change->status == MEMBER_RENAMED,
        .similarity = change->similarity,
        .quoting = quoting,
    };
}

static void start_line(struct buf *out, const struct file_header *header, const char *text)
{
    buf_puts(out, header->line_start);
    buf_puts(out, text);
}

static void end_line(struct buf *out, const struct file_header *header)
{
    buf_puts(out, header->line_end);
    buf_putc(out, '\n');
}

static void add_mode_line(struct buf *out, const struct file_header *header, const char *label,
                          bool executable)
{
    start_line(out, header, label);
    buf_puts(out, git_mode(executable));
    end_line(out, header);
}

static void add_rename_line(struct buf *out, const struct file_header *header, const char *label,
                            struct str path)
{
    start_line(out, header, label);
    add_joined_path(out, "", header->folder, path, header->quoting);
    end_line(out, header);
}

void git_add_file_header(struct buf *out, const struct file_header *header)
{
    struct str old = header->old, new = header->new;
    start_line(out, header, "diff --git ");
    add_joined_path(out, "a/", header->folder, old.len ? old : new, header->quoting);
    buf_putc(out, ' ');
    add_joined_path(out, "b/", header->folder, new.len ? new : old, header->quoting);
    end_line(out, header);

    if (!old.ptr) {
        add_mode_line(out, header, "new file mode ", header->new_executable);
    } else if (!new.ptr) {
        add_mode_line(out, header, "deleted file mode ", header->old_executable);
    } else if (header->old_executable != header->new_executable) {
        add_mode_line(out, header, "old mode ", header->old_executable);
        add_mode_line(out, header, "new mode ", header->new_executable);
    }
    if (header->renamed && old.ptr && new.ptr) {
        start_line(out, header, "similarity index ");
        buf_printf(out, "%u%%", header->similarity);
        end_line(out, header);
        add_rename_line(out, header, "rename from ", old);
        add_rename_line(out, header, "rename to ", new);
    }
}

static void add_name_line(struct buf *out, const struct file_header *header, const char *label,
                          const char *side, struct str path)
{
    start_line(out, header, label);
    size_t start = out->len;
    if (path.ptr)
        add_joined_path(out, side, header->folder, path, header->quoting);
    else
        buf_puts(out, "/dev/null");
    /* A tab tells patch programs where a name with spaces ends. */
    bool has_space = str_find_byte(str_skip(buf_str(out), start), ' ') != STR_NOT_FOUND;
    buf_puts(out, header->line_end);
    buf_puts(out, has_space ? "\t\n" : "\n");
}

void git_add_file_names(struct buf *out, const struct file_header *header)
{
    add_name_line(out, header, "--- ", "a/", header->old);
    add_name_line(out, header, "+++ ", "b/", header->new);
}
