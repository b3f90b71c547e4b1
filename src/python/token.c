#include "python/token.h"

#include "python/lexical.h"

void python_tokenizer_init(struct python_tokenizer *tokenizer, struct str source)
{
    if (!source.ptr)
        source = STR("");
    str_eat(&source, STR("\xef\xbb\xbf"));
    *tokenizer = (struct python_tokenizer){.start = source.ptr,
                                           .at = source.ptr,
                                           .end = source.ptr + source.len,
                                           .line = 1,
                                           .at_line_start = true};
    if (source.len >= UINT32_MAX / 8) /* columns and lines then fit */
        tokenizer->problem = "too large";
    else if (str_find_byte(source, '\0') != STR_NOT_FOUND)
        tokenizer->problem = "NUL byte";
    else if (!python_encoding_is_plain(source))
        tokenizer->problem = "unsupported encoding";
}

/* Gives the token from the tokenizer's place up to `stop`, and moves past it. */
static inline bool give(struct python_tokenizer *tokenizer, struct python_token *token,
                        enum python_token_kind kind, const char *stop)
{
    *token = (struct python_token){.text = {tokenizer->at, (size_t)(stop - tokenizer->at)},
                                   .kind = kind,
                                   .line = tokenizer->line,
                                   .last_line = tokenizer->line};
    tokenizer->at = stop;
    return kind > PYTHON_ERROR;
}

static bool give_error(struct python_tokenizer *tokenizer, struct python_token *token,
                       const char *problem)
{
    tokenizer->problem = problem;
    return give(tokenizer, token, PYTHON_ERROR, tokenizer->at);
}

static inline void pass_line_end(struct python_tokenizer *tokenizer)
{
    tokenizer->at = python_after_line_end(tokenizer->at, tokenizer->end);
    tokenizer->line += tokenizer->at[-1] == '\n';
}

/* Passes the backslash at the tokenizer's place and the line end that must follow it. */
static bool pass_continuation(struct python_tokenizer *tokenizer)
{
    if (tokenizer->end - tokenizer->at < 2 || python_class_of(tokenizer->at[1]) != CLASS_LINE_END) {
        tokenizer->problem = "stray backslash";
        return false;
    }
    tokenizer->at++;
    pass_line_end(tokenizer);
    return true;
}

static inline const char *after_spaces(const char *at, const char *end)
{
    while (end - at >= 4 && memcmp(at, "    ", 4) == 0)
        at += 4;
    while (at < end && *at == ' ')
        at++;
    return at;
}

/* Passes the indentation. If a backslash continues it, the first that is indented fixes it. */
static inline struct python_column pass_indentation(struct python_tokenizer *tokenizer)
{
    const char *start = tokenizer->at;
    tokenizer->at = after_spaces(start, tokenizer->end);
    uint32_t spaces = (uint32_t)(tokenizer->at - start);
    struct python_column column = {spaces, spaces};
    uint32_t fixed = 0;
    while (tokenizer->at < tokenizer->end) {
        char byte = *tokenizer->at;
        if (byte == '\\' && pass_continuation(tokenizer)) {
            fixed = fixed ? fixed : column.wide;
            continue;
        }
        if (python_class_of(byte) != CLASS_SPACE)
            break;
        column.wide = byte == '\t' ? (column.wide / 8 + 1) * 8 : column.wide + 1;
        column.narrow++;
        if (byte == '\f')
            column = (struct python_column){0, 0};
        tokenizer->at++;
    }
    return fixed ? (struct python_column){fixed, fixed} : column;
}

/* Opens or closes blocks for a statement that starts at `column`. */
static inline void indent_to(struct python_tokenizer *tokenizer, struct python_column column)
{
    const struct python_column *open = &tokenizer->columns[tokenizer->indents];
    if (column.wide > open->wide) {
        if (tokenizer->indents + 1 == PYTHON_MAX_INDENTS || column.narrow <= open->narrow) {
            tokenizer->problem = "inconsistent or too deep indentation";
            return;
        }
        tokenizer->columns[++tokenizer->indents] = column;
        tokenizer->pending++;
        return;
    }
    for (; column.wide < open->wide; open--) {
        tokenizer->indents--;
        tokenizer->pending--;
    }
    if (column.wide != open->wide || column.narrow != open->narrow)
        tokenizer->problem = "inconsistent indentation";
}

/* Moves to the next comment or statement, or to the end. */
static inline void start_line(struct python_tokenizer *tokenizer)
{
    tokenizer->at_line_start = false;
    for (;;) {
        struct python_column column = pass_indentation(tokenizer);
        if (tokenizer->at == tokenizer->end || *tokenizer->at == '#' || tokenizer->problem)
            return;
        if (python_class_of(*tokenizer->at) != CLASS_LINE_END) {
            tokenizer->in_statement = true;
            indent_to(tokenizer, column);
            return;
        }
        pass_line_end(tokenizer);
    }
}

static uint32_t count_lines(const char *at, const char *end)
{
    uint32_t count = 0;
    for (; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        count++;
    return count;
}

static bool give_string(struct python_tokenizer *tokenizer, struct python_token *token,
                        const char *quote, unsigned flags)
{
    const char *stop = python_string_end(quote, tokenizer->end, flags);
    if (!stop)
        return give_error(tokenizer, token, "unterminated string");
    give(tokenizer, token, PYTHON_STRING, stop);
    token->flags = (uint8_t)flags;
    token->prefix_len = (uint8_t)(quote - token->text.ptr);
    token->quote_len = python_is_triple_quote(quote, stop) ? 3 : 1;
    token->last_line = tokenizer->line += count_lines(quote, stop);
    return true;
}

/* The prefix of the string whose quote is at `quote`: a whole word, or else empty. */
static inline struct str prefix_before(const struct python_tokenizer *tokenizer, const char *quote)
{
    const char *at = quote;
    while (at > tokenizer->start && quote - at < 3 && python_class_of(at[-1]) >= CLASS_DIGIT)
        at--;
    struct str word = {at, (size_t)(quote - at)};
    return word.len && python_prefix_flags(word) >= 0 ? word : (struct str){quote, 0};
}

static inline bool give_name(struct python_tokenizer *tokenizer, struct python_token *token)
{
    const char *stop = python_name_end(tokenizer->at + 1, tokenizer->end);
    if (stop < tokenizer->end && python_class_of(*stop) == CLASS_QUOTE) {
        struct str prefix = prefix_before(tokenizer, stop);
        if (prefix.ptr == tokenizer->at)
            return give_string(tokenizer, token, stop, (unsigned)python_prefix_flags(prefix));
    }
    return give(tokenizer, token, PYTHON_NAME, stop);
}

static const char *after_digits(const char *at, const char *end, bool hexadecimal)
{
    while (at < end && (ascii_is_digit(*at) || *at == '_' ||
                        (hexadecimal && ascii_lower(*at) >= 'a' && ascii_lower(*at) <= 'f')))
        at++;
    return at;
}

/* A keyword may follow a number directly, as in "1if x else 2". */
static const char *number_end(const char *at, const char *end)
{
    char base = end - at > 2 && at[0] == '0' ? ascii_lower(at[1]) : 0;
    if (base == 'x' || base == 'b' || (base == 'o' && at[2] != 'r'))
        return after_digits(at + 2, end, base == 'x');
    at = after_digits(at, end, false);
    if (at < end && *at == '.')
        at = after_digits(at + 1, end, false);
    if (end - at > 1 && ascii_lower(*at) == 'e') {
        const char *exponent = at + (at[1] == '+' || at[1] == '-' ? 2 : 1);
        if (exponent < end && ascii_is_digit(*exponent))
            at = after_digits(exponent, end, false);
    }
    return at < end && ascii_lower(*at) == 'j' ? at + 1 : at;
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

static bool give_dot(struct python_tokenizer *tokenizer, struct python_token *token)
{
    const char *at = tokenizer->at;
    struct str rest = {at, (size_t)(tokenizer->end - at)};
    if (rest.len > 1 && ascii_is_digit(at[1]))
        return give(tokenizer, token, PYTHON_NUMBER, number_end(at, tokenizer->end));
    return give(tokenizer, token, PYTHON_OPERATOR, at + (str_starts(rest, STR("...")) ? 3 : 1));
}

/* Takes note of the bracket at `at`. False, with a problem, if it cannot stand there. */
static inline bool track_bracket(struct python_tokenizer *tokenizer, const char *at)
{
    if (python_class_of(*at) == CLASS_CLOSE) {
        if (tokenizer->brackets && tokenizer->closers[--tokenizer->brackets] == *at)
            return true;
        tokenizer->problem = "unmatched bracket";
    } else if (tokenizer->brackets < PYTHON_MAX_BRACKETS) {
        tokenizer->closers[tokenizer->brackets++] = *at == '(' ? ')' : *at == '[' ? ']' : '}';
        return true;
    } else {
        tokenizer->problem = "brackets nested too deeply";
    }
    return false;
}

static bool give_newline(struct python_tokenizer *tokenizer, struct python_token *token)
{
    give(tokenizer, token, PYTHON_NEWLINE, python_after_line_end(tokenizer->at, tokenizer->end));
    tokenizer->line += tokenizer->at[-1] == '\n';
    tokenizer->in_statement = false;
    tokenizer->at_line_start = true;
    return true;
}

static bool give_at_end(struct python_tokenizer *tokenizer, struct python_token *token)
{
    if (tokenizer->brackets)
        return give_error(tokenizer, token, "unclosed bracket");
    if (tokenizer->in_statement) {
        tokenizer->in_statement = false;
        return give(tokenizer, token, PYTHON_NEWLINE, tokenizer->end);
    }
    if (!tokenizer->indents)
        return give(tokenizer, token, PYTHON_END, tokenizer->end);
    tokenizer->indents--;
    return give(tokenizer, token, PYTHON_DEDENT, tokenizer->end);
}

static bool give_pending(struct python_tokenizer *tokenizer, struct python_token *token)
{
    bool opens = tokenizer->pending > 0;
    tokenizer->pending += opens ? -1 : 1;
    return give(tokenizer, token, opens ? PYTHON_INDENT : PYTHON_DEDENT, tokenizer->at);
}

bool python_token_next(struct python_tokenizer *tokenizer, struct python_token *token)
{
    const char *end = tokenizer->end;
    for (;;) {
        if (tokenizer->at_line_start && !tokenizer->problem)
            start_line(tokenizer);
        if (tokenizer->problem)
            return give_error(tokenizer, token, tokenizer->problem);
        if (tokenizer->pending)
            return give_pending(tokenizer, token);
        const char *at = tokenizer->at;
        while (at < end && python_class_of(*at) == CLASS_SPACE)
            at++;
        tokenizer->at = at;
        if (at == end)
            return give_at_end(tokenizer, token);

        switch (python_class_of(*at)) {
        case CLASS_LETTER:
            return give_name(tokenizer, token);
        case CLASS_DIGIT:
            return give(tokenizer, token, PYTHON_NUMBER, number_end(at, end));
        case CLASS_QUOTE:
            return give_string(tokenizer, token, at, 0);
        case CLASS_DOT:
            return give_dot(tokenizer, token);
        case CLASS_SINGLE:
        case CLASS_SEMICOLON:
            return give(tokenizer, token, PYTHON_OPERATOR, at + 1);
        case CLASS_OPERATOR:
            return give(tokenizer, token, PYTHON_OPERATOR, operator_end(at, end));
        case CLASS_COMMENT:
            return give(tokenizer, token, PYTHON_COMMENT, python_line_end(at, end));
        case CLASS_OPEN:
        case CLASS_CLOSE:
            if (track_bracket(tokenizer, at))
                return give(tokenizer, token, PYTHON_OPERATOR, at + 1);
            break;
        case CLASS_LINE_END:
            if (tokenizer->in_statement && !tokenizer->brackets)
                return give_newline(tokenizer, token);
            pass_line_end(tokenizer);
            tokenizer->at_line_start = !tokenizer->brackets;
            break;
        case CLASS_BACKSLASH:
            pass_continuation(tokenizer);
            break;
        default:
            tokenizer->problem = "invalid character";
        }
    }
}

static void pass_string(struct python_tokenizer *tokenizer)
{
    struct python_token token;
    struct str prefix = prefix_before(tokenizer, tokenizer->at);
    give_string(tokenizer, &token, tokenizer->at,
                prefix.len ? (unsigned)python_prefix_flags(prefix) : 0);
}

/* The next byte that can bear on where a statement ends. */
static inline const char *next_structure(const char *at, const char *end)
{
    for (; end - at >= 4; at += 4) {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            if (python_class_of(at[i]) < CLASS_SPACE)
                return at + i;
    }
    while (at < end && python_class_of(*at) >= CLASS_SPACE)
        at++;
    return at;
}

void python_token_skip_statement(struct python_tokenizer *tokenizer)
{
    const char *end = tokenizer->end;
    while (!tokenizer->problem && (tokenizer->at = next_structure(tokenizer->at, end)) < end) {
        enum python_class class = python_class_of(*tokenizer->at);
        if (class == CLASS_OPEN || class == CLASS_CLOSE) {
            tokenizer->at += track_bracket(tokenizer, tokenizer->at);
        } else if (class == CLASS_LINE_END || class == CLASS_SEMICOLON) {
            if (!tokenizer->brackets)
                return;
            tokenizer->line += *tokenizer->at == '\n';
            tokenizer->at = after_spaces(tokenizer->at + 1, end);
        } else if (class == CLASS_QUOTE) {
            pass_string(tokenizer);
        } else if (class == CLASS_COMMENT) {
            tokenizer->at = python_line_end(tokenizer->at, end);
        } else if (class == CLASS_BACKSLASH) {
            pass_continuation(tokenizer);
        } else {
            tokenizer->problem = "invalid character";
        }
    }
}

void python_token_skip_block(struct python_tokenizer *tokenizer)
{
    unsigned level = tokenizer->indents;
    while (tokenizer->indents >= level) {
        tokenizer->pending = 0;
        python_token_skip_statement(tokenizer);
        if (tokenizer->problem || tokenizer->brackets)
            return;
        if (tokenizer->at == tokenizer->end) {
            tokenizer->in_statement = false;
            tokenizer->indents = level;
            return;
        }
        if (*tokenizer->at == ';') {
            tokenizer->at++;
            continue;
        }
        pass_line_end(tokenizer);
        start_line(tokenizer);
    }
    tokenizer->pending = (int)tokenizer->indents - (int)level;
}
