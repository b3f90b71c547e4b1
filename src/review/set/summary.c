#include "review/set/summary.h"

#include "archive/content.h"
#include "parse/entry_points.h"
#include "parse/headers.h"

struct files {
    VEC(struct installed_file) list;
};

bool summary_start(struct wheel_summary *summary, struct str path, struct arena *arena)
{
    struct wheel_name name;
    *summary = (struct wheel_summary){{true, arena_str(arena, path)}, .versions = ~(pythons)0};
    struct wheel_side *side = &summary->side;
    if (!wheel_name_parse(side->path, &name))
        return false;
    side->name = name.project;
    side->version = name.version;
    side->tag = name.tags;
    side->tags = wheel_name_expand_tags(&name, arena, &side->tag_count);
    summary->project = project_normalise(name.project, arena);
    summary->reach = reach_of(&name, arena);
    return true;
}

/* What pip cannot parse is a finding of the wheel itself. Here its readable part counts. */
static void read_metadata(struct wheel_summary *summary, struct str text, struct arena *arena)
{
    struct specifiers set;
    summary->requires_python = arena_str(arena, headers_first(text, "Requires-Python").value);
    if (specifiers_parse(summary->requires_python, &set, arena))
        summary->versions = pythons_admitted(set);

    VEC(struct requirement) all = {0};
    struct headers headers = headers_of(text);
    for (struct header field; headers_next_named(&headers, "Requires-Dist", &field);) {
        struct requirement requirement;
        if (requirement_parse(arena_str(arena, field.value), &requirement, arena) ||
            requirement.marker || str_find_byte(field.value, ';') == STR_NOT_FOUND)
            if (requirement.name.len)
                VEC_PUSH(&all, requirement);
    }
    summary->requirements = arena_copy_array(arena, all.items, all.len, sizeof *all.items);
    summary->requirement_count = all.len;
    VEC_RELEASE(&all);

    struct buf extras = {0};
    headers = headers_of(text);
    for (struct header field; headers_next_named(&headers, "Provides-Extra", &field);) {
        struct str name = project_normalise(str_trim(field.value), arena);
        buf_printf(&extras, "%.*s ", STR_ARG(name));
    }
    summary->extras = arena_str(arena, buf_str(&extras)).ptr;
    buf_release(&extras);
}

static struct installed_file file_at(const struct place *place, struct arena *arena)
{
    return (struct installed_file){place_key(place, arena),
                                   arena_printf(arena, "%s%.*s",
                                                place->scheme == SCHEME_SCRIPTS ? "bin/" : "",
                                                STR_ARG(place->destination))};
}

static void add_launchers(struct files *files, struct str text, struct arena *arena)
{
    struct sections sections = sections_of(text);
    for (struct entry_point entry; entry_points_next(&sections, &entry);) {
        if (!str_is(entry.group, "console_scripts") && !str_is(entry.group, "gui_scripts"))
            continue;
        struct installed_file file =
            file_at(&(struct place){.destination = entry.name, .scheme = SCHEME_SCRIPTS}, arena);
        /* Stands for the launcher's bytes, which differ as their targets do. */
        file.size = hash_bytes(entry.value);
        VEC_PUSH(&files->list, file);
    }
}

static void add_members(struct files *files, const struct wheel *wheel, struct arena *arena)
{
    for (size_t i = 0; i < wheel->member_count; i++) {
        const struct member *member = &wheel->members[i];
        if (member->in_dist_info || member->place.scheme == SCHEME_HEADERS)
            continue;
        struct installed_file file = file_at(&member->place, arena);
        file.member = str_eq(member->path, file.destination) ? file.destination
                                                             : arena_str(arena, member->path);
        file.size = member->size;
        file.crc = member->crc;
        file.packed_hash = member->size ? hash_bytes(member->packed) + member->method : 0;
        VEC_PUSH(&files->list, file);
    }
}

static void read_wheel(struct wheel_summary *summary, const struct wheel *wheel,
                       const struct limits *limits, struct arena *arena)
{
    struct content content;
    content_read_bytes(&content, wheel_find_dist_info(wheel, STR("METADATA")), limits);
    if (content.state == CONTENT_WHOLE)
        read_metadata(summary, content.bytes, arena);
    else
        summary->side.problem = arena_printf(arena, "its METADATA cannot be read: %s",
                                             content.problem ? content.problem : "there is none");
    content_release(&content);

    struct files files = {0};
    add_members(&files, wheel, arena);
    content_read_bytes(&content, wheel_find_dist_info(wheel, STR("entry_points.txt")), limits);
    add_launchers(&files, content.bytes, arena);
    content_release(&content);
    summary->file_count = files.list.len;
    summary->files =
        arena_copy_array(arena, files.list.items, files.list.len, sizeof *summary->files);
    VEC_RELEASE(&files.list);
}

void summary_read(struct wheel_summary *summary, struct str bytes, const struct limits *limits,
                  struct arena *arena)
{
    struct wheel wheel;
    struct error error;
    summary->side.size = bytes.len;
    if (wheel_open(&wheel, bytes, limits, &error))
        read_wheel(summary, &wheel, limits, arena);
    else
        summary->side.problem = arena_str(arena, str_from(error.text));
    wheel_close(&wheel);
}

void summary_add_digest(struct wheel_summary *summary, struct str bytes, enum digest_kind kind,
                        struct arena *arena)
{
    struct digest digest;
    struct buf hex = {0};
    uint8_t result[DIGEST_MAX_SIZE];
    digest_init(&digest, kind);
    digest_add(&digest, bytes);
    buf_add_hex(&hex, result, digest_finish(&digest, result));
    summary->digests[kind] = arena_str(arena, buf_str(&hex));
    buf_release(&hex);
    if (kind == DIGEST_SHA256) {
        memcpy(summary->side.digest.bytes, result, sizeof summary->side.digest.bytes);
        summary->side.has_digest = true;
    }
}

void summary_settle_doubts(struct wheel_summary *summary, struct str bytes,
                           const struct limits *limits, struct arena *arena)
{
    struct wheel wheel;
    struct error error;
    bool is_open = wheel_open(&wheel, bytes, limits, &error);
    for (size_t i = 0; i < summary->file_count && is_open; i++) {
        struct installed_file *file = &summary->files[i];
        if (!file->in_doubt || file->digest)
            continue;
        struct content content;
        content_read(&content, wheel_find(&wheel, file->member), limits);
        if (content.state == CONTENT_WHOLE || content.state == CONTENT_HEAD)
            file->digest = arena_copy_array(arena, &content.digest, 1, sizeof content.digest);
        content_release(&content);
    }
    wheel_close(&wheel);
}
