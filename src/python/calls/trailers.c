/* What follows an operand: attributes, subscripts and calls. */
/* NOLINTBEGIN(misc-no-recursion): read_expression bounds it */
#include "parse/text.h"
#include "python/calls/reader.h"

static struct value join_texts(struct calls_reader *reader, struct str separator, struct value list)
{
    struct str whole = STR("");
    for (size_t i = 0; i < list.len && whole.ptr; i++) {
        struct value item = value_item(list, i);
        struct str head = i ? reader_join(reader, whole, "", separator) : whole;
        bool known = head.ptr && item.kind == VALUE_TEXT;
        whole = known ? reader_join(reader, head, "", value_text(item)) : STR_NONE;
    }
    return value_of_text(whole, list.decoded);
}

/* A method of something whose path is not known. `object` starts at `first`. */
static struct value read_method(struct calls_reader *reader, struct value object, struct str name,
                                const struct python_token *first)
{
    bool is_variable = first + 3 == reader->at && first->kind == PYTHON_NAME;
    struct items arguments;
    read_arguments(reader, &arguments);
    if (object.kind == VALUE_TEXT) {
        if (str_is(name, "join") && arguments.values[0].kind == VALUE_SEQUENCE)
            return join_texts(reader, value_text(object), arguments.values[0]);
        if (!arguments.count && (str_is(name, "encode") || str_is(name, "decode")))
            return object;
    }
    if (arguments.decoded && is_variable && text_is_listed(name, "append extend insert write"))
        reader_bind(reader, first->text, (struct value){.decoded = true});
    bool decodes = str_is(name, "decrypt") || str_is(name, "decompress") ||
                   str_is(name, "fromhex") || str_is(name, "recv");
    return (struct value){.decoded = object.decoded || arguments.decoded || decodes};
}

/* An attribute or an item of `ctypes.cdll` and its like loads the library that `name` starts. */
static void note_loading(struct calls_reader *reader, struct value object,
                         const struct python_token *first, const struct python_token *name)
{
    if (object.watch != WATCH_PREFIX || !str_ends(value_text(object), STR("dll")))
        return;
    struct value load = value_of_attribute(reader, object, STR("LoadLibrary"));
    if (load.watch)
        reader_call(reader, load, (struct tokens){first, reader->at}, name, &(struct items){0});
}

static struct value read_attribute(struct calls_reader *reader, struct value object,
                                   const struct python_token *first)
{
    const struct python_token *word = reader->at;
    struct str name = word->text;
    reader_advance(reader);
    if (object.watch == WATCH_ENVIRONMENT &&
        text_is_listed(name, "copy items keys values _data __iter__ __repr__ __str__"))
        reader_hand_on(reader, object);
    struct value value = {.decoded = object.decoded};
    if (object.kind == VALUE_PATH || object.foreign)
        value = value_of_attribute(reader, object, name);
    if (value.kind != VALUE_PATH && reader->at->lead == '(')
        return read_method(reader, object, name, first);
    if (object.watch && !value.watch)
        note_loading(reader, object, first, word);
    return value;
}

static struct value read_subscript(struct calls_reader *reader, struct value object,
                                   const struct python_token *first)
{
    const struct python_token *open = reader->at;
    struct items index;
    read_brackets(reader, &index);
    note_loading(reader, object, first, open);
    if (object.watch && index.count == 1 && index.values[0].kind == VALUE_TEXT)
        return object.watch == WATCH_IMPORT
                   ? value_of_module(reader, value_text(index.values[0]))
                   : value_of_attribute(reader, object, value_text(index.values[0]));
    struct value value = {.decoded = object.decoded};
    for (size_t i = 0; object.kind == VALUE_SEQUENCE && i < object.len; i++)
        if (value_item(object, i).kind == VALUE_PATH)
            value = value_of_either(value, value_item(object, i));
    return value;
}

struct value read_trailers(struct calls_reader *reader, struct value value,
                           const struct python_token *first)
{
    while (is_trailer(reader->at)) {
        const struct python_token *open = reader->at;
        char sign = open->lead;
        value = reader_search_text(reader, value, first);
        if (sign == '.') {
            reader_advance(reader);
            if (reader->at->kind == PYTHON_NAME)
                value = read_attribute(reader, value, first);
        } else if (sign == '[') {
            value = read_subscript(reader, value, first);
        } else {
            struct items arguments;
            read_arguments(reader, &arguments);
            value =
                reader_call(reader, value, (struct tokens){first, reader->at}, open, &arguments);
        }
    }
    return value;
}
/* NOLINTEND(misc-no-recursion) */
