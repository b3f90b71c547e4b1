#include "compare/marks/roles.h"

#include "base/map.h"
#include "parse/headers.h"

static enum role role_of_side(const struct pair *pair, enum side side)
{
    const struct member *member = side_member(pair, side);
    const struct place *place = &member->place;
    const struct kind *kind = &side_content(pair, side)->kind;
    if (place->scheme == SCHEME_SCRIPTS)
        return ROLE_CODE;
    if (place->area == AREA_TESTS)
        return ROLE_TESTS;
    if (kind->shebang || kind->native || kind->archive)
        return ROLE_CODE;
    if (place->language == LANGUAGE_MESSAGES)
        return ROLE_TRANSLATIONS;
    if (kind->binary)
        return ROLE_CODE;
    if (text_ends_nocase(member->path, ".md") || text_ends_nocase(member->path, ".rst"))
        return ROLE_PROSE;
    return place->language == LANGUAGE_STUB ? ROLE_TYPES : ROLE_CODE;
}

enum role role_by_path(const struct pair *pair)
{
    enum role role = role_of_side(pair, pair->new ? NEW : OLD);
    return !pair->old || role_of_side(pair, OLD) == role ? role : ROLE_CODE;
}

static void set_role(const struct source *source, struct range numbers, enum role role)
{
    for (struct range at = source_changed(source, numbers); range_len(at); at.first++)
        source->changed.items[at.first]->role = role;
}

/* The lines that start a description stay, since they decide what the next ones are. */
static void sort_metadata(const struct source *source)
{
    if (has_lone_cr(source->text))
        return;
    struct headers headers = headers_of(source->text);
    for (struct header header; headers_next_named(&headers, "Description", &header);)
        set_role(source, (struct range){header.first_line + 1, header.last_line + 1}, ROLE_PROSE);
    if (headers.lines.next_number < source->line_count)
        set_role(source, (struct range){headers.lines.next_number + 1, source->line_count + 1},
                 ROLE_PROSE);
}

static bool have_same_form(const struct source sources[2], const struct statement *statements[2],
                           enum python_form form, struct buf *forms)
{
    forms->len = 0;
    statement_add_form(forms, &sources[OLD], statements[OLD], form);
    size_t len = forms->len;
    statement_add_form(forms, &sources[NEW], statements[NEW], form);
    return str_eq(str_head(buf_str(forms), len), str_skip(buf_str(forms), len));
}

static void replace_code(struct source *source, struct range numbers, enum role role)
{
    for (struct range at = source_changed(source, numbers); range_len(at); at.first++)
        if (source->changed.items[at.first]->role == ROLE_CODE)
            source->changed.items[at.first]->role = role;
}

/* Statements that act alike differ in their types, or else their comments, or else their layout. */
static void sort_partners(struct source sources[2])
{
    struct buf forms = {0};
    for (const struct statement *old = sources[OLD].statements.items + 1; old->read; old++) {
        if (old->partner == NO_PARTNER)
            continue;
        const struct statement *both[2] = {old, &sources[NEW].statements.items[old->partner]};
        if (!range_len(source_changed(&sources[OLD], old->lines)) &&
            !range_len(source_changed(&sources[NEW], both[NEW]->lines)))
            continue;
        enum role role = !have_same_form(sources, both, PYTHON_FORM_TYPED, &forms)  ? ROLE_TYPES
                         : have_same_form(sources, both, PYTHON_FORM_WHOLE, &forms) ? ROLE_LAYOUT
                                                                                    : ROLE_PROSE;
        for (enum side side = OLD; side <= NEW; side++)
            replace_code(&sources[side], both[side]->lines, role);
    }
    buf_release(&forms);
}

static bool is_changed_aside(const struct source_line *line)
{
    return !line->twin && (line->role == ROLE_PROSE || line->role == ROLE_TYPES);
}

/* Prose or types that both sides have were only indented or given other line ends. */
static void sort_respaced(struct source sources[2], enum side side)
{
    struct map texts = {0};
    const struct source *source = &sources[side], *other = &sources[!side];
    for (uint32_t number = 1; source->changed.len && number <= other->line_count; number++)
        if (is_changed_aside(&other->lines[number]))
            map_put(&texts, str_trim(source_line_text(other, number)), 0);
    for (uint32_t number = 1; texts.len && number <= source->line_count; number++)
        if (is_changed_aside(&source->lines[number]) &&
            map_get(&texts, str_trim(source_line_text(source, number))))
            source->changed.items[source->lines[number].changed]->role = ROLE_LAYOUT;
    map_release(&texts);
}

/*
 * An unchanged line that is code only on the other side was put into a string or a block of types,
 * or taken out of one. Nothing shows that but the changed lines of what is around it here.
 */
static void keep_enclosures(struct source *source)
{
    for (uint32_t first = 1, end; first <= source->line_count; first = end + 1) {
        bool encloses = false;
        for (end = first; end <= source->line_count && source->lines[end].role != ROLE_CODE; end++)
            encloses |= source->lines[end + 1].kept > source->lines[end].kept &&
                        source->lines[end].zone % 2 == 0;
        if (encloses)
            set_role(source, (struct range){first, end}, ROLE_CODE);
        for (; encloses && first < end; first++)
            source->lines[first].stays = true;
    }
}

static void sort_python(struct source sources[2])
{
    for (struct source *source = sources; source < sources + 2; source++)
        for (uint32_t number = 1; number <= source->line_count; number++)
            if (!source->lines[number].twin)
                source->changed.items[source->lines[number].changed]->role =
                    source->lines[number].role;
    sort_respaced(sources, OLD);
    sort_respaced(sources, NEW);
    sort_partners(sources);
    keep_enclosures(&sources[OLD]);
    keep_enclosures(&sources[NEW]);
    for (enum side side = OLD; sources_have_shebang(sources) && side <= NEW; side++)
        set_role(&sources[side], (struct range){1, 1 + !!sources[side].line_count}, ROLE_CODE);
}

static bool is_metadata(const struct member *member)
{
    return member && str_ends(member->path, STR(".dist-info/METADATA"));
}

/* What a tests folder holds is seldom imported, and can be most of a wheel. */
bool has_sortable_lines(const struct pair *pair)
{
    const struct member *member = pair_member(pair);
    struct str folder = str_head(member->path, member->path.len - str_basename(member->path).len);
    return (member->place.language == LANGUAGE_PYTHON || is_metadata(member)) &&
           area_of(folder) != AREA_TESTS;
}

void sort_lines(struct source sources[2], const struct pair *pair)
{
    if (sources[NEW].file)
        sort_python(sources);
    for (enum side side = OLD; side <= NEW; side++)
        if (is_metadata(side_member(pair, side)))
            sort_metadata(&sources[side]);
}

/* The statement that a decorator is for, or else the statement itself. */
static uint32_t pass_decorators(const struct python_file *file, uint32_t index)
{
    for (bool is_decorated = false; index + 1 < file->statements.len; index++) {
        const struct python_token *first = python_first_token(file, &file->statements.items[index]);
        if (!python_token_is(first, "@") && !(is_decorated && first->kind == PYTHON_COMMENT))
            break;
        is_decorated = true;
    }
    return index;
}

struct headings headings_of(const struct source *source, struct arena *arena)
{
    const struct python_file *file = source->file;
    VEC(struct heading) headings = {0};
    struct buf name = {0};
    uint32_t current = PYTHON_NO_STATEMENT;
    for (uint32_t i = 0, head = 0; i < file->statements.len; i++) {
        const struct python_statement *read = &file->statements.items[i];
        struct range lines = source_span(source, read);
        if (!range_len(source_changed(source, lines)))
            continue;
        head = head > i ? head : pass_decorators(file, i);
        bool defines = python_defined_name(file, &file->statements.items[head]).len;
        uint32_t definition = defines ? head : read->definition;
        if (definition == current && headings.len)
            continue;
        name.len = 0;
        python_add_qualified_name(&name, file, current = definition);
        VEC_PUSH(&headings, (struct heading){lines.first, arena_str(arena, buf_str(&name))});
    }
    struct headings kept = {
        arena_copy_array(arena, headings.items, headings.len, sizeof *headings.items),
        headings.len};
    VEC_RELEASE(&headings);
    buf_release(&name);
    return kept;
}
