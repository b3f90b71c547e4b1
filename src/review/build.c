/* What the wheel was built for, and with. */
#include "parse/terms.h"
#include "review/dist_info.h"

/* The tags of the file name decide where pip installs it. True if they differ. */
static bool check_named_tags(struct review *review)
{
    const struct wheel_side *sides[] = {&review->report->old, &review->report->new};
    struct str sets[SIDE_COUNT];
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct terms tags = {0};
        for (size_t i = 0; i < sides[side]->tag_count; i++)
            VEC_PUSH(&tags, sides[side]->tags[i]);
        sets[side] = terms_join_set(&tags, " ", &review->scratch);
    }
    struct finding finding = {FINDING_TAGS, .subject = STR("file name"), .old = sides[OLD]->tag,
                              .new = sides[NEW]->tag};
    if (!finding.old.len || !finding.new.len || str_eq_nocase(sets[OLD], sets[NEW]))
        return false;
    review_add_transition(review, finding, STR_NONE);
    return true;
}

/* All the values of a field as one list, which is NULL if there are none. */
static struct str values_of(struct str text, const char *name, struct line_span *lines,
                            struct arena *arena)
{
    struct terms values = {0};
    struct headers headers = headers_of(text);
    for (struct header field; headers_next_named(&headers, name, &field);) {
        VEC_PUSH(&values, str_trim(field.value));
        *lines =
            (struct line_span){lines->first ? lines->first : field.first_line, field.last_line};
    }
    /* Of any other field pip takes the first. */
    if (strcmp(name, "Tag") == 0)
        terms_sort_unique(&values);
    return values.len ? terms_join(&values, ", ", arena) : STR_NONE;
}

static void check_field(struct review *review, const struct info_file *files, const char *name,
                        enum finding_id id)
{
    struct finding finding = {id, .member = files[NEW].path, .subject = str_from(name)};
    finding.old = values_of(files[OLD].text, name, &finding.old_lines, &review->scratch);
    finding.new = values_of(files[NEW].text, name, &finding.new_lines, &review->scratch);
    if (!str_eq_nocase(finding.old, finding.new))
        review_add_transition(
            review, finding,
            id == FINDING_TAGS ? arena_printf(&review->scratch, "%s in WHEEL", name) : STR_NONE);
}

static void conclude(void *state, struct review *review)
{
    (void)state;
    if (!review->old)
        return;
    bool named_tags_differ = check_named_tags(review);
    struct info_file files[SIDE_COUNT];
    if (!info_files_differ(review, "WHEEL", files) || !files[OLD].text.ptr)
        return;
    if (!named_tags_differ) {
        check_field(review, files, "Tag", FINDING_TAGS);
        check_field(review, files, "Root-Is-Purelib", FINDING_TAGS);
    }
    check_field(review, files, "Generator", FINDING_GENERATOR);
}

const struct check check_build = {.conclude = conclude};
