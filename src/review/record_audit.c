#include "review/record_audit.h"

#include "base/utf8.h"
#include "parse/wheel_name.h"
#include "review/dist_info.h"

static const enum digest_kind long_kinds[] = {DIGEST_SHA384, DIGEST_SHA512};

struct long_digests {
    /* For each side and kind: NULL, or room for the digest of each pair's member. */
    uint8_t (*of[SIDE_COUNT][2])[DIGEST_MAX_SIZE];
};

/* Saves parsing nearly every RECORD twice. Quotes can split a word. */
static bool may_name_long_digest(struct str text)
{
    for (struct str signs = STR("\" a384 A384 a512 A512"), sign; str_next(&signs, ' ', &sign);)
        if (str_find(text, sign) != STR_NOT_FOUND)
            return true;
    return false;
}

void *long_digests_start(struct review *review)
{
    struct long_digests *digests = arena_array(&review->scratch, 1, sizeof *digests);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct str text = info_file_read(review, side, "RECORD").text;
        if (!may_name_long_digest(text))
            continue;
        struct record_reader reader = record_reader_of(text);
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
    out->len = 0;
    if (path.len <= LONGEST_TO_COMPOSE)
        utf8_add_normal(out, path, UTF8_NFC);
    else
        buf_add(out, path);
    for (size_t i = 0; i < out->len; i++)
        if (out->ptr[i] == '\\')
            out->ptr[i] = '/';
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

/* Whether each side that there is has `folder`, which ends with a slash, as a regular package. */
static bool is_package(const struct review *review, struct str folder, struct buf *path)
{
    path->len = 0;
    buf_add(path, folder);
    buf_puts(path, "__init__.py");
    return wheel_find(review->new, buf_str(path)) &&
           (!review->old || wheel_find(review->old, buf_str(path)));
}

/*
 * Whether `path` is in a folder that no other project installs to: one named for the project, or a
 * package that is not the start of its name, as "backports" is of "backports.zoneinfo".
 */
static bool is_own(const struct record_audit *audit, struct str path)
{
    enum {
        DEEPEST_NAMESPACE = 8
    };
    const struct wheel *wheel = side_wheel(audit->review, audit->side);
    struct arena arena = {0};
    struct buf dotted = {0}, scratch = {0};
    struct str project = str_head(wheel->dist_info, str_find_byte(wheel->dist_info, '-'));
    project = project_normalise(project, &arena);
    bool own = false;
    struct str rest = path, name;
    for (int i = 0; !own && i < DEEPEST_NAMESPACE && str_cut(rest, '/', &name, &rest); i++) {
        bool is_record = !i && (str_eq(name, wheel->dist_info) || str_ends(name, STR(".data")));
        str_eat_end(&name, STR(".libs"));
        buf_printf(&dotted, "%s%.*s", i ? "." : "", STR_ARG(name));
        struct str left = project;
        if (str_eat(&left, project_normalise(buf_str(&dotted), &arena)) &&
            (!left.len || left.ptr[0] == '-'))
            own = !left.len;
        else
            own = is_record ||
                  is_package(audit->review, str_head(path, path.len - rest.len), &scratch);
    }
    buf_release(&dotted);
    buf_release(&scratch);
    arena_release(&arena);
    return own && str_find(path, STR("/..")) == STR_NOT_FOUND &&
           str_find_byte(path, ':') == STR_NOT_FOUND;
}

/* When it uninstalls, pip removes whatever a row names: a folder with all that is in it. */
static enum row_verdict judge_without_member(const struct record_audit *audit,
                                             const struct record_row *row, bool has_member)
{
    const struct wheel *wheel = side_wheel(audit->review, audit->side);
    struct buf spelling = {0};
    struct str folder = plain_spelling(row->pip_path, &spelling);
    size_t skipped = spelling.len - folder.len;
    bool is_folder = str_ends(folder, STR("/"));
    buf_puts(&spelling, is_folder ? "" : "/");
    folder = str_skip(buf_str(&spelling), skipped);
    bool own = is_own(audit, folder), holds_members = has_members_in(wheel, folder);
    bool is_near = has_members_in(wheel, str_head(folder, str_find_byte(folder, '/') + 1));
    enum row_verdict verdict = ROW_NO_MEMBER;
    if (has_member || (holds_members && (is_folder || !row->hash.len)))
        verdict = own ? ROW_EXPLAINED : ROW_REACHES_OUT;
    else if (is_folder && is_near)
        verdict = own ? ROW_UNDECIDED : ROW_REACHES_OUT;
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

/* Outside Windows a backslash is part of the member's name, so the row names another file. */
static bool names_another_file(struct record_audit *audit, const struct judged_row *judged)
{
    const struct record_row *row = &judged->row;
    if (str_find_byte(judged->member->path, '\\') != STR_NOT_FOUND)
        return !str_eq(row->pip_path, judged->member->path);
    return !str_eq(row->pip_path, row->path) && !member_named(audit, row->pip_path);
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
    if (!row.field_count)
        judged->verdict = ROW_BLANK;
    else if (!judged->member || names_another_file(audit, judged))
        judged->verdict = judge_without_member(audit, &row, judged->member);
    if (judged->member && judged->verdict == ROW_EXPLAINED)
        judged->verdict = judge(audit, judged);
    return true;
}
