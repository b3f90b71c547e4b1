/* Who stands behind the project and where it lives, whichever fields of METADATA say so. */
#include "base/buf.h"
#include "parse/terms.h"
#include "review/dist_info.h"

enum contact_kind {
    PERSON, /* a name or an address */
    LINK,
};

static bool is_inside_contact(int c)
{
    return !c || !strchr(",;<>()\"\r\n", c);
}

/* Splits `"Doe, Jane" <jane@example.org>` as it splits the same in two fields. */
static bool collect_people(struct facts *facts, enum side side, struct fact fact,
                           struct arena *arena)
{
    for (struct str rest = fact.text; rest.len; rest = str_skip(rest, 1)) {
        fact.kind = PERSON;
        fact.text = str_trim(text_take_while(&rest, is_inside_contact));
        if (!info_value_is_given(fact.text) || str_is(fact.text, "None"))
            continue;
        fact.name = fact.value = text_in_lower_case(fact.text, arena);
        if (!facts_add(facts, side, fact))
            return false;
    }
    return true;
}

/* A link to each release's own notes is the same link; its host is never taken for a version. */
static struct str canonical_url(struct str url, struct str version, struct arena *arena)
{
    struct buf out = {0};
    size_t scheme = str_find(url, STR("://")), host = scheme == STR_NOT_FOUND ? 0 : scheme + 3;
    struct str path = str_skip(url, host);
    path = str_skip(path, min_size(str_find_byte(path, '/'), path.len));
    buf_add(&out, text_in_lower_case(str_head(url, url.len - path.len), arena));
    str_eat_end(&path, STR("/"));
    for (size_t at; version.len && (at = str_find(path, version)) != STR_NOT_FOUND;) {
        buf_add(&out, str_head(path, at));
        buf_putc(&out, '\0');
        path = str_skip(path, at + version.len);
    }
    buf_add(&out, path);
    struct str result = arena_str(arena, buf_str(&out));
    buf_release(&out);
    return result;
}

/* Whether the field gives a link. If so, the fact gets its label and its URL. */
static bool describe_link(struct header field, struct fact *fact, struct arena *arena)
{
    struct str label, url;
    if (str_eq_nocase(field.name, STR("Home-page"))) {
        fact->name = STR("homepage");
    } else if (str_eq_nocase(field.name, STR("Download-URL"))) {
        fact->name = STR("download");
    } else if (str_eq_nocase(field.name, STR("Project-URL"))) {
        bool has_label = str_cut(fact->text, ',', &label, &url);
        fact->name = has_label ? text_in_lower_case(str_trim(label), arena) : STR("link");
        fact->text = has_label ? str_trim(url) : label;
    } else {
        return false;
    }
    fact->kind = LINK;
    return info_value_is_given(fact->text);
}

static bool names_people(struct header field)
{
    struct str role = field.name;
    if (text_ends_nocase(role, "-email"))
        role.len -= strlen("-email");
    return str_eq_nocase(role, STR("Author")) || str_eq_nocase(role, STR("Maintainer"));
}

static void collect(struct facts *facts, enum side side, struct info_file metadata,
                    struct arena *arena)
{
    /* With no dot, a version could be any number in a path. */
    struct str version = headers_first(metadata.text, "Version").value;
    if (str_find_byte(version, '.') == STR_NOT_FOUND)
        version = STR_NONE;
    struct headers headers = headers_of(metadata.text);
    bool has_room = true;
    for (struct header field; has_room && headers_next(&headers, &field);) {
        struct fact fact = info_file_fact(metadata, field);
        if (names_people(field)) {
            has_room = collect_people(facts, side, fact, arena);
        } else if (describe_link(field, &fact, arena)) {
            fact.value = canonical_url(fact.text, version, arena);
            has_room = facts_add(facts, side, fact);
        }
    }
}

static void widen(struct line_span *span, struct line_span more)
{
    span->first = span->first && span->first < more.first ? span->first : more.first;
    span->last = span->last > more.last ? span->last : more.last;
}

/* One finding for all, since nothing tells which of those who came replaces which who left. */
static void report_people(struct review *review, const struct facts *facts, struct str member)
{
    struct finding finding = {FINDING_MAINTAINER, .member = member, .subject = STR("people")};
    struct terms left = {0}, came = {0};
    for (size_t i = 0; i < facts->changes.len; i++) {
        struct fact_change change = facts->changes.items[i];
        if (fact_of(change)->kind != PERSON)
            continue;
        VEC_PUSH(change.new ? &came : &left, fact_of(change)->text);
        widen(change.new ? &finding.new_lines : &finding.old_lines, fact_of(change)->lines);
    }
    if (left.len)
        finding.old = terms_join(&left, ", ", &review->scratch);
    if (came.len)
        finding.new = terms_join(&came, ", ", &review->scratch);
    if (finding.old.ptr || finding.new.ptr)
        review_add_transition(review, finding, STR_NONE);
}

static void report_links(struct review *review, const struct facts *facts)
{
    for (size_t i = 0; i < facts->changes.len; i++) {
        struct fact_change change = facts->changes.items[i];
        const struct fact *fact = fact_of(change);
        /* A link that stays as it was may hold the digits of one side's version by chance. */
        bool is_same = (change.old && change.new) && str_eq(change.old->text, change.new->text);
        if (fact->kind != LINK || is_same)
            continue;
        struct finding finding = fact_finding(FINDING_MAINTAINER, change);
        finding.group = STR("project URLs");
        finding.label = arena_printf(&review->scratch, "%.*s (%s)", STR_ARG(fact->name),
                                     fact_change_verb(change));
        review_add_transition(review, finding, fact->name);
    }
}

static void conclude(void *state, struct review *review)
{
    (void)state;
    struct info_file metadata[SIDE_COUNT];
    if (!info_files_differ(review, "METADATA", metadata) || !metadata[OLD].text.ptr)
        return;
    struct facts facts = {0};
    for (enum side side = 0; side < SIDE_COUNT; side++)
        collect(&facts, side, metadata[side], &review->scratch);
    facts_compare(&facts, review);
    facts_ignore_moves(&facts);
    report_people(review, &facts, metadata[NEW].path);
    report_links(review, &facts);
    facts_release(&facts);
}

const struct check check_maintainers = {.conclude = conclude};
