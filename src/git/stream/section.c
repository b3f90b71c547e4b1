#include "git/stream/section.h"

static bool take_escape(struct str *rest, char *byte)
{
    size_t known = rest->len ? str_find_byte(STR("abfnrtv\\\""), rest->ptr[0]) : STR_NOT_FOUND;
    if (known != STR_NOT_FOUND) {
        *byte = "\a\b\f\n\r\t\v\\\""[known];
        *rest = str_skip(*rest, 1);
        return true;
    }
    unsigned value = 0;
    for (size_t i = 0; i < 3; i++) {
        if (i >= rest->len || rest->ptr[i] < '0' || rest->ptr[i] > '7')
            return false;
        value = value * 8 + (unsigned)(rest->ptr[i] - '0');
    }
    *byte = (char)value;
    *rest = str_skip(*rest, 3);
    return value && value <= UINT8_MAX;
}

bool git_unquote_path(struct str *rest, struct buf *path)
{
    if (!str_eat(rest, STR("\"")))
        return false;
    while (rest->len && !str_starts(*rest, STR("\""))) {
        char byte = rest->ptr[0];
        *rest = str_skip(*rest, 1);
        if (byte == '\\' && !take_escape(rest, &byte))
            return false;
        buf_putc(path, byte);
    }
    return str_eat(rest, STR("\""));
}

/* All of `text` is one path, quoted or not. The result is empty if it is malformed. */
static struct str read_path(struct str text, struct arena *arena)
{
    if (!str_starts(text, STR("\"")))
        return arena_str(arena, text);
    struct buf bare = {0};
    bool read = git_unquote_path(&text, &bare) && !text.len;
    struct str path = arena_str(arena, read ? buf_str(&bare) : STR(""));
    buf_release(&bare);
    return path;
}

/* Where the space between the two spellings of one wheel's path is. */
static size_t find_middle(struct str names)
{
    struct str first = str_head(names, names.len / 2);
    if (names.len % 2 && names.ptr[first.len] == ' ' &&
        (str_ends(first, STR(".whl")) || str_ends(first, STR(".whl\""))))
        return first.len;
    struct str ending = str_starts(names, STR("\"")) ? STR(".whl\" ") : STR(".whl ");
    size_t at = str_find(names, ending);
    return at == STR_NOT_FOUND ? at : at + ending.len - 1;
}

/* The path in "a/PATH b/PATH", whatever the two prefixes are, and if there are none. */
static struct str read_common_path(struct str names, struct arena *arena)
{
    size_t middle = find_middle(names);
    if (middle == STR_NOT_FOUND)
        return STR("");
    struct str a = read_path(str_head(names, middle), arena);
    struct str b = read_path(str_skip(names, middle + 1), arena);
    size_t shared = 0;
    while (shared < min_size(a.len, b.len) &&
           a.ptr[a.len - 1 - shared] == b.ptr[b.len - 1 - shared])
        shared++;
    struct str path = str_skip(a, a.len - shared), end_of_prefix;
    if (shared < min_size(a.len, b.len))
        str_cut(path, '/', &end_of_prefix, &path);
    return path;
}

enum header_line {
    NO_HEADER_LINE,
    OLD_MODE,
    NEW_MODE,
    DELETED_FILE,
    NEW_FILE,
    SIMILARITY,
    DISSIMILARITY,
    COPY_FROM,
    COPY_TO,
    RENAME_FROM,
    RENAME_TO,
    INDEX,
};

static enum header_line take_keyword(struct str *line)
{
    static const struct str keywords[] = {
        [OLD_MODE] = STR_INIT("old mode "),
        [NEW_MODE] = STR_INIT("new mode "),
        [DELETED_FILE] = STR_INIT("deleted file mode "),
        [NEW_FILE] = STR_INIT("new file mode "),
        [SIMILARITY] = STR_INIT("similarity index "),
        [DISSIMILARITY] = STR_INIT("dissimilarity index "),
        [COPY_FROM] = STR_INIT("copy from "),
        [COPY_TO] = STR_INIT("copy to "),
        [RENAME_FROM] = STR_INIT("rename from "),
        [RENAME_TO] = STR_INIT("rename to "),
        [INDEX] = STR_INIT("index "),
    };
    for (enum header_line kind = OLD_MODE; kind <= INDEX; kind++)
        if (str_eat(line, keywords[kind]))
            return kind;
    return NO_HEADER_LINE;
}

unsigned section_header_rank(struct str line)
{
    return take_keyword(&line);
}

static bool read_id(struct str text, struct str *id, struct arena *arena)
{
    *id = arena_str(arena, text);
    return text.len >= 4 && text.len <= 64 && strspn(id->ptr, "0123456789abcdef") == text.len;
}

/* "OLD..NEW", and the mode if both sides have the same. */
static bool read_index(struct str text, struct wheel_change *change, struct arena *arena)
{
    struct str ids, mode, old, new;
    if (str_cut(text, ' ', &ids, &mode) &&
        !(git_mode_parse(mode, &change->old.mode) && git_mode_parse(mode, &change->new.mode)))
        return false;
    return str_cut(ids, '.', &old, &new) && str_eat(&new, STR(".")) &&
           read_id(old, &change->old.id, arena) && read_id(new, &change->new.id, arena);
}

static bool read_header_line(struct str line, struct wheel_change *change, struct arena *arena)
{
    enum header_line kind = take_keyword(&line);
    if (kind == DELETED_FILE)
        change->new.mode = 0;
    if (kind == NEW_FILE)
        change->old.mode = 0;
    change->copied |= kind == COPY_FROM;
    switch (kind) {
    case OLD_MODE:
    case DELETED_FILE:
        return git_mode_parse(line, &change->old.mode);
    case NEW_MODE:
    case NEW_FILE:
        return git_mode_parse(line, &change->new.mode);
    case COPY_FROM:
    case RENAME_FROM:
        change->old.path = read_path(line, arena);
        return true;
    case COPY_TO:
    case RENAME_TO:
        change->new.path = read_path(line, arena);
        return true;
    case INDEX:
        return read_index(line, change, arena);
    default:
        return kind != NO_HEADER_LINE;
    }
}

static bool is_path(struct str path)
{
    return path.len && str_find_byte(path, '\0') == STR_NOT_FOUND;
}

bool section_header_parse(struct str lines, struct wheel_change *change, struct arena *arena)
{
    *change = (struct wheel_change){.old.mode = GIT_MODE_FILE, .new.mode = GIT_MODE_FILE};
    struct str names;
    if (!str_next(&lines, '\n', &names) || !str_eat(&names, STR("diff --git ")))
        return false;
    for (struct str line; str_next(&lines, '\n', &line);)
        if (!read_header_line(line, change, arena))
            return false;
    if (!change->old.path.ptr && !change->new.path.ptr)
        change->old.path = change->new.path = read_common_path(names, arena);
    return is_path(change->old.path) && is_path(change->new.path) &&
           (change->old.mode || change->new.mode) &&
           (!change->copied || (change->old.mode && change->new.mode));
}
