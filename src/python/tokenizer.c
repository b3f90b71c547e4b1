#include "python/tokenizer.h"

/* With tab stops of 8 and of 1. The two must agree on the order of any two lines. */
struct column {
    uint32_t wide, narrow;
};

struct block {
    struct column column;
    uint32_t header, definition; /* as `block` and `definition` of the statements in it */
};

struct python_tokenizer {
    struct python_file *file;
    const char *at, *end;
    uint32_t line;
    uint32_t previous; /* the last statement that is no comment */
    unsigned brackets, depth;
    char closers[PYTHON_MAX_BRACKETS + 1]; /* by the number of open brackets, from 1 */
    struct block blocks[PYTHON_MAX_INDENTS];
};

struct python_tokenizer *python_tokenizer_start(struct python_file *file, struct str source)
{
    struct python_tokenizer *tokenizer = xmalloc(sizeof *tokenizer);
    *tokenizer = (struct python_tokenizer){
        .file = file,
        .at = source.ptr,
        .end = source.ptr + source.len,
        .line = 1,
        .previous = PYTHON_NO_STATEMENT,
        .blocks = {{.header = PYTHON_NO_STATEMENT, .definition = PYTHON_NO_STATEMENT}},
    };
    return tokenizer;
}

/* The first problem stands. Returns NULL, for the functions that return a place. */
static const char *fail(struct python_tokenizer *tokenizer, const char *problem)
{
    if (!tokenizer->file->problem)
        tokenizer->file->problem = problem;
    return NULL;
}

/* The part before `at` says how many tokens the rest may have. */
static void make_room(struct python_tokenizer *tokenizer, const char *at)
{
    enum {
        SAMPLE_TOKENS = 8192
    };
    struct python_file *file = tokenizer->file;
    size_t len = file->tokens.len;
    if (len >= PYTHON_MAX_TOKENS)
        fail(tokenizer, "too many tokens");
    uint64_t read = (uint64_t)(at - file->text.ptr) + 1;
    size_t guess = len ? min_size(len * (uint64_t)file->text.len / read, 8 * len) + len / 4
                       : min_size(file->text.len / 4, SAMPLE_TOKENS);
    file->tokens.cap = max_size(min_size(guess, PYTHON_MAX_TOKENS), len + PYTHON_MAX_INDENTS);
    file->tokens.items =
        xreallocarray(file->tokens.items, file->tokens.cap, sizeof *file->tokens.items);
}

static inline struct python_token *add_token(struct python_tokenizer *tokenizer,
                                             enum python_token_kind kind, const char *at,
                                             const char *stop)
{
    struct python_file *file = tokenizer->file;
    if (file->tokens.len == file->tokens.cap)
        make_room(tokenizer, at);
    struct python_token *token = &file->tokens.items[file->tokens.len++];
    bool has_lead = kind == PYTHON_NAME || (kind == PYTHON_OPERATOR && stop == at + 1);
    *token = (struct python_token){{at, (size_t)(stop - at)},
                                   tokenizer->line,
                                   (uint8_t)kind,
                                   (uint8_t)tokenizer->brackets,
                                   has_lead                 ? *at
                                   : kind == PYTHON_NEWLINE ? '\n'
                                                            : 0};
    return token;
}

static inline const char *pass_line_end(struct python_tokenizer *tokenizer, const char *at)
{
    at = python_after_line_end(at, tokenizer->end);
    tokenizer->line += at[-1] == '\n';
    return at;
}

/* Passes a backslash and the line end that must follow it. */
static const char *pass_continuation(struct python_tokenizer *tokenizer, const char *at)
{
    if (tokenizer->end - at < 2 || python_class_of(at[1]) != CLASS_LINE_END)
        return fail(tokenizer, "stray backslash");
    return pass_line_end(tokenizer, at + 1);
}

static inline const char *after_spaces(const char *at, const char *end)
{
    for (size_t len = SCAN_BYTES; len == SCAN_BYTES; at += len)
        len = scan_first(scan_before(at, end) != ' ');
    return at;
}

/* Passes the indentation. If a backslash continues it, the first that is indented fixes it. */
static inline struct column pass_indentation(struct python_tokenizer *tokenizer)
{
    const char *at = after_spaces(tokenizer->at, tokenizer->end);
    uint32_t spaces = (uint32_t)(at - tokenizer->at), fixed = 0;
    struct column column = {spaces, spaces};
    for (const char *next; at < tokenizer->end; at = next) {
        if (*at == '\\' && (next = pass_continuation(tokenizer, at))) {
            fixed = fixed ? fixed : column.wide;
            continue;
        }
        if (python_class_of(*at) != CLASS_SPACE)
            break;
        column.wide = *at == '\t' ? (column.wide / 8 + 1) * 8 : column.wide + 1;
        column.narrow++;
        if (*at == '\f')
            column = (struct column){0, 0};
        next = at + 1;
    }
    tokenizer->at = at;
    return fixed ? (struct column){fixed, fixed} : column;
}

static void open_block(struct python_tokenizer *tokenizer, struct column column)
{
    const struct block *outer = &tokenizer->blocks[tokenizer->depth];
    if (tokenizer->depth + 1 == PYTHON_MAX_INDENTS || column.narrow <= outer->column.narrow) {
        fail(tokenizer, "inconsistent or too deep indentation");
        return;
    }
    uint32_t header = tokenizer->previous;
    const struct python_file *file = tokenizer->file;
    bool defines = header != PYTHON_NO_STATEMENT &&
                   python_defined_name(file, &file->statements.items[header]).len;
    tokenizer->blocks[++tokenizer->depth] =
        (struct block){column, header, defines ? header : outer->definition};
    add_token(tokenizer, PYTHON_INDENT, tokenizer->at, tokenizer->at);
}

static inline void close_blocks(struct python_tokenizer *tokenizer, struct column column)
{
    unsigned depth = tokenizer->depth;
    while (column.wide < tokenizer->blocks[depth].column.wide)
        depth--;
    struct column open = tokenizer->blocks[depth].column;
    if (column.wide != open.wide || column.narrow != open.narrow) {
        fail(tokenizer, "inconsistent indentation");
        return;
    }
    for (; tokenizer->depth > depth; tokenizer->depth--)
        add_token(tokenizer, PYTHON_DEDENT, tokenizer->at, tokenizer->at);
}

/* Moves to the next comment or statement, or to the end, and opens or closes blocks for it. */
static inline void start_line(struct python_tokenizer *tokenizer)
{
    struct column column = pass_indentation(tokenizer);
    while (tokenizer->at < tokenizer->end && python_class_of(*tokenizer->at) == CLASS_LINE_END) {
        tokenizer->at = pass_line_end(tokenizer, tokenizer->at);
        column = pass_indentation(tokenizer);
    }
    if (tokenizer->at == tokenizer->end)
        close_blocks(tokenizer, (struct column){0, 0});
    else if (*tokenizer->at == '#' || tokenizer->file->problem)
        return;
    else if (column.wide > tokenizer->blocks[tokenizer->depth].column.wide)
        open_block(tokenizer, column);
    else
        close_blocks(tokenizer, column);
}

static const char *add_string(struct python_tokenizer *tokenizer, const char *at, const char *quote,
                              unsigned flags)
{
    const char *stop = python_string_end(quote, tokenizer->end, flags);
    if (!stop)
        return fail(tokenizer, "unterminated string");
    struct python_token *token = add_token(tokenizer, PYTHON_STRING, at, stop);
    token->flags = (uint8_t)flags;
    token->opening = (uint8_t)(quote - at + (python_is_triple_quote(quote, stop) ? 3 : 1));
    tokenizer->line += (uint32_t)str_count((struct str){quote, (size_t)(stop - quote)}, '\n');
    return stop;
}

/* A name, or a string with a prefix. */
static inline const char *add_word(struct python_tokenizer *tokenizer, const char *at)
{
    const char *stop = python_name_end(at + 1, tokenizer->end);
    if (stop < tokenizer->end && python_class_of(*stop) == CLASS_QUOTE) {
        int flags = python_prefix_flags((struct str){at, (size_t)(stop - at)});
        if (flags >= 0)
            return add_string(tokenizer, at, stop, (unsigned)flags);
    }
    add_token(tokenizer, PYTHON_NAME, at, stop);
    return stop;
}

static inline const char *operator_end(const char *at, const char *end)
{
    char first = *at++;
    if (at < end && first == '-' && *at == '>')
        return at + 1;
    if (at < end && *at == first && strchr("*/<>", first))
        at++;
    return at < end && *at == '=' ? at + 1 : at;
}

/* By its first byte: what a name or a one-byte operator is. */
#define ONE_OF(class) (1 << CLASS_##class)
#define BEFORE_ANY UINT16_MAX
#define NAME                                     \
    {                                            \
        BEFORE_ANY & ~ONE_OF(QUOTE), PYTHON_NAME \
    }
#define SIGN                                            \
    {                                                   \
        BEFORE_ANY & ~ONE_OF(OPERATOR), PYTHON_OPERATOR \
    }
static const struct plain_token {
    uint16_t followers; /* the classes before which it is whole; none if it is no such token */
    uint8_t kind;
    char closer;
    int8_t brackets; /* how many more are open after it */
    int8_t closes;
} __attribute__((aligned(8))) plain_tokens[256] = {
    /* clang-format off */
    ['A' ... 'Z'] = NAME, ['a' ... 'z'] = NAME, ['_'] = NAME, [128 ... 255] = NAME,
    ['='] = SIGN, [':'] = SIGN, ['+'] = SIGN, ['-'] = SIGN, ['*'] = SIGN, ['/'] = SIGN,
    ['%'] = SIGN, ['<'] = SIGN, ['>'] = SIGN, ['@'] = SIGN, ['|'] = SIGN, ['&'] = SIGN,
    ['.'] = {BEFORE_ANY & ~(ONE_OF(DOT) | ONE_OF(DIGIT)), PYTHON_OPERATOR},
    [','] = {BEFORE_ANY, PYTHON_OPERATOR},
    ['('] = {BEFORE_ANY, PYTHON_OPERATOR, ')', 1}, [')'] = {BEFORE_ANY, PYTHON_OPERATOR, 0, -1, -1},
    ['['] = {BEFORE_ANY, PYTHON_OPERATOR, ']', 1}, [']'] = {BEFORE_ANY, PYTHON_OPERATOR, 0, -1, -1},
    ['{'] = {BEFORE_ANY, PYTHON_OPERATOR, '}', 1}, ['}'] = {BEFORE_ANY, PYTHON_OPERATOR, 0, -1, -1},
    /* clang-format on */
};

/* Takes note of the bracket at `at`, and returns what follows it. */
static inline const char *pass_bracket(struct python_tokenizer *tokenizer, const char *at)
{
    if (python_class_of(*at) == CLASS_CLOSE) {
        if (!tokenizer->brackets || tokenizer->closers[tokenizer->brackets--] != *at)
            return fail(tokenizer, "unmatched bracket");
    } else if (tokenizer->brackets < PYTHON_MAX_BRACKETS) {
        tokenizer->closers[++tokenizer->brackets] = plain_tokens[(uint8_t)*at].closer;
    } else {
        return fail(tokenizer, "brackets nested too deeply");
    }
    return at + 1;
}

/* Adds the token at `at`, or passes the space there. Returns what follows, or NULL for an error. */
static inline const char *add_next(struct python_tokenizer *tokenizer, const char *at)
{
    const char *end = tokenizer->end, *stop = at + 1;
    enum python_token_kind kind = PYTHON_OPERATOR;
    switch (python_class_of(*at)) {
    case CLASS_LETTER:
        return add_word(tokenizer, at);
    case CLASS_QUOTE:
        return add_string(tokenizer, at, at, 0);
    case CLASS_SPACE:
        return stop;
    case CLASS_LINE_END:
        return after_spaces(pass_line_end(tokenizer, at), end);
    case CLASS_BACKSLASH:
        return pass_continuation(tokenizer, at);
    case CLASS_DOT:
        if (stop == end || !ascii_is_digit(*stop)) {
            stop += end - at >= 3 && at[1] == '.' && at[2] == '.' ? 2 : 0;
            break;
        }
        __attribute__((fallthrough));
    case CLASS_DIGIT:
        kind = PYTHON_NUMBER;
        stop = python_number_end(at, end);
        break;
    case CLASS_COMMENT:
        kind = PYTHON_COMMENT;
        stop = python_line_end(at, end);
        break;
    case CLASS_OPERATOR:
        stop = operator_end(at, end);
        break;
    case CLASS_OPEN:
    case CLASS_CLOSE:
        if (!pass_bracket(tokenizer, at))
            return NULL;
        break;
    case CLASS_SINGLE:
        break;
    default:
        return fail(tokenizer, "invalid character");
    }
    add_token(tokenizer, kind, at, stop);
    return stop;
}

/*
 * A short cut for add_next: adds the names and one-byte operators that come next, which are four
 * tokens of five, and returns where it stopped. Which kind comes when cannot be predicted, so it
 * finds their ends for a whole window at once, and then treats them alike.
 */
static __attribute__((noinline)) const char *add_plain_tokens(struct python_tokenizer *tokenizer,
                                                              const char *at)
{
    enum {
        WINDOW = 4 * SCAN_BYTES
    };
    struct python_file *file = tokenizer->file;
    size_t brackets = tokenizer->brackets;
    if (tokenizer->end - at <= WINDOW || python_class_of(*at) == CLASS_LINE_END ||
        file->tokens.cap - file->tokens.len < WINDOW || brackets + WINDOW >= PYTHON_MAX_BRACKETS)
        return at;
    uint64_t names = 0, spaces = 0;
#pragma GCC unroll 4
    for (int i = 0; i < WINDOW; i += SCAN_BYTES) {
        names |= (uint64_t)scan_bits(python_name_bytes(scan_at(at + i))) << i;
        spaces |= (uint64_t)scan_bits(scan_at(at + i) == ' ') << i;
    }
    /* The last byte may be in a name that goes on, so it ends nothing. */
    uint64_t firsts = ~spaces & ~(names & names << 1);
    uint64_t lasts = ~spaces & ~(names & names >> 1) & UINT64_MAX >> 1;
    struct python_token *token = &file->tokens.items[file->tokens.len];
    uint32_t line = tokenizer->line;
    for (; lasts; firsts &= firsts - 1, lasts &= lasts - 1) {
        size_t first = (unsigned)__builtin_ctzll(firsts), last = (unsigned)__builtin_ctzll(lasts);
        char lead = at[first];
        const struct plain_token *plain = &plain_tokens[(uint8_t)lead];
        if (!(plain->followers >> python_class_of(at[last + 1]) & 1) ||
            ((tokenizer->closers[brackets] ^ lead) & plain->closes))
            break;
        tokenizer->closers[brackets + 1] = plain->closer;
        brackets += (size_t)plain->brackets;
        *token++ = (struct python_token){
            {at + first, last + 1 - first}, line, plain->kind, (uint8_t)brackets, lead};
    }
    tokenizer->brackets = (unsigned)brackets;
    file->tokens.len = (size_t)(token - file->tokens.items);
    return at + (firsts ? __builtin_ctzll(firsts) : WINDOW);
}

static void add_logical_line(struct python_tokenizer *tokenizer)
{
    const struct python_file *file = tokenizer->file;
    const char *at = tokenizer->at, *end = tokenizer->end;
    while ((at = add_plain_tokens(tokenizer, at)) < end &&
           (python_class_of(*at) != CLASS_LINE_END || tokenizer->brackets)) {
        const char *next = add_next(tokenizer, at);
        if (file->problem) {
            tokenizer->at = next ? next : at;
            return;
        }
        at = next;
    }
    tokenizer->at = at;
    if (tokenizer->brackets) {
        fail(tokenizer, "unclosed bracket");
        return;
    }
    add_token(tokenizer, PYTHON_NEWLINE, at, at < end ? python_after_line_end(at, end) : at);
    if (at < end)
        tokenizer->at = pass_line_end(tokenizer, at);
}

bool python_tokenizer_step(struct python_tokenizer *tokenizer)
{
    struct python_file *file = tokenizer->file;
    if (!file->problem)
        start_line(tokenizer);
    const char *at = tokenizer->at;
    uint32_t first = (uint32_t)file->tokens.len;
    bool has_more = !file->problem && at < tokenizer->end;
    if (has_more && *at == '#') {
        tokenizer->at = python_line_end(at, tokenizer->end);
        add_token(tokenizer, PYTHON_COMMENT, at, tokenizer->at);
    } else if (has_more) {
        add_logical_line(tokenizer);
        tokenizer->previous = (uint32_t)file->statements.len;
    }
    if (!has_more || file->problem) {
        struct python_token *last = add_token(tokenizer, PYTHON_END, tokenizer->at, tokenizer->at);
        last->kind = file->problem ? PYTHON_ERROR : PYTHON_END;
        return false;
    }
    const struct block *block = &tokenizer->blocks[tokenizer->depth];
    VEC_PUSH(&file->statements,
             (struct python_statement){first, (uint32_t)file->tokens.len, block->header,
                                       block->definition, (uint8_t)tokenizer->depth});
    return true;
}
