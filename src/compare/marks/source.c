#include "compare/marks/source.h"

#include "diff/lines.h"
#include "python/annotations.h"
#include "python/roles.h"

enum {
    CALM_LINES = 8 /* nearer to a change, the diff may have matched a line with its look-alike */
};

static void split_lines(struct source *source, struct str text)
{
    *source = (struct source){text.ptr ? text : STR(""), (uint32_t)count_lines(text)};
    source->lines = xreallocarray(NULL, source->line_count + 2, sizeof *source->lines);
    struct source_line line = {.depth = DEPTH_NONE};
    source->lines[0] = line;
    for (uint32_t number = 1; number <= source->line_count + 1; number++) {
        source->lines[number] = line;
        size_t len = str_find_byte(str_skip(source->text, line.start), '\n');
        line.start = (uint32_t)(len == STR_NOT_FOUND ? text.len : line.start + len + 1);
    }
}

/* Makes twins of the lines from `next` on, up to the old line `end`. */
static void pass_unchanged(struct source sources[2], uint32_t next[2], uint32_t end)
{
    for (; next[OLD] < end && next[NEW] <= sources[NEW].line_count + 1; next[OLD]++, next[NEW]++)
        for (enum side side = OLD; side <= NEW; side++) {
            sources[side].lines[next[side]].twin = next[!side];
            sources[side].lines[next[side]].changed = (uint32_t)sources[side].changed.len;
        }
}

void sources_init(struct source sources[2], const struct pair *pair)
{
    split_lines(&sources[OLD], pair->old_content.bytes);
    split_lines(&sources[NEW], pair->new_content.bytes);
    const struct hunks *hunks = &pair->change->body.hunks;
    uint32_t next[2] = {1, 1};
    for (size_t i = 0; i < hunks->len; i++)
        for (struct line_walk at = hunk_walk(&hunks->items[i]); at.line; line_walk_next(&at)) {
            if (at.line->origin == ' ')
                continue;
            pass_unchanged(sources, next, at.number[OLD]);
            struct source *source = &sources[line_side(at.line)];
            source->lines[next[line_side(at.line)]++].changed = (uint32_t)source->changed.len;
            VEC_PUSH(&source->changed, at.line);
        }
    pass_unchanged(sources, next, sources[OLD].line_count + 2);
}

void sources_release(struct source sources[2])
{
    for (struct source *source = sources; source < sources + 2; source++) {
        free(source->lines);
        VEC_RELEASE(&source->changed);
        VEC_RELEASE(&source->statements);
        buf_release(&source->forms);
    }
}

bool has_lone_cr(struct str text)
{
    for (struct str before; str_cut(text, '\r', &before, &text);)
        if (!str_starts(text, STR("\n")))
            return true;
    return false;
}

/* SIZE_MAX for a line that starts nothing. */
static size_t depth_at(const struct source *source, uint32_t number)
{
    struct str text = source_line_text(source, number);
    if (!source->file)
        return str_trim(text).len ? indentation_of(text).len : SIZE_MAX;
    return source->lines[number].depth == DEPTH_NONE ? SIZE_MAX : source->lines[number].depth;
}

bool source_is_closed(const struct source *source, struct range numbers)
{
    size_t least = SIZE_MAX;
    for (uint32_t number = numbers.first; number < numbers.end; number++)
        least = min_size(least, depth_at(source, number));
    for (uint32_t number = numbers.end; least != SIZE_MAX && number <= source->line_count;
         number++) {
        size_t depth = depth_at(source, number);
        if (source->lines[number].continues)
            return depth < least;
        if (depth != SIZE_MAX)
            return depth <= least;
    }
    return true;
}

static void set_roles(struct source *source, struct range numbers, enum role role)
{
    for (uint32_t number = numbers.first; number < numbers.end; number++)
        source->lines[number].role = (uint8_t)role;
}

/* Between statements. A line with more than white space holds a backslash. */
static void sort_spacing(struct source *source, struct range numbers)
{
    for (uint32_t number = numbers.first; number < numbers.end; number++)
        if (!str_trim(source_line_text(source, number)).len)
            source->lines[number].role = ROLE_LAYOUT;
}

static void note_extent(struct source *source, struct range lines, uint8_t depth, bool is_clause)
{
    source->lines[lines.first].depth = depth;
    for (uint32_t number = lines.first + !is_clause; number < lines.end; number++)
        source->lines[number].continues = true;
}

static void add_edge(struct source *source, uint32_t line)
{
    VEC_PUSH(&source->statements,
             (struct statement){NULL, {line, line}, NO_PARTNER, .depth = DEPTH_NONE});
}

/* Whether the statement's whole block is a `...` on the next line, as formatters used to put it. */
static bool has_dummy_block(const struct python_file *file, size_t index)
{
    const struct python_statement *body = &file->statements.items[index + 1];
    if (index + 1 == file->statements.len || body->block != index ||
        !python_token_is(python_first_token(file, body), "...") ||
        python_token_after(python_first_token(file, body))->kind != PYTHON_NEWLINE)
        return false;
    return python_token_after(&file->tokens.items[body->end - 1])->kind == PYTHON_DEDENT;
}

static void list_statements(struct source *source, enum python_form form)
{
    const struct python_file *file = source->file;
    uint8_t *roles = form == PYTHON_FORM_WHOLE ? NULL : python_statement_roles(file);
    uint32_t next = 1;
    add_edge(source, 1);
    for (size_t i = 0; i < file->statements.len; i++) {
        const struct python_statement *read = &file->statements.items[i];
        struct range lines = source_span(source, read);
        uint8_t depth =
            python_first_token(file, read)->kind == PYTHON_COMMENT ? DEPTH_NONE : read->depth;
        bool is_code = !roles || roles[i] == ROLE_CODE;
        bool has_dummy = is_code && has_dummy_block(file, i);
        if (has_dummy)
            lines.end = source_span(source, read + 1).end;
        sort_spacing(source, (struct range){next, lines.first});
        next = lines.end;
        note_extent(source, lines, depth,
                    python_token_opens_clause(python_first_token(file, read)));
        if (is_code)
            VEC_PUSH(&source->statements,
                     (struct statement){read, lines, NO_PARTNER, .depth = depth,
                                        .has_dummy = has_dummy});
        else
            set_roles(source, lines, roles[i]);
        i += has_dummy;
    }
    sort_spacing(source, (struct range){next, source->line_count + 1});
    add_edge(source, source->line_count + 1);
    free(roles);
}

static bool is_far_from_changes(const struct source *source, struct range lines)
{
    struct range around = {(uint32_t)max_size(lines.first, CALM_LINES + 1) - CALM_LINES,
                           (uint32_t)min_size(lines.end + CALM_LINES, source->line_count + 1)};
    return !range_len(source_changed(source, around));
}

static void pair_calm_statements(struct source sources[2])
{
    struct statement *olds = sources[OLD].statements.items, *news = sources[NEW].statements.items;
    for (uint32_t i = 1, j = 1; olds[i].read; i++) {
        uint32_t twin = sources[OLD].lines[olds[i].lines.first].twin;
        while (news[j].read && news[j].lines.first < twin)
            j++;
        if (news[j].lines.first != twin || news[j].depth != olds[i].depth ||
            range_len(news[j].lines) != range_len(olds[i].lines) ||
            !is_far_from_changes(&sources[OLD], olds[i].lines) ||
            !is_far_from_changes(&sources[NEW], news[j].lines))
            continue;
        olds[i].is_calm = news[j].is_calm = true;
        olds[i].partner = j;
        news[j].partner = i;
    }
}

static struct range token_lines(const struct python_token *token)
{
    size_t count = token->kind == PYTHON_STRING ? count_lines(token->text) : 1;
    return (struct range){token->line, token->line + (uint32_t)count};
}

/* Inside a statement, a line may hold nothing but a comment or a part of an annotation. */
static void sort_inner_lines(struct source *source, const struct statement *statement)
{
    struct python_untyped walk = python_untyped_start(source->file, statement->read);
    sort_spacing(source, statement->lines);
    for (const struct python_token *token = walk.token; token->kind != PYTHON_NEWLINE; token++)
        if (token == walk.token || token->line != token[-1].line)
            source->lines[token->line].role =
                token->kind == PYTHON_COMMENT ? ROLE_PROSE : ROLE_TYPES;
    for (; walk.token->kind != PYTHON_NEWLINE; python_untyped_next(&walk))
        if (walk.token->kind != PYTHON_COMMENT)
            set_roles(source, token_lines(walk.token), ROLE_CODE);
}

void statement_add_form(struct buf *out, const struct source *source,
                        const struct statement *statement, enum python_form form)
{
    python_add_form(out, source->file, statement->read, form);
    if (statement->has_dummy)
        python_add_form(out, source->file, statement->read + 1, form);
}

static void add_forms(struct source *source, enum python_form form)
{
    for (struct statement *statement = source->statements.items + 1; statement->read; statement++) {
        if (statement->is_calm)
            continue;
        statement->form_at = (uint32_t)source->forms.len;
        buf_putc(&source->forms, (char)statement->depth);
        statement_add_form(&source->forms, source, statement, form);
        statement->form_len = (uint32_t)source->forms.len - statement->form_at;
        if (form != PYTHON_FORM_WHOLE && range_len(statement->lines) > 1)
            sort_inner_lines(source, statement);
    }
}

static const struct python_file *python_of(struct pair *pair, enum side side)
{
    static const struct python_file empty = {STR_INIT("")};
    const struct python_file *file = side_member(pair, side) ? pair_python(pair, side) : &empty;
    return file->problem || has_lone_cr(file->text) ? NULL : file;
}

bool sources_read_python(struct source sources[2], struct pair *pair, enum python_form form)
{
    if (pair->old && pair->new &&
        !str_eq(python_declared_encoding(sources[OLD].text),
                python_declared_encoding(sources[NEW].text)))
        return false;
    enum language language = pair_member(pair)->place.language;
    if (!language_is_python(language) || (pair->old && pair->old->place.language != language))
        return true;
    const struct python_file *files[2] = {python_of(pair, OLD), python_of(pair, NEW)};
    if (!files[OLD] || !files[NEW])
        return !files[OLD] && !files[NEW];
    for (enum side side = OLD; side <= NEW; side++) {
        sources[side].file = files[side];
        list_statements(&sources[side], form);
    }
    pair_calm_statements(sources);
    add_forms(&sources[OLD], form);
    add_forms(&sources[NEW], form);
    return true;
}
