#include "run/sought.h"

#include "base/buf.h"
#include "compare/nested.h"
#include "parse/text.h"
#include "parse/version.h"
#include "parse/wheel_name.h"
#include "run/complain.h"

enum {
    LONGEST_WEIGHED = 80 /* of a longer text, the end counts */
};

static bool matches(const struct sought *sought, struct str name)
{
    if (sought->kind == SOUGHT_PROJECT)
        return project_compare(name, str_from(sought->text)) == 0;
    if (sought->kind == SOUGHT_VERSION)
        return version_compare(name, str_from(sought->text)) == 0;
    return sought->kind == SOUGHT_MEMBER && globs_match((struct globs){&sought->text, 1}, name);
}

static struct str weighed_part(struct str text)
{
    return str_skip(text, text.len - min_size(text.len, LONGEST_WEIGHED));
}

/* The fewest edits from `wanted` to `name`, in either case. A '*' stands for any bytes. */
static size_t edit_distance(struct str wanted, struct str name)
{
    wanted = weighed_part(wanted);
    name = weighed_part(name);
    size_t row[LONGEST_WEIGHED + 1];
    for (size_t j = 0; j <= name.len; j++)
        row[j] = j;
    for (size_t i = 0; i < wanted.len; i++) {
        size_t gap = wanted.ptr[i] != '*', diagonal = row[0];
        row[0] += gap;
        for (size_t j = 1; j <= name.len; j++) {
            bool differs = ascii_lower(wanted.ptr[i]) != ascii_lower(name.ptr[j - 1]);
            size_t best = min_size(min_size(row[j], row[j - 1]) + gap, diagonal + (gap && differs));
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[name.len];
}

static size_t distance_to(const struct sought *sought, struct str name)
{
    struct str wanted = str_from(sought->text);
    size_t distance = edit_distance(wanted, name);
    if (sought->kind == SOUGHT_VERSION)
        return distance + LONGEST_WEIGHED * (wanted.len - version_shared_numbers(wanted, name));
    if (sought->kind == SOUGHT_MEMBER)
        return distance + LONGEST_WEIGHED * edit_distance(str_basename(wanted), str_basename(name));
    return distance;
}

static void keep_if_near(struct sought *sought, struct str name)
{
    struct near_name next = {str_dup(name), distance_to(sought, name)};
    for (size_t i = 0; i < COUNT_OF(sought->nearest) && next.name; i++) {
        struct near_name held = sought->nearest[i];
        if (held.name && strcmp(held.name, next.name) == 0)
            break;
        if (!held.name || next.distance < held.distance ||
            (next.distance == held.distance && strcmp(next.name, held.name) < 0)) {
            sought->nearest[i] = next;
            next = held;
        }
    }
    free(next.name);
}

bool sought_offer(struct sought *sought, struct str name)
{
    bool is_match = matches(sought, name);
    sought->found |= is_match;
    if (!sought->found)
        keep_if_near(sought, name);
    return is_match;
}

bool sought_finish(struct sought *sought)
{
    static const char *const nouns[] = {"project", "version", "member", "changed wheel"};
    struct buf names = {0};
    for (size_t i = 0; i < COUNT_OF(sought->nearest) && sought->nearest[i].name; i++) {
        buf_printf(&names, "%s%s", i ? ", " : "; nearest: ", sought->nearest[i].name);
        free(sought->nearest[i].name);
        sought->nearest[i].name = NULL;
    }
    if (!sought->found)
        complain("no %s matches '%s'%s", nouns[sought->kind], sought->text, buf_cstr(&names));
    buf_release(&names);
    return sought->found;
}

struct sought_members sought_members_of(struct globs globs)
{
    struct sought_members members = {0};
    for (size_t i = 0; i < globs.len; i++)
        VEC_PUSH(&members.list, (struct sought){SOUGHT_MEMBER, globs.items[i]});
    return members;
}

bool sought_members_offer(struct sought_members *members, struct str path)
{
    bool any = false;
    for (size_t i = 0; i < members->list.len; i++)
        any |= sought_offer(&members->list.items[i], path);
    return any;
}

bool sought_members_are_found(const struct sought_members *members)
{
    for (size_t i = 0; i < members->list.len; i++)
        if (!members->list.items[i].found)
            return false;
    return true;
}

static bool may_hold_any(const struct sought_members *members, const struct member *member)
{
    struct str name = str_basename(member->path);
    size_t dot = str_rfind_byte(name, '.');
    bool may = dot == STR_NOT_FOUND ||
               text_is_listed(str_skip(name, dot + 1), "whl egg jar zip pyz npz tar tgz gz bz2 xz");
    for (size_t i = 0; i < members->list.len && !may; i++) {
        struct str text = str_from(members->list.items[i].text);
        size_t end = str_find(text, STR(NESTED_SEPARATOR));
        if (members->list.items[i].found || end == STR_NOT_FOUND)
            continue;
        char *outer = str_dup(str_head(text, end));
        may = globs_match((struct globs){(const char *[]){outer}, 1}, member->path);
        free(outer);
    }
    return may;
}

static bool offer_inner(void *context, struct str path)
{
    return sought_members_offer(context, path) && sought_members_are_found(context);
}

void sought_members_offer_wheel(struct sought_members *members, const struct wheel *wheel,
                                const struct limits *limits)
{
    for (size_t i = 0; i < wheel->member_count && !sought_members_are_found(members); i++)
        sought_members_offer(members, wheel->members[i].path);
    for (size_t i = 0; i < wheel->member_count && !sought_members_are_found(members); i++) {
        const struct member *member = &wheel->members[i];
        if (!may_hold_any(members, member))
            continue;
        struct path_search search = {offer_inner, members, limits,
                                     nested_budget(wheel, member, limits)};
        struct content content;
        content_read_bytes(&content, member, limits);
        path_search_run(&search, member, &content, 0);
        content_release(&content);
        buf_release(&search.path);
    }
}

bool sought_members_finish(struct sought_members *members)
{
    bool all = true;
    for (size_t i = 0; i < members->list.len; i++)
        if (members->list.items[i].nearest[0].name)
            all &= sought_finish(&members->list.items[i]);
    VEC_RELEASE(&members->list);
    return all;
}
