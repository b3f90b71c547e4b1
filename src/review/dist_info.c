#include "review/dist_info.h"

struct info_file info_file_read(struct review *review, enum side side, const char *name)
{
    const struct wheel *wheel = side_wheel(review, side);
    const struct member *member = wheel ? wheel_find_dist_info(wheel, str_from(name)) : NULL;
    if (!member)
        return (struct info_file){0};
    struct str text = review_read(review, member);
    return (struct info_file){member->path,
                              text.len <= review->lines.limits.text_bytes ? text : STR_NONE};
}

bool info_files_differ(struct review *review, const char *name, struct info_file files[SIDE_COUNT])
{
    for (enum side side = 0; side < SIDE_COUNT; side++)
        files[side] = info_file_read(review, side, name);
    return files[NEW].text.ptr && !str_eq(files[OLD].text, files[NEW].text);
}

struct fact info_file_fact(struct info_file file, struct header field)
{
    struct str value = str_trim(field.value);
    return (struct fact){
        .value = value,
        .text = value,
        .member = file.path,
        .lines = {field.first_line, field.last_line},
    };
}

bool info_value_is_given(struct str value)
{
    return value.len && !str_is(value, "UNKNOWN");
}

void review_add_too_large(struct review *review, struct str member)
{
    review_add(review, (struct finding){FINDING_NOT_COMPARED, .member = member, .subject = member},
               "%.*s: too large to review (whl.maxTextBytes, whl.maxMemberBytes)", STR_ARG(member));
}
