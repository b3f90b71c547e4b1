/* Whether the new wheel is what it says it is, and how its version stands to the old one's. */
#include "base/buf.h"
#include "base/utf8.h"
#include "parse/requirement.h"
#include "parse/version.h"
#include "parse/wheel_name.h"
#include "review/dist_info.h"

/* A project and version, as one place in the wheel gives them. Either may be empty. */
struct claim {
    const char *source;
    struct str name, version;
};

static void add_invalid(struct review *review, struct str member, uint32_t line, const char *fault)
{
    struct finding finding = {FINDING_DIST_INFO_INVALID, .member = member,
                              .subject = str_basename(member), .new_lines = {line, line}};
    review_add(review, finding, "%.*s %s", STR_ARG(finding.subject), fault);
}

/* A member that cannot be unpacked is a finding of the archive's. */
static struct info_file read_required(struct review *review, const char *name)
{
    struct info_file file = info_file_read(review, NEW, name);
    if (!file.path.ptr) {
        review_add(review, (struct finding){FINDING_DIST_INFO_INVALID, .subject = str_from(name)},
                   "%s is missing", name);
    } else if (!file.text.ptr) {
        const struct pair *pair = review_pair_of(review, wheel_find(review->new, file.path));
        if (pair->new_content.state != CONTENT_UNREADABLE)
            review_add_too_large(review, file.path);
    } else if (!utf8_is_valid(file.text)) {
        add_invalid(review, file.path, 0, "is not UTF-8");
    }
    return file;
}

/* The field that installers go by. A second one of another value could mislead a reader. */
static struct header required_field(struct review *review, struct info_file file, const char *name)
{
    struct header first = headers_first(file.text, name), other;
    struct arena *scratch = &review->scratch;
    if (!first.value.len)
        add_invalid(review, file.path, 0, arena_printf(scratch, "has no %s", name).ptr);
    for (struct headers headers = headers_of(file.text);
         headers_next_named(&headers, name, &other);) {
        if (!str_eq(str_trim(other.value), first.value)) {
            add_invalid(review, file.path, other.first_line,
                        arena_printf(scratch, "has two different %s fields", name).ptr);
            break;
        }
    }
    return first;
}

static void check_byte_order_mark(struct review *review, struct info_file file)
{
    if (text_has_bom(file.text))
        add_invalid(review, file.path, 1, "starts with a byte order mark, so pip reads no field");
}

/* A stray line ends the fields without a word, and what follows it only looks like them. */
static void check_lost_requirements(struct review *review, struct info_file metadata)
{
    struct headers headers = headers_of(metadata.text);
    for (struct header header; headers_next(&headers, &header);)
        continue;
    uint32_t stray = headers.lines.next_number;
    for (struct str line; text_next_line(&headers.lines, &line) && line.len;) {
        if (text_starts_nocase(line, "Requires-Dist") ||
            text_starts_nocase(line, "Requires-Python")) {
            struct str fault = arena_printf(
                &review->scratch,
                "line %u is no field, so pip ignores the requirements from there on", stray);
            add_invalid(review, metadata.path, stray, fault.ptr);
            return;
        }
    }
}

/* pip does not trim the name. */
static void check_spelling(struct review *review, struct info_file metadata)
{
    struct headers headers = headers_of(metadata.text);
    struct header name, version = headers_first(metadata.text, "Version");
    struct version parsed;
    if (headers_next_named(&headers, "Name", &name) && name.value.len &&
        !project_is_valid(name.value))
        add_invalid(review, metadata.path, name.first_line, "has a Name that pip refuses");
    if (version.value.len && !version_parse(version.value, &parsed))
        add_invalid(review, metadata.path, version.first_line, "has a Version that pip refuses");
}

static struct claim check_metadata(struct review *review)
{
    struct claim claim = {.source = "METADATA"};
    struct info_file metadata = read_required(review, "METADATA");
    if (!metadata.text.ptr)
        return claim;
    check_byte_order_mark(review, metadata);
    claim.name = required_field(review, metadata, "Name").value;
    claim.version = required_field(review, metadata, "Version").value;
    check_spelling(review, metadata);
    check_lost_requirements(review, metadata);
    return claim;
}

static bool is_known_wheel_version(struct str rest)
{
    struct str part;
    uint64_t major, minor;
    bool more = str_cut(rest, '.', &part, &rest), valid = str_to_u64(str_trim(part), &major);
    while (more && valid) {
        more = str_cut(rest, '.', &part, &rest);
        valid = str_to_u64(str_trim(part), &minor);
    }
    return valid && major <= 1;
}

static void check_wheel_file(struct review *review)
{
    struct info_file file = read_required(review, "WHEEL");
    if (!file.text.ptr)
        return;
    check_byte_order_mark(review, file);
    struct header field = required_field(review, file, "Wheel-Version");
    if (field.value.len && !is_known_wheel_version(field.value))
        add_invalid(review, file.path, field.first_line, "has a Wheel-Version that pip refuses");
}

static bool is_escaped_in_names(int c)
{
    return !ascii_is_alnum(c) && c != '.';
}

/* Older builders write "1!2.0+cpu" as "1_2.0_cpu" in the name of a file or folder. */
static bool versions_agree(struct str a, struct str b)
{
    if (version_compare(a, b) == 0)
        return true;
    while (a.len && b.len) {
        bool a_escaped = text_take_while(&a, is_escaped_in_names).len;
        bool b_escaped = text_take_while(&b, is_escaped_in_names).len;
        if (a_escaped != b_escaped || !str_eq_nocase(str_head(a, 1), str_head(b, 1)))
            return false;
        a = str_skip(a, 1);
        b = str_skip(b, 1);
    }
    return !a.len && !b.len;
}

static bool claims_agree(struct claim a, struct claim b)
{
    return (!a.name.len || !b.name.len || project_compare(a.name, b.name) == 0) &&
           (!a.version.len || !b.version.len || versions_agree(a.version, b.version));
}

/* Empty for a name that only has the dashes of a wheel's, such as copy-of-the-old-one.whl. */
static struct claim file_name_claim(struct str path)
{
    struct claim claim = {.source = "the file name"};
    struct wheel_name name;
    if (wheel_name_parse(path, &name)) {
        struct str digits = name.version;
        str_eat(&digits, STR("v"));
        if (text_take_while(&digits, ascii_is_digit).len)
            claim = (struct claim){claim.source, name.project, name.version};
    }
    return claim;
}

/* Some builders leave dashes in the name or the version, so it is split where it fits `other`. */
static struct claim folder_claim(struct str folder, struct claim other)
{
    enum {
        MOST_DASHES = 16
    };
    str_eat_end(&folder, STR(".dist-info"));
    struct claim whole = {".dist-info", folder}, split = whole;
    struct str rest = folder, part;
    for (int i = 0; i < MOST_DASHES && str_cut(rest, '-', &part, &rest); i++) {
        split = (struct claim){whole.source, str_head(folder, folder.len - rest.len - 1), rest};
        if (claims_agree(split, other))
            return split;
    }
    return claims_agree(whole, other) ? whole : split;
}

static void check_agreement(struct review *review, struct claim expected, struct claim found)
{
    if (claims_agree(expected, found))
        return;
    struct arena *scratch = &review->scratch;
    struct finding finding = {
        .id = FINDING_NAME_MISMATCH,
        .subject = str_from(found.source),
        .old =
            arena_printf(scratch, "%.*s %.*s", STR_ARG(expected.name), STR_ARG(expected.version)),
        .new = arena_printf(scratch, "%.*s %.*s", STR_ARG(found.name), STR_ARG(found.version)),
    };
    review_add(review, finding, "%s says %.*s, %s says %.*s", expected.source,
               STR_ARG(str_trim(finding.old)), found.source, STR_ARG(str_trim(finding.new)));
}

/* A fault that METADATA shares has been named. */
static void check_file_name(struct review *review, struct claim file, struct claim metadata)
{
    struct finding finding = {FINDING_DIST_INFO_INVALID, .subject = STR("file name")};
    struct version parsed;
    if (str_find(file.name, STR("__")) != STR_NOT_FOUND)
        review_add(review, finding, "the file name has a project name that pip refuses");
    if (file.version.len && !version_parse(file.version, &parsed) &&
        !str_eq(file.version, metadata.version))
        review_add(review, finding, "the file name has a version that pip refuses");
}

static void check_dist_info(struct review *review)
{
    const struct wheel *wheel = review->new;
    struct finding finding = {FINDING_DIST_INFO_INVALID, .subject = STR(".dist-info")};
    if (wheel->dist_info_count > 1)
        review_add(review, finding, "%zu .dist-info folders; pip accepts only one",
                   wheel->dist_info_count);
    else if (!wheel->dist_info.len)
        review_add(review, finding, "there is no .dist-info folder");
    if (!wheel->dist_info.len)
        return;

    struct claim file = file_name_claim(review->report->new.path);
    struct claim metadata = check_metadata(review);
    check_wheel_file(review);
    read_required(review, "RECORD");

    check_file_name(review, file, metadata);
    check_agreement(review, file, metadata);
    /* A folder that sides with the file name against METADATA adds nothing to that finding. */
    if (file.name.len && claims_agree(file, folder_claim(wheel->dist_info, file)))
        return;
    struct claim reference = metadata.name.len ? metadata : file;
    check_agreement(review, reference, folder_claim(wheel->dist_info, reference));
}

static void check_same_version(struct review *review)
{
    size_t changed = 0;
    for (size_t i = 0; i < review->pair_count; i++)
        changed += review->pairs[i].change != NULL;
    const struct wheel_side *old = &review->report->old, *new = &review->report->new;
    struct finding finding = {FINDING_SAME_VERSION, .subject = new->name, .old = old->version,
                              .new = new->version};
    if (changed)
        review_add(review, finding, "%.*s on both sides, but %zu member%s differ%s",
                   STR_ARG(new->version), changed, plural(changed), changed == 1 ? "s" : "");
}

/* METADATA has the version that pip records, and spells it in full. */
static struct str version_of(struct review *review, enum side side)
{
    const struct wheel_side *named = side == OLD ? &review->report->old : &review->report->new;
    struct str metadata = info_file_read(review, side, "METADATA").text;
    struct str declared = headers_first(metadata, "Version").value;
    bool is_named = file_name_claim(named->path).version.len;
    return declared.len && (!is_named || versions_agree(declared, named->version)) ? declared
                                                                                   : named->version;
}

static void check_version_order(struct review *review)
{
    const struct wheel_report *report = review->report;
    if (!review->old || project_compare(report->old.name, report->new.name) != 0)
        return;
    struct str old = version_of(review, OLD), new = version_of(review, NEW);
    struct version parsed;
    int order = version_compare(old, new);
    if (order == 0 && new.len)
        check_same_version(review);
    else if (order > 0 && version_parse(old, &parsed) && version_parse(new, &parsed))
        review_add_transition(review,
                              (struct finding){FINDING_DOWNGRADE, .subject = report->new.name,
                                               .old = old, .new = new},
                              STR_NONE);
}

static void conclude(void *state, struct review *review)
{
    (void)state;
    check_dist_info(review);
    check_version_order(review);
}

const struct check check_identity = {.conclude = conclude};
