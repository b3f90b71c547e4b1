/* New or changed archives inside the wheel, opened or not. Known by their bytes. */
#include "review/check.h"

/* Gzip data that is compared as the text that it holds hides nothing. */
static bool is_shown_as_text(const struct pair *pair)
{
    return pair->new_content.kind.archive == ARCHIVE_GZIP && pair->text.exist &&
           pair->text.sides[NEW].ptr != pair->new_content.bytes.ptr;
}

/* The state: for each pair, the format of an archive. */
static void *start(struct review *review)
{
    return arena_array(&review->scratch, review->pair_count, sizeof(enum archive_format));
}

static void inspect(void *state, struct pair *pair, struct inspection *inspection)
{
    (void)inspection;
    enum archive_format *formats = state;
    if (!pair->same_content && !is_shown_as_text(pair))
        formats[pair->index] = pair->new_content.kind.archive;
}

static void conclude(void *state, struct review *review)
{
    const enum archive_format *formats = state;
    for (size_t i = 0; i < review->pair_count; i++) {
        const struct pair *pair = &review->pairs[i];
        if (!formats[i])
            continue;
        const char *format = archive_format_name(formats[i]);
        struct finding finding = {FINDING_NESTED_ARCHIVE, .member = pair->new->path,
                                  .subject = pair->new->path, .new = str_from(format)};
        if (pair->new->place.area == AREA_TESTS)
            finding.group = STR("in tests");
        review_add(review, finding, "%.*s (%s, %s)", STR_ARG(finding.member), format,
                   pair->old ? "changed" : "added");
        if (pair->not_opened.len)
            review_add(
                review, (struct finding){FINDING_NOT_COMPARED, finding.member, finding.subject},
                "%.*s is not opened: %.*s", STR_ARG(finding.member), STR_ARG(pair->not_opened));
    }
}

const struct check check_archives = {start, inspect, conclude};
