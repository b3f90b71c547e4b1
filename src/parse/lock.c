#include "parse/lock.h"

#include "base/buf.h"
#include "base/map.h"
#include "parse/requirement.h"
#include "parse/text.h"
#include "parse/toml.h"
#include "parse/wheel_name.h"

/* A pin for a project that name_pins is still to name. */
static void add_digest(struct lock *lock, struct str algorithm, struct str digest)
{
    static const struct {
        const char *name;
        enum digest_kind kind;
    } known[] = {{"sha256", DIGEST_SHA256}, {"sha384", DIGEST_SHA384}, {"sha512", DIGEST_SHA512}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (digest.len && str_eq_nocase(algorithm, str_from(known[i].name)))
            VEC_PUSH(&lock->pins, (struct lock_pin){.kind = known[i].kind,
                                                    .digest = arena_str(&lock->arena, digest)});
}

/* "sha256:HEX", or with another separator. */
static void add_hash(struct lock *lock, struct str hash, char separator)
{
    struct str algorithm, digest;
    str_cut(hash, separator, &algorithm, &digest);
    add_digest(lock, algorithm, digest);
}

static void name_pins(struct lock *lock, size_t first, struct str project, struct str version)
{
    if (first == lock->pins.len)
        return;
    project = project_normalise(project, &lock->arena);
    version = arena_str(&lock->arena, version);
    for (struct lock_pin *pin = lock->pins.items + first; pin < lock->pins.items + lock->pins.len;
         pin++)
        *pin = (struct lock_pin){project, version, pin->kind, pin->digest};
}

/* After name_pins: gives them a marker, if `text` is one that pip can evaluate. */
static void mark_pins(struct lock *lock, size_t first, struct str text)
{
    if (first == lock->pins.len || !text.len || str_find_byte(text, '\0') != STR_NOT_FOUND)
        return;
    const struct marker *marker = marker_parse(arena_str(&lock->arena, text), &lock->arena);
    if (!marker || !marker_is_defined(marker))
        return;
    for (size_t i = first; i < lock->pins.len; i++)
        lock->pins.items[i].marker = marker;
}

/* Requirements files */

static bool is_word_byte(int c)
{
    return !ascii_is_space(c);
}

static struct str take_word(struct str *rest)
{
    text_take_while(rest, ascii_is_space);
    struct str word = text_take_while(rest, is_word_byte);
    for (const char *quote = "\"'"; *quote; quote++)
        if (str_eat(&word, (struct str){quote, 1}))
            str_eat_end(&word, (struct str){quote, 1});
    return word;
}

/* What stands before the first word of `line` that starts with `mark`. */
static struct str before_word(struct str line, char mark)
{
    size_t end = 0;
    while (end < line.len && (line.ptr[end] != mark || (end && is_word_byte(line.ptr[end - 1]))))
        end++;
    return str_head(line, end);
}

/* Takes the option `name` from the front of `*rest`, with its value after any '=' or space. */
static bool take_option(struct str *rest, const char *name, struct str *value)
{
    if (!text_eat_token(rest, name))
        return false;
    str_eat(rest, STR("="));
    *value = take_word(rest);
    return true;
}

static void read_options(struct lock *lock, struct str rest)
{
    for (struct str value; rest.len;) {
        if (take_option(&rest, "--hash", &value))
            add_hash(lock, value, ':');
        else if (take_option(&rest, "--requirement", &value) || take_option(&rest, "-r", &value) ||
                 take_option(&rest, "--constraint", &value) || take_option(&rest, "-c", &value))
            VEC_PUSH(&lock->includes, arena_str(&lock->arena, value));
        else
            take_word(&rest);
    }
}

static struct str pinned_version(struct specifiers set)
{
    for (const struct specifier *item = set.items; item && item < set.items + set.len; item++)
        if ((item->relation == RELATION_EQUAL && !item->is_prefix) ||
            item->relation == RELATION_ARBITRARY)
            return item->version;
    return STR_NONE;
}

/* A URL spells a local version's '+' as an escape. The digest alone will do then. */
static struct str version_in(const struct wheel_name *name)
{
    return str_find_byte(name->version, '%') == STR_NOT_FOUND ? name->version : STR_NONE;
}

/* A path or a URL, as pip takes in the place of a requirement. */
static bool is_location(struct str text)
{
    struct str word = text_take_while(&text, is_word_byte);
    return word.len && word.ptr[0] != '{' &&
           (word.ptr[0] == '.' || word.ptr[0] == '$' || str_find_byte(word, '/') != STR_NOT_FOUND ||
            str_find_byte(word, '\\') != STR_NOT_FOUND);
}

/* A requirement, a wheel's path or a URL; and options. The first such tells the file's format. */
static void read_entry(struct lock *lock, struct str line, size_t *count)
{
    size_t first = lock->pins.len;
    struct str text = before_word(line, '-'), location, fragment, marker;
    read_options(lock, str_skip(line, text.len));
    str_cut(text, ';', &text, &marker);
    str_cut(str_trim(text), '#', &location, &fragment);
    for (struct str field; str_next(&fragment, '&', &field);)
        add_hash(lock, field, '=');

    struct arena scratch = {0};
    struct requirement requirement;
    struct wheel_name name;
    bool is_first = location.len && !(*count)++;
    if (wheel_name_parse(str_skip(location, str_rfind_byte(location, '\\') + 1), &name)) {
        struct str project = str_skip(name.project, str_rfind_byte(name.project, '@') + 1);
        name_pins(lock, first, str_trim(project), version_in(&name));
    } else {
        bool is_valid = requirement_parse(location, &requirement, &scratch);
        lock->is_foreign |=
            is_first && !is_valid && !requirement.specifiers.len && !is_location(location);
        name_pins(lock, first, requirement.name, pinned_version(requirement.specifiers));
    }
    mark_pins(lock, first, str_trim(marker));
    arena_release(&scratch);
}

static void read_requirements(struct lock *lock, struct str text)
{
    struct buf entry = {0};
    size_t count = 0;
    struct text_lines lines = text_lines_of(text, BREAKS_SPLITLINES);
    for (struct str line; text_next_line(&lines, &line);) {
        /* A comment takes the rest of the line, but not the backslash that continues it. */
        bool is_comment = str_starts(str_trim(line), STR("#"));
        bool continues = !is_comment && str_eat_end(&line, STR("\\"));
        buf_add(&entry, is_comment ? STR_NONE : line);
        if (continues && lines.rest.len)
            continue;
        read_entry(lock, before_word(buf_str(&entry), '#'), &count);
        entry.len = 0;
    }
    buf_release(&entry);
}

/* TOML */

struct toml_reader {
    struct lock *lock;
    struct str name, version; /* of the package at hand */
    struct buf marker;        /* of that package */
    size_t first_pin;
    bool has_lock_key; /* one that pyproject.toml, a Pipfile and Cargo.lock do not have */
    struct map places; /* of each package's name in `versions` */
    VEC(struct str) versions;
};

static void end_package(struct toml_reader *reader)
{
    name_pins(reader->lock, reader->first_pin, reader->name, reader->version);
    mark_pins(reader->lock, reader->first_pin, buf_str(&reader->marker));
    reader->marker.len = 0;
    map_put(&reader->places, project_normalise(reader->name, &reader->lock->arena),
            reader->versions.len);
    VEC_PUSH(&reader->versions, reader->version);
    reader->name = reader->version = STR_NONE;
    reader->first_pin = reader->lock->pins.len;
}

/* uv lists alternatives. The only escapes in a marker are those of its quotes. */
static void add_marker(struct buf *marker, struct str text)
{
    buf_puts(marker, marker->len ? " or " : "");
    for (struct str part; str_next(&text, '\\', &part);)
        buf_add(marker, part);
}

static void read_package_item(struct toml_reader *reader, const struct toml_item *item)
{
    size_t count = item->key_count;
    struct str key = item->keys[count - 1];
    struct wheel_name name;
    if (count == 1)
        end_package(reader);
    else if (count == 2 && str_is(key, "name"))
        reader->name = item->value;
    else if (count == 2 && str_is(key, "version"))
        reader->version = item->value;
    else if (count == 2 && text_is_listed(key, "marker markers resolution-markers"))
        add_marker(&reader->marker, item->value);
    else if (count == 3 && str_is(item->keys[1], "archive") && !reader->version.len &&
             wheel_name_parse(item->value, &name))
        reader->version = version_in(&name);
    else if (str_is(key, "hash"))
        add_hash(reader->lock, item->value, ':');
    else if (str_is(item->keys[count - 2], "hashes"))
        add_digest(reader->lock, key, item->value);
}

/* Older locks have the files after all packages, under "NAME" (Poetry) or "NAME VERSION" (PDM). */
static void read_listed_file(struct toml_reader *reader, struct str key, struct str hash)
{
    struct str name, version;
    if (reader->name.ptr)
        end_package(reader);
    str_cut(key, ' ', &name, &version);
    const size_t *place = map_get(&reader->places, project_normalise(name, &reader->lock->arena));
    add_hash(reader->lock, hash, ':');
    name_pins(reader->lock, reader->first_pin, name,
              place && !version.len ? reader->versions.items[*place] : version);
    reader->first_pin = reader->lock->pins.len;
}

static void read_item(void *context, const struct toml_item *item)
{
    struct toml_reader *reader = context;
    const struct str *keys = item->keys;
    if (item->key_count == 1U + str_is(keys[0], "metadata"))
        reader->has_lock_key |= text_is_listed(
            keys[item->key_count - 1], "lock-version lock_version content-hash requires-python");
    if (text_is_listed(keys[0], "package packages distribution"))
        read_package_item(reader, item);
    else if (item->key_count == 4 && str_is(keys[0], "metadata") && str_is(keys[1], "files") &&
             str_is(keys[3], "hash"))
        read_listed_file(reader, keys[2], item->value);
}

static bool read_toml(struct lock *lock, struct str text, struct error *error)
{
    size_t first = lock->pins.len;
    struct toml_reader reader = {lock, .first_pin = first};
    bool is_read = toml_scan(text, read_item, &reader, error);
    end_package(&reader);
    lock->is_foreign = !reader.has_lock_key && lock->pins.len == first;
    buf_release(&reader.marker);
    map_release(&reader.places);
    VEC_RELEASE(&reader.versions);
    return is_read;
}

static bool is_key_byte(int c)
{
    return ascii_is_alnum(c) || c == '-' || c == '_' || c == '"';
}

/* Going by its first line that is no comment: a heading, or a key and a single '='. */
static bool is_toml(struct str text)
{
    struct text_lines lines = text_lines_of(text, BREAKS_UNIVERSAL);
    for (struct str line; text_next_line(&lines, &line);) {
        line = str_trim(line);
        if (!line.len || line.ptr[0] == '#')
            continue;
        return line.ptr[0] == '[' ||
               (line.ptr[0] != '-' && text_take_while(&line, is_key_byte).len &&
                text_eat_token(&line, "=") && !str_starts(line, STR("=")));
    }
    return false;
}

/* PowerShell's `>` writes UTF-16, and pip reads it. All that we look for is ASCII. */
static struct str narrowed(struct str text, struct arena *arena)
{
    bool is_little = str_eat(&text, STR("\xff\xfe"));
    if (!is_little && !str_eat(&text, STR("\xfe\xff")))
        return text;
    char *narrow = arena_alloc(arena, text.len / 2);
    for (size_t i = 0; i < text.len / 2; i++)
        narrow[i] = (char)(text.ptr[2 * i + is_little] ? '?' : text.ptr[2 * i + !is_little]);
    return (struct str){narrow, text.len / 2};
}

static int by_project(const void *a, const void *b)
{
    return str_cmp(((const struct lock_pin *)a)->project, ((const struct lock_pin *)b)->project);
}

bool lock_parse(struct lock *lock, struct str name, struct str text, struct error *error)
{
    bool is_read = true;
    lock->is_foreign = false;
    text = narrowed(text, &lock->arena);
    if (is_lock_name(name) ? !str_ends(name, STR(".txt")) : is_toml(text))
        is_read = read_toml(lock, text, error);
    else
        read_requirements(lock, text);
    lock->is_foreign &= !is_lock_name(name);
    VEC_SORT(&lock->pins, by_project);
    return is_read;
}

struct lock_pins lock_pins_of(const struct lock *lock, struct str project)
{
    struct lock_pin key = {project}, *all = lock->pins.items;
    struct lock_pin *first =
        all ? bsearch(&key, all, lock->pins.len, sizeof key, by_project) : NULL;
    if (!first)
        return (struct lock_pins){0};
    struct lock_pin *end = first;
    while (first > all && by_project(first - 1, &key) == 0)
        first--;
    while (end < all + lock->pins.len && by_project(end, &key) == 0)
        end++;
    return (struct lock_pins){first, (size_t)(end - first)};
}

void lock_release(struct lock *lock)
{
    VEC_RELEASE(&lock->pins);
    VEC_RELEASE(&lock->includes);
    arena_release(&lock->arena);
}

bool is_lock_name(struct str name)
{
    return (str_starts(name, STR("requirements")) && str_ends(name, STR(".txt"))) ||
           (str_starts(name, STR("pylock")) && str_ends(name, STR(".toml"))) ||
           str_is(name, "uv.lock") || str_is(name, "poetry.lock") || str_is(name, "pdm.lock");
}

bool bears_on_wheels(struct str name)
{
    return is_lock_name(name) || str_is(name, "blender_manifest.toml");
}
