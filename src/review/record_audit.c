#include "review/record_audit.h"

#include <utf8proc.h>

#include "base/utf8.h"
#include "review/dist_info.h"

static const enum digest_kind long_kinds[] = {DIGEST_SHA384, DIGEST_SHA512};

struct long_digests {
    /* For each side and kind: NULL, or room for the digest of each pair's member. */
    uint8_t (*of[SIDE_COUNT][2])[DIGEST_MAX_SIZE];
};

void *long_digests_start(struct review *review)
{
    struct long_digests *digests = arena_array(&review->scratch, 1, sizeof *digests);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct record_reader reader = record_reader_of(info_file_read(review, side, "RECORD").text);
        for (struct record_row row; record_next(&reader, &row);) {
            if (str_starts(row.hash, STR("sha256=")))
                continue;
            struct record_hash hash = record_hash_parse(row.hash);
            for (size_t i = 0; i < COUNT_OF(long_kinds); i++)
                if (hash.size && hash.kind == long_kinds[i] && !digests->of[side][i])
                    digests->of[side][i] =
                        arena_array(&review->scratch, review->pair_count, DIGEST_MAX_SIZE);
        }
        record_reader_release(&reader);
    }
    return digests;
}

static void add_piece(void *digest, struct str piece)
{
    digest_add(digest, piece);
}

static void digest_member(const struct pair *pair, enum side side, enum digest_kind kind,
                          uint8_t *result)
{
    const struct content *content = side_content(pair, side);
    struct digest digest;
    digest_init(&digest, kind);
    if (content->state == CONTENT_HEAD)
        member_stream(side_member(pair, side), add_piece, &digest);
    else
        digest_add(&digest, content->bytes);
    digest_finish(&digest, result);
}

void long_digests_inspect(void *state, struct pair *pair, struct inspection *inspection)
{
    (void)inspection;
    const struct long_digests *digests = state;
    for (enum side side = 0; side < SIDE_COUNT; side++)
        for (size_t i = 0; i < COUNT_OF(long_kinds); i++)
            if (digests->of[side][i])
                digest_member(pair, side, long_kinds[i], digests->of[side][i][pair->index]);
}

struct record_audit record_audit_of(struct review *review, const struct long_digests *long_digests,
                                    enum side side, struct str text)
{
    size_t count = side_wheel(review, side)->member_count;
    return (struct record_audit){
        .review = review,
        .side = side,
        .long_digests = long_digests,
        .reader = record_reader_of(text),
        .listed = arena_array(&review->scratch, count, sizeof(bool)),
    };
}

void record_audit_release(struct record_audit *audit)
{
    record_reader_release(&audit->reader);
    map_release(&audit->by_spelling);
}

bool record_exempts(const struct member *member)
{
    struct str name = str_skip(member->path, str_find_byte(member->path, '/'));
    return member->in_dist_info &&
           (str_is(name, "/RECORD") || str_is(name, "/RECORD.jws") || str_is(name, "/RECORD.p7s"));
}

/*
 * Builders on Windows write backslashes, and those on macOS decomposed accents: in RECORD, in the
 * archive, or in one and not the other.
 */
static struct str plain_spelling(struct str path, struct buf *out)
{
    /* Ordering a run of accents takes quadratic time. */
    enum {
        LONGEST_TO_COMPOSE = 512
    };
    uint8_t *composed = NULL;
    if (path.len <= LONGEST_TO_COMPOSE && !bytes_are_ascii(path)) {
        utf8proc_ssize_t length = utf8proc_map(
            (const uint8_t *)path.ptr, (utf8proc_ssize_t)path.len, &composed, UTF8PROC_COMPOSE);
        if (length > 0)
            path = (struct str){(const char *)composed, (size_t)length};
    }
    out->len = 0;
    for (size_t i = 0; i < path.len; i++)
        buf_putc(out, path.ptr[i] == '\\' ? '/' : path.ptr[i]);
    free(composed);
    path = buf_str(out);
    while (str_eat(&path, STR("./")))
        continue;
    return path;
}

/* A UTF-8 name that lacks its flag is cp437 to pip, but RECORD has the bytes that were meant. */
static void index_spellings(struct record_audit *audit, const struct wheel *wheel)
{
    struct buf spelling = {0};
    for (size_t i = 0; i < wheel->member_count; i++) {
        const struct str names[] = {wheel->members[i].zip_name, wheel->members[i].raw_name};
        for (size_t j = 0; j < COUNT_OF(names); j++) {
            struct str plain = plain_spelling(names[j], &spelling);
            if (!map_get(&audit->by_spelling, plain))
                map_put(&audit->by_spelling, arena_str(&audit->review->scratch, plain), i);
        }
    }
    buf_release(&spelling);
}

static const struct member *member_named(struct record_audit *audit, struct str path)
{
    const struct wheel *wheel = side_wheel(audit->review, audit->side);
    const struct member *member = wheel_find_next(wheel, path, &audit->next_member);
    if (member)
        return member;
    if (!audit->by_spelling.len)
        index_spellings(audit, wheel);
    struct buf spelling = {0};
    const size_t *index = map_get(&audit->by_spelling, plain_spelling(path, &spelling));
    buf_release(&spelling);
    return index ? &wheel->members[*index] : NULL;
}

/* `folder` ends with a slash. */
static bool has_members_in(const struct wheel *wheel, struct str folder)
{
    bool in_dist_info = str_eq(str_head(folder, str_find_byte(folder, '/')), wheel->dist_info);
    size_t low = 0, high = wheel->member_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const struct member *member = &wheel->members[middle];
        if (member->in_dist_info == in_dist_info ? str_cmp(member->path, folder) < 0 : in_dist_info)
            low = middle + 1;
        else
            high = middle;
    }
    return low < wheel->member_count && str_starts(wheel->members[low].path, folder);
}

/* pip removes what RECORD names when it uninstalls, so no folder outside the wheel may pass. */
static bool is_inside_own_folder(const struct wheel *wheel, struct str folder)
{
    struct str top = str_head(folder, str_find_byte(folder, '/') + 1);
    return top.len > 1 && has_members_in(wheel, top) &&
           str_find(folder, STR("/../")) == STR_NOT_FOUND &&
           str_find_byte(folder, ':') == STR_NOT_FOUND;
}

static enum row_verdict judge_without_member(const struct record_audit *audit,
                                             const struct record_row *row)
{
    struct buf spelling = {0};
    struct str folder = plain_spelling(row->path, &spelling);
    bool is_folder = str_ends(folder, STR("/"));
    if (!is_folder) {
        size_t skipped = spelling.len - folder.len;
        buf_putc(&spelling, '/');
        folder = str_skip(buf_str(&spelling), skipped);
    }
    enum row_verdict verdict = ROW_NO_MEMBER;
    if ((is_folder || !row->hash.len) &&
        has_members_in(side_wheel(audit->review, audit->side), folder))
        verdict = ROW_EXPLAINED;
    else if (is_folder && is_inside_own_folder(side_wheel(audit->review, audit->side), folder))
        verdict = ROW_UNDECIDED;
    buf_release(&spelling);
    return verdict;
}

static enum row_verdict judge(struct record_audit *audit, struct judged_row *judged)
{
    const struct pair *pair = review_pair_of(audit->review, judged->member);
    const struct content *content = side_content(pair, audit->side);
    const struct record_hash *hash = &judged->hash;
    if (record_exempts(judged->member))
        return hash->state == RECORD_HASH_ABSENT ? ROW_EXPLAINED : ROW_UNDECIDED;
    if (content->state != CONTENT_WHOLE && content->state != CONTENT_HEAD)
        return ROW_UNDECIDED;
    if (hash->state == RECORD_HASH_VALID || hash->state == RECORD_HASH_MALFORMED) {
        judged->digest =
            hash->kind == DIGEST_SHA256
                ? content->digest.bytes
                : audit->long_digests->of[audit->side][hash->kind == DIGEST_SHA512][pair->index];
        if (hash->state == RECORD_HASH_MALFORMED ||
            memcmp(judged->digest, hash->bytes, hash->size) != 0)
            return ROW_WRONG_DIGEST;
    }
    uint64_t size;
    judged->size = content->size;
    if (judged->row.size.len && (!str_to_u64(judged->row.size, &size) || size != content->size))
        return ROW_WRONG_SIZE;
    return hash->state == RECORD_HASH_VALID ? ROW_EXPLAINED : ROW_UNVERIFIED;
}

bool record_audit_next(struct record_audit *audit, struct judged_row *judged)
{
    struct record_row row;
    if (!record_next(&audit->reader, &row))
        return false;
    *judged = (struct judged_row){
        .row = row,
        .hash = record_hash_parse(row.hash),
        .member = member_named(audit, row.path),
    };
    if (judged->member)
        audit->listed[judged->member - side_wheel(audit->review, audit->side)->members] = true;
    judged->verdict = judged->member ? judge(audit, judged) : judge_without_member(audit, &row);
    return true;
}
