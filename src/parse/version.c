#include "parse/version.h"

#include "base/alloc.h"
#include "parse/text.h"

struct spelling {
    const char *word;
    enum version_phase phase;
};

static bool eat_separator(struct str *rest)
{
    return str_eat(rest, STR(".")) || str_eat(rest, STR("-")) || str_eat(rest, STR("_"));
}

/* Takes `word` and its number, each after an optional separator. */
static bool eat_part(struct str *rest, const char *word, struct str *number)
{
    struct str after = *rest, wanted = str_from(word);
    eat_separator(&after);
    if (!str_eq_nocase(str_head(after, wanted.len), wanted))
        return false;
    *rest = str_skip(after, wanted.len);
    eat_separator(rest);
    *number = text_take_while(rest, ascii_is_digit);
    return true;
}

/* Takes `mark` if a digit follows it. */
static bool eat_before_digit(struct str *rest, struct str mark)
{
    return rest->len > 1 && ascii_is_digit(rest->ptr[1]) && str_eat(rest, mark);
}

static struct str take_release(struct str *rest)
{
    struct str start = *rest;
    while (text_take_while(rest, ascii_is_digit).len && eat_before_digit(rest, STR(".")))
        continue;
    return str_head(start, start.len - rest->len);
}

static void take_suffixes(struct str *rest, struct version *version)
{
    /* Each word stands before those that begin it. */
    static const struct spelling phases[] = {
        {"alpha", PHASE_ALPHA},  {"a", PHASE_ALPHA},           {"beta", PHASE_BETA},
        {"b", PHASE_BETA},       {"preview", PHASE_CANDIDATE}, {"pre", PHASE_CANDIDATE},
        {"rc", PHASE_CANDIDATE}, {"c", PHASE_CANDIDATE},
    };
    for (size_t i = 0; i < COUNT_OF(phases) && version->phase == PHASE_FINAL; i++)
        if (eat_part(rest, phases[i].word, &version->phase_number))
            version->phase = phases[i].phase;

    if (eat_before_digit(rest, STR("-"))) {
        version->is_post = true;
        version->post_number = text_take_while(rest, ascii_is_digit);
    } else {
        version->is_post = eat_part(rest, "post", &version->post_number) ||
                           eat_part(rest, "rev", &version->post_number) ||
                           eat_part(rest, "r", &version->post_number);
    }
    version->is_dev = eat_part(rest, "dev", &version->dev_number);
}

bool version_parse(struct str text, struct version *version)
{
    *version = (struct version){.phase = PHASE_FINAL};
    struct str rest = str_trim(text);
    if (!str_eat(&rest, STR("v")))
        str_eat(&rest, STR("V"));
    struct str after_epoch = rest, epoch = text_take_while(&after_epoch, ascii_is_digit);
    if (epoch.len && str_eat(&after_epoch, STR("!"))) {
        version->epoch = epoch;
        rest = after_epoch;
    }
    version->release = take_release(&rest);
    take_suffixes(&rest, version);
    if (str_eat(&rest, STR("+"))) {
        version->local = rest;
        do {
            if (!text_take_while(&rest, ascii_is_alnum).len)
                return false;
        } while (eat_separator(&rest));
    }
    return version->release.len && !rest.len;
}

static struct str significant_digits(struct str number)
{
    while (str_eat(&number, STR("0")))
        continue;
    return number;
}

static int compare_numbers(struct str a, struct str b)
{
    a = significant_digits(a);
    b = significant_digits(b);
    return a.len != b.len ? COMPARE(a.len, b.len) : str_cmp(a, b);
}

/* The shorter release is padded with zeros. `*shared` counts the equal numbers in front. */
static int compare_releases(struct str a, struct str b, size_t *shared)
{
    for (*shared = 0; a.len || b.len; ++*shared) {
        struct str from_a, from_b;
        str_cut(a, '.', &from_a, &a);
        str_cut(b, '.', &from_b, &b);
        int order = compare_numbers(from_a, from_b);
        if (order)
            return order;
    }
    return 0;
}

static bool is_number(struct str segment)
{
    text_take_while(&segment, ascii_is_digit);
    return !segment.len;
}

static int compare_local_segments(struct str a, struct str b)
{
    if (is_number(a) != is_number(b))
        return is_number(a) ? 1 : -1;
    if (is_number(a))
        return compare_numbers(a, b);
    for (size_t i = 0; i < a.len && i < b.len; i++)
        if (ascii_lower(a.ptr[i]) != ascii_lower(b.ptr[i]))
            return COMPARE(ascii_lower(a.ptr[i]), ascii_lower(b.ptr[i]));
    return COMPARE(a.len, b.len);
}

static int compare_locals(struct str a, struct str b)
{
    for (; a.len && b.len; eat_separator(&a), eat_separator(&b)) {
        struct str from_a = text_take_while(&a, ascii_is_alnum),
                   from_b = text_take_while(&b, ascii_is_alnum);
        int order = compare_local_segments(from_a, from_b);
        if (order)
            return order;
    }
    return COMPARE(a.len, b.len);
}

/* 1.0.dev1 comes before even 1.0a1. */
static int phase_rank(const struct version *version)
{
    bool only_dev = version->phase == PHASE_FINAL && !version->is_post && version->is_dev;
    return only_dev ? -1 : (int)version->phase;
}

int version_compare(struct str a, struct str b)
{
    struct version x, y;
    bool a_valid = version_parse(a, &x), b_valid = version_parse(b, &y);
    if (!a_valid || !b_valid)
        return a_valid == b_valid ? str_cmp(a, b) : COMPARE(a_valid, b_valid);
    size_t shared;
    const int orders[] = {
        compare_numbers(x.epoch, y.epoch),
        compare_releases(x.release, y.release, &shared),
        COMPARE(phase_rank(&x), phase_rank(&y)),
        compare_numbers(x.phase_number, y.phase_number),
        COMPARE(x.is_post, y.is_post),
        compare_numbers(x.post_number, y.post_number),
        COMPARE(y.is_dev, x.is_dev),
        compare_numbers(x.dev_number, y.dev_number),
        compare_locals(x.local, y.local),
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

static void add_number(struct buf *out, const char *before, struct str number)
{
    number = significant_digits(number);
    buf_puts(out, before);
    buf_add(out, number.len ? number : STR("0"));
}

static void add_release(struct buf *out, struct str release, bool keep_zeros)
{
    size_t start = out->len, end = start;
    for (struct str number; str_next(&release, '.', &number);) {
        add_number(out, out->len > start ? "." : "", number);
        if (keep_zeros || end == start || significant_digits(number).len)
            end = out->len;
    }
    out->len = end;
}

static void add_local(struct buf *out, struct str local)
{
    for (const char *before = "+"; local.len; before = ".", eat_separator(&local)) {
        struct str segment = text_take_while(&local, ascii_is_alnum);
        if (is_number(segment)) {
            add_number(out, before, segment);
            continue;
        }
        buf_puts(out, before);
        for (size_t i = 0; i < segment.len; i++)
            buf_putc(out, ascii_lower(segment.ptr[i]));
    }
}

void version_add_canonical(struct buf *out, const struct version *version, bool keep_zeros)
{
    static const char *const phases[] = {"a", "b", "rc"};
    if (significant_digits(version->epoch).len) {
        add_number(out, "", version->epoch);
        buf_putc(out, '!');
    }
    add_release(out, version->release, keep_zeros);
    if (version->phase != PHASE_FINAL)
        add_number(out, phases[version->phase], version->phase_number);
    if (version->is_post)
        add_number(out, ".post", version->post_number);
    if (version->is_dev)
        add_number(out, ".dev", version->dev_number);
    add_local(out, version->local);
}

size_t version_shared_numbers(struct str a, struct str b)
{
    struct version x, y;
    size_t shared = 0;
    if (version_parse(a, &x) && version_parse(b, &y) && compare_numbers(x.epoch, y.epoch) == 0)
        compare_releases(x.release, y.release, &shared);
    return shared;
}

int build_tag_compare(struct str a, struct str b)
{
    if (!a.len || !b.len)
        return COMPARE(a.len, b.len);
    struct str from_a = text_take_while(&a, ascii_is_digit),
               from_b = text_take_while(&b, ascii_is_digit);
    int order = compare_numbers(from_a, from_b);
    return order ? order : str_cmp(a, b);
}
