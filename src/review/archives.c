/* New or changed archives inside the wheel, whose contents no diff shows. Known by their bytes. */
#include "archive/gzip.h"
#include "review/check.h"

/* Gzip that holds text is shown as that text, so it hides nothing. A tar header has NULs. */
static bool gzip_starts_as_text(struct str bytes)
{
    struct gunzipped head;
    enum gunzip_state state = gunzip(bytes, BINARY_TEST_BYTES, &head);
    gunzipped_release(&head);
    return state == GUNZIP_TEXT || state == GUNZIP_TOO_LARGE;
}

static const char *archive_format(const struct content *content)
{
    enum archive_format format = content->kind.archive;
    if (format == ARCHIVE_NONE || (format == ARCHIVE_GZIP && gzip_starts_as_text(content->bytes)))
        return NULL;
    return archive_format_name(format);
}

static void *start(struct review *review)
{
    return arena_array(&review->scratch, review->pair_count, sizeof(const char *));
}

static void inspect(void *state, struct pair *pair, struct inspection *inspection)
{
    (void)inspection;
    const char **formats = state;
    if (pair->new && !pair->same_content && pair->new_content.state != CONTENT_UNREADABLE)
        formats[pair->index] = archive_format(&pair->new_content);
}

static void conclude(void *state, struct review *review)
{
    const char **formats = state;
    for (size_t i = 0; i < review->pair_count; i++) {
        const struct pair *pair = &review->pairs[i];
        if (!formats[i])
            continue;
        struct finding finding = {FINDING_NESTED_ARCHIVE, .member = pair->new->path,
                                  .subject = pair->new->path, .new = str_from(formats[i])};
        if (pair->new->place.area == AREA_TESTS)
            finding.group = STR("in tests");
        review_add(review, finding, "%.*s (%s, %s)", STR_ARG(finding.member), formats[i],
                   pair->old ? "changed" : "added");
    }
}

const struct check check_archives = {start, inspect, conclude};
