/* What a reader sees in place of "Binary files differ": two descriptions, compared as text. */
#include "review/native/change.h"

/* More exports than this, of a binary that has no predecessor, are a list that nobody reads. */
enum {
    MOST_NEW_EXPORTS = 200
};

static void start_line(struct buf *out, const char *label)
{
    enum {
        LABEL_WIDTH = 14
    };
    buf_puts(out, label);
    buf_fill(out, ' ', LABEL_WIDTH - strlen(label));
}

/* A name must not start a line of its own. */
static void end_line_with(struct buf *out, struct str text)
{
    struct str part;
    while (str_cut(text, '\n', &part, &text)) {
        buf_add(out, part);
        buf_puts(out, "\\x0a");
    }
    buf_add(out, part);
    buf_putc(out, '\n');
}

static void describe_facts(const struct native *native, enum fact_kind kind, struct buf *out)
{
    struct buf text = {0};
    for (size_t i = 0; i < native->facts[kind].len; i++) {
        text.len = 0;
        native_add_fact(native, &native->facts[kind].items[i], &text);
        start_line(out, fact_label(kind));
        end_line_with(out, buf_str(&text));
    }
    buf_release(&text);
}

static void describe(const struct binary *binary, bool alone, struct buf *out)
{
    const struct native *native = &binary->native;
    start_line(out, "type");
    if (native->format == NATIVE_NONE)
        buf_puts(out, "not native code");
    else
        native_add_type(native, out);
    buf_putc(out, '\n');
    if (binary->gap.len) {
        start_line(out, "incomplete");
        end_line_with(out, binary->gap);
    }
    if (native->stack == STACK_EXECUTABLE) {
        start_line(out, "stack");
        end_line_with(out, STR("executable"));
    }

    for (enum fact_kind kind = 0; kind < FACT_KIND_COUNT; kind++) {
        size_t count = native->facts[kind].len;
        if (alone && kind == FACT_EXPORT && count > MOST_NEW_EXPORTS) {
            start_line(out, fact_label(kind));
            buf_printf(out, "%zu symbols, not listed for a new binary; llvm-nm shows them\n",
                       count);
        } else {
            describe_facts(native, kind, out);
        }
    }
}

void binary_describe(struct pair *pair, const struct binary *old, const struct binary *new,
                     struct arena *arena)
{
    struct texts *texts = &pair->description;
    if (pair->old)
        describe(old, false, &texts->memory[OLD]);
    describe(new, old->native.format == NATIVE_NONE, &texts->memory[NEW]);
    for (enum side side = OLD; side <= NEW; side++)
        texts->sides[side] = buf_str(&texts->memory[side]);
    texts->exist = !str_eq(texts->sides[OLD], texts->sides[NEW]);
    texts->label =
        arena_printf(arena, "%s description", native_format_name(new->native.format)).ptr;
}
