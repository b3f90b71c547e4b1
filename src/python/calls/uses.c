/* Noting what the code does: its uses of watched names, and its links. */
#include "python/calls/reader.h"

enum {
    STATEMENT_TOKENS = 64, /* of the statement that shows a use of the environment */
    LONGEST_LABEL = 80,
};

/* From `first` to the token that was read last. */
static struct python_site site_from(const struct calls_reader *reader,
                                    const struct python_token *first)
{
    const struct python_token *last = reader->at > first ? reader->at - 1 : first;
    uint32_t shift = reader->field_line ? reader->field_line - 1 : 0;
    return (struct python_site){reader->context.symbol, first->line + shift, last->line + shift};
}

void reader_add_alias(struct calls_reader *reader, struct str path, struct value value)
{
    if (!path.ptr || value.kind != VALUE_PATH || str_eq(path, value_text(value)))
        return;
    struct python_site site = site_from(reader, reader->statement);
    site.symbol = reader_symbol(reader, path);
    VEC_PUSH(&reader->calls->links,
             (struct python_link){
                 site, value_text(value), .is_alias = true,
                 .renames = !str_eq(python_last_name(path), python_last_name(value_text(value)))});
    reader->calls->symbols.items[site.symbol].holds_client |=
        value.watch && str_ends(value_text(value), STR("()"));
}

void reader_add_implied_call(struct calls_reader *reader, struct str path, struct str method)
{
    struct python_site site = site_from(reader, reader->statement);
    site.symbol = reader_symbol(reader, path);
    VEC_PUSH(&reader->calls->links, (struct python_link){site, method});
}

static void add_use(struct calls_reader *reader, struct python_site site, struct value callee,
                    struct tokens code, const struct python_token *open)
{
    struct python_quote quote =
        python_quote_named(reader_quote(reader, code, open), value_text(callee));
    VEC_PUSH(&reader->calls->uses,
             (struct python_use){site, callee.watch, value_text(callee), quote});
}

/* The name of the innermost call in `code` that is given `token` or a copy of it; or empty. */
static struct str receiver_of(struct tokens code, const struct python_token *token)
{
    for (unsigned depth = token->brackets; token > code.first; token--) {
        if (token[-1].brackets >= depth)
            continue;
        depth--;
        if (token->lead == '(' && token[-1].kind == PYTHON_NAME &&
            !python_token_is(token - 1, "dict") && !python_is_keyword(token[-1].text))
            return token[-1].text;
    }
    return STR_NONE;
}

void reader_add_environment(struct calls_reader *reader, struct value value)
{
    /* The last name that was read stands nearest to it. */
    const struct python_token *last = reader->at - 1;
    while (last > reader->statement && last->kind != PYTHON_NAME)
        last--;
    struct tokens code = {reader->statement, reader->at};
    if (code.end - code.first > STATEMENT_TOKENS)
        code.first = last;
    while (!ends_line(code.end) && code.end - code.first < STATEMENT_TOKENS)
        code.end++;
    struct python_site site = site_from(reader, last);
    site.last_line = site.first_line;
    add_use(reader, site, value, code, code.first);
    struct python_use *use = &reader->calls->uses.items[reader->calls->uses.len - 1];
    use->quote.gist = python_hash_more(hash_bytes(use->name), receiver_of(code, last));
}

struct python_use *reader_add_clue(struct calls_reader *reader, const struct clue *clue,
                                   const struct python_token *first)
{
    reader_spend(reader, 2);
    struct python_use use = {site_from(reader, first), clue->watch,
                             arena_str(&reader->scratch, clue->name)};
    if (clue->watch == WATCH_HOST || clue->watch == WATCH_DOMAIN)
        for (char *at = (char *)use.name.ptr; *at; at++)
            *at = ascii_lower(*at);

    /* A string may end on a later line than it starts. */
    const struct python_token *last = reader->at - 1;
    if (last->kind == PYTHON_STRING && last->opening >= 3)
        use.site.last_line = site_from(reader, reader->at).first_line;
    if (clue->watch != WATCH_DOMAIN)
        use.quote.text = reader_keep_text(reader, clue->text);
    use.quote.form = use.quote.gist = hash_bytes(clue->watch == WATCH_BLOB ? clue->text : use.name);
    VEC_PUSH(&reader->calls->uses, use);
    return &reader->calls->uses.items[reader->calls->uses.len - 1];
}

struct text_search {
    struct calls_reader *reader;
    const struct python_token *first;
    size_t counted; /* bytes of that token, which hold so many `lines` */
    uint32_t lines;
};

/* A version of four numbers looks like an address. One that is connected to still counts. */
static bool is_version(const struct text_search *search, const struct clue *clue)
{
    const struct python_token *first = search->first, *statement = search->reader->statement;
    if (clue->watch != WATCH_HOST || clue->name.len != clue->text.len)
        return false;
    bool is_named = first - statement >= 2 && first->brackets;
    for (struct str name = str_head((is_named ? first - 2 : statement)->text, LONGEST_LABEL);
         name.len; name = str_skip(name, 1))
        if (str_eq_nocase(str_head(name, strlen("version")), STR("version")))
            return true;
    return false;
}

/* A host or a secret that stands as it is in a string of many lines gets the line that it is on. */
static void add_found_clue(void *context, const struct clue *clue)
{
    struct text_search *search = context;
    if (is_version(search, clue))
        return;
    struct python_use *use = reader_add_clue(search->reader, clue, search->first);
    struct str rest = str_skip(search->first->text, search->counted);
    size_t offset = (uintptr_t)clue->name.ptr - (uintptr_t)rest.ptr;
    if (offset >= rest.len)
        return;
    for (size_t i = 0; i < offset; i++)
        search->lines += rest.ptr[i] == '\n';
    search->counted += offset;
    use->site.last_line = use->site.first_line += search->lines;
}

void reader_add_clues(struct calls_reader *reader, struct str text,
                      const struct python_token *first)
{
    if (reader->steps >= 0)
        clues_find(text, add_found_clue, &(struct text_search){reader, first});
}

/* The first argument of a connection may be a host, or a host and a port. */
static void add_address(struct calls_reader *reader, struct value address,
                        const struct python_token *first)
{
    if (address.kind == VALUE_SEQUENCE)
        address = value_item(address, 0);
    struct clue clue = {WATCH_HOST, value_text(address), value_text(address)};
    if (address.kind == VALUE_TEXT && address.len <= PYTHON_MAX_PATH && clue_is_host(&clue.name))
        reader_add_clue(reader, &clue, first);
}

static struct value value_of_import(struct calls_reader *reader, enum watch watch,
                                    const struct items *arguments)
{
    struct value package = arguments->values[1];
    struct str name = value_text(arguments->values[0]);
    if (arguments->values[0].kind != VALUE_TEXT || !name.len || name.len > PYTHON_MAX_PATH)
        return (struct value){0};
    bool has_names = false;
    for (size_t i = 1; i < min_size(arguments->count, MAX_ITEMS); i++)
        has_names |= arguments->values[i].kind == VALUE_SEQUENCE;
    if (watch == WATCH_IMPORT_TOP && !has_names)
        name = str_head(name, str_find_byte(name, '.'));
    else if (name.ptr[0] == '.' && package.kind == VALUE_TEXT)
        name = reader_join(reader, value_text(package), "", name);
    return value_of_module(reader, name);
}

/* Only the whole wheel shows whether `util.run` or `self.session.get` is a watched name. */
static void add_own_call(struct calls_reader *reader, struct python_site site, struct str target,
                         struct tokens call, const struct python_token *open)
{
    struct python_link link = {site, target};
    if (watch_is_call(watch_of_last_name(python_last_name(target)))) {
        link.quote = arena_alloc(&reader->scratch, sizeof *link.quote);
        *link.quote = reader_quote(reader, call, open);
    }
    VEC_PUSH(&reader->calls->links, link);
}

/* The same doubt: a name such as `b64decode` tells enough, but `get` only on a client. */
static bool own_call_decodes(const struct calls_reader *reader, struct str target)
{
    struct str name = python_last_name(target);
    enum watch watch = watch_of_last_name(name);
    if (watch == WATCH_DECODER || str_is(name, "urlopen"))
        return !str_is(name, "decode");
    uint32_t holder = watch == WATCH_NETWORK
                          ? python_calls_find(reader->calls, python_path_shorter(target))
                          : PYTHON_NO_SYMBOL;
    return holder != PYTHON_NO_SYMBOL && reader->calls->symbols.items[holder].holds_client;
}

static void add_call(struct calls_reader *reader, struct value callee, struct tokens call,
                     const struct python_token *open, const struct items *arguments)
{
    struct python_site site = site_from(reader, call.first);
    site.plain = arguments->values[0].plain;
    site.decoded = callee.watch == WATCH_EVAL ? arguments->values[0].decoded : arguments->decoded;
    if (watch_is_call(callee.watch))
        add_use(reader, site, callee, call, open);
    else if (callee.own)
        add_own_call(reader, site, value_text(callee), call, open);
    if (callee.watch == WATCH_NETWORK || callee.watch == WATCH_CLIENT)
        add_address(reader, arguments->values[0], call.first);
}

/* What it passes on to the function that it calls is somewhere among its other arguments. */
static void add_indirect_call(struct calls_reader *reader, struct tokens call,
                              const struct python_token *open, const struct items *arguments)
{
    struct items passed = {.values = {{.decoded = arguments->decoded}},
                           .decoded = arguments->decoded};
    for (size_t i = 0; i < min_size(arguments->count, MAX_ITEMS); i++)
        if (arguments->values[i].kind == VALUE_PATH) {
            add_call(reader, arguments->values[i], call, open, &passed);
            return;
        }
}

struct value reader_call(struct calls_reader *reader, struct value callee, struct tokens call,
                         const struct python_token *open, const struct items *arguments)
{
    const struct value *values = arguments->values;
    struct value result = {0};
    if (callee.watch == WATCH_WRAPPER) {
        result = values[0];
    } else if (callee.watch == WATCH_IMPORT || callee.watch == WATCH_IMPORT_TOP) {
        return value_of_import(reader, callee.watch, arguments);
    } else if (callee.watch == WATCH_GETATTR) {
        if (values[1].kind == VALUE_TEXT)
            result = value_of_attribute(reader, values[0], value_text(values[1]));
    } else if (callee.watch == WATCH_CALLER) {
        add_indirect_call(reader, call, open, arguments);
    } else if (callee.kind == VALUE_PATH) {
        add_call(reader, callee, call, open, arguments);
        result = value_of_result(reader, callee);
    }
    result.decoded =
        callee.decoded || arguments->decoded || callee.watch == WATCH_DECODER ||
        callee.watch == WATCH_NETWORK ||
        (callee.watch == WATCH_LOAD && str_starts(value_text(callee), STR("marshal"))) ||
        (callee.own && own_call_decodes(reader, value_text(callee)));
    return result;
}
