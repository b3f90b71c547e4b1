#include "archive/nested.h"

#include "parse/text.h"

enum {
    ALWAYS_UNPACKED = 256 << 10,
    MEMBER_COST = 4 << 10, /* an empty member takes time and memory too */
    LARGEST_IN_MEMBERS = 4,
};

#define AS_TEXT(number) #number
#define TOO_DEEP(depth) "it is inside " AS_TEXT(depth) " other archives"

static void lower(struct nested_budget *budget, uint64_t bytes, const char *refusal)
{
    if (bytes < budget->bytes)
        *budget = (struct nested_budget){bytes, refusal};
}

/*
 * What is compressed again and again may grow only as much as a member that is compressed once. The
 * wheel's own budget is shared out by size, so that no thread's result depends on another's.
 */
struct nested_budget nested_budget(const struct wheel *wheel, const struct member *member,
                                   const struct limits *limits)
{
    struct nested_budget budget = {
        (uint64_t)member->packed.len * DEFLATE_MAX_RATIO + ALWAYS_UNPACKED,
        "it grows more than a thousandfold",
    };
    if (limits->member_bytes < UINT64_MAX / LARGEST_IN_MEMBERS)
        lower(&budget, LARGEST_IN_MEMBERS * limits->member_bytes,
              "it unpacks to more than four times whl.maxMemberBytes");
    uint64_t left =
        wheel->unpacked < limits->unpacked_bytes ? limits->unpacked_bytes - wheel->unpacked : 0;
    double share = (double)left * (double)member_size_bound(member) / (double)(wheel->unpacked + 1);
    lower(&budget, share < (double)left ? (uint64_t)share : left,
          "it unpacks to more than its share of whl.maxUnpackedBytes");
    return budget;
}

static void refuse(struct nested *nested, enum nested_state state, const char *why)
{
    nested->state = state;
    error_set(&nested->problem, "%s", why);
}

static bool unpack(struct nested *nested, const struct content *content,
                   struct nested_budget *budget, const struct limits *limits)
{
    struct nested_budget room = *budget;
    lower(&room, limits->member_bytes, "it unpacks to more than whl.maxMemberBytes");
    enum stream_end end =
        stream_unpack(&nested->stream, content->kind.archive, content->bytes, room.bytes);
    budget->bytes -= min_size(nested->stream.bytes.len, room.bytes);
    if (end == STREAM_TOO_LARGE)
        refuse(nested, NESTED_OVER_LIMIT, room.refusal);
    if (end == STREAM_DAMAGED) {
        nested->state = NESTED_DAMAGED;
        error_set(&nested->problem, "damaged %s data", archive_format_name(content->kind.archive));
    }
    return end == STREAM_WHOLE;
}

/* "notes.txt" for "doc/notes.txt.gz". */
static struct str name_inside(const struct member *member)
{
    struct str name = str_basename(member->path);
    size_t dot = str_rfind_byte(name, '.');
    bool has_suffix =
        dot && dot != STR_NOT_FOUND && text_is_listed(str_skip(name, dot + 1), "gz gzip bz2 xz");
    return has_suffix ? str_head(name, dot) : name;
}

/* A zip application can carry the .dist-info of what it bundles. */
static bool is_wheel(const struct wheel *zip, const struct member *member)
{
    return str_ends(member->path, STR(".whl")) ||
           (zip->dist_info_count == 1 && wheel_find_dist_info(zip, STR("WHEEL")) &&
            !wheel_find(zip, STR("__main__.py")));
}

static void list_members(struct nested *nested, const struct member *member, struct str bytes,
                         enum archive_format format, struct nested_budget *budget,
                         const struct limits *limits)
{
    struct wheel *wheel = &nested->wheel;
    struct limits own = *limits;
    own.members = min_size(own.members, budget->bytes / MEMBER_COST + 1);
    nested->is_single = format != ARCHIVE_ZIP && format != ARCHIVE_TAR;
    if (nested->is_single) {
        wheel_of_one_member(wheel, name_inside(member), bytes);
    } else if (!(format == ARCHIVE_ZIP ? wheel_open : wheel_open_tar)(wheel, bytes, &own,
                                                                      &nested->problem)) {
        nested->state = wheel->has_too_many ? NESTED_OVER_LIMIT : NESTED_DAMAGED;
        if (wheel->has_too_many && own.members < limits->members)
            refuse(nested, NESTED_OVER_LIMIT, budget->refusal);
        return;
    }
    /* The members of the others are bytes that have been paid for. */
    uint64_t cost = format == ARCHIVE_ZIP ? wheel->unpacked : 0;
    uint64_t table = wheel->member_count * (uint64_t)MEMBER_COST;
    if (cost > budget->bytes || table > budget->bytes - cost) {
        budget->bytes -= min_size(table, budget->bytes);
        refuse(nested, NESTED_OVER_LIMIT, budget->refusal);
        return;
    }
    budget->bytes -= cost + table;
    nested->is_wheel = format == ARCHIVE_ZIP && is_wheel(wheel, member);
    nested->state = NESTED_OPEN;
}

void nested_open(struct nested *nested, const struct member *member, const struct content *content,
                 unsigned depth, struct nested_budget *budget, const struct limits *limits)
{
    *nested = (struct nested){0};
    enum archive_format format = content->kind.archive;
    if (format != ARCHIVE_ZIP && format != ARCHIVE_TAR && !archive_format_is_stream(format))
        return;
    if (depth >= NESTED_MAX_DEPTH) {
        refuse(nested, NESTED_OVER_LIMIT, TOO_DEEP(NESTED_MAX_DEPTH));
    } else if (content->state != CONTENT_WHOLE) {
        refuse(nested, NESTED_OVER_LIMIT, content->problem);
    } else if (!archive_format_is_stream(format)) {
        list_members(nested, member, content->bytes, format, budget, limits);
    } else if (unpack(nested, content, budget, limits)) {
        struct str bytes = buf_str(&nested->stream.bytes);
        list_members(nested, member, bytes, starts_as(bytes, ARCHIVE_TAR) ? ARCHIVE_TAR : format,
                     budget, limits);
    }
}

void nested_close(struct nested *nested)
{
    wheel_close(&nested->wheel);
    unpacked_release(&nested->stream);
}
