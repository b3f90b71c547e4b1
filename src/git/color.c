#include "git/color.h"

#include <unistd.h>

enum color_choice git_color_choice(const struct git_config *config)
{
    const struct config_entry *entry = git_config_find(config, "color.diff");
    if (!entry)
        entry = git_config_find(config, "diff.color");
    if (!entry)
        entry = git_config_find(config, "color.ui");
    if (!entry)
        return COLOR_AUTO;
    struct str value = str_from(entry->value);
    bool on = true;
    if (str_eq_nocase(value, STR("always")))
        return COLOR_ALWAYS;
    if (str_eq_nocase(value, STR("never")) || (git_parse_bool(entry->value, &on) && !on))
        return COLOR_NEVER;
    return COLOR_AUTO;
}

bool git_color_suits(const struct git_config *config, int fd)
{
    const char *terminal = getenv("TERM"), *in_use = getenv("GIT_PAGER_IN_USE");
    if (str_from(getenv("NO_COLOR")).len || !terminal || strcmp(terminal, "dumb") == 0)
        return false;
    bool paging = false;
    if (in_use && fd == STDOUT_FILENO)
        git_parse_bool(in_use, &paging);
    return isatty(fd) || (paging && git_config_flag(config, "color.pager", true));
}

static void add_code(struct buf *codes, unsigned code)
{
    buf_printf(codes, ";%u", code);
}

static bool add_rgb(struct buf *codes, struct str digits, unsigned base)
{
    if (digits.len != 3 && digits.len != 6)
        return false;
    buf_printf(codes, ";%u;2", base + 8);
    for (size_t width = digits.len / 3, at = 0; at < digits.len; at += width) {
        size_t high = str_find_byte(STR("0123456789abcdef"), ascii_lower(digits.ptr[at]));
        size_t low =
            str_find_byte(STR("0123456789abcdef"), ascii_lower(digits.ptr[at + width - 1]));
        if (high == STR_NOT_FOUND || low == STR_NOT_FOUND)
            return false;
        add_code(codes, (unsigned)(high << 4 | low));
    }
    return true;
}

/* `base` is 30 for the foreground and 40 for the background. */
static bool add_color(struct buf *codes, struct str word, unsigned base)
{
    static const char *const names[] = {"black", "red",     "green", "yellow",
                                        "blue",  "magenta", "cyan",  "white"};
    uint64_t number;
    if (str_eq_nocase(word, STR("normal")) || str_is(word, "-1"))
        return true;
    if (str_eat(&word, STR("#")))
        return add_rgb(codes, word, base);
    if (str_eq_nocase(word, STR("default"))) {
        add_code(codes, base + 9);
        return true;
    }
    if (!str_to_u64(word, &number)) {
        bool bright = str_eq_nocase(str_head(word, 6), STR("bright"));
        for (number = 0; !str_eq_nocase(str_skip(word, bright ? 6 : 0), str_from(names[number]));)
            if (++number == COUNT_OF(names))
                return false;
        number += bright ? 8 : 0;
    }
    if (number < 16)
        add_code(codes, base + (unsigned)(number < 8 ? number : number + 52));
    else
        buf_printf(codes, ";%u;5;%u", base + 8, (unsigned)number);
    return number < 256;
}

/* Sets the bit of the attribute's code. */
static bool add_attribute(uint32_t *attributes, struct str word)
{
    static const struct {
        const char *name;
        unsigned on, off;
    } known[] = {{"bold", 1, 22},  {"dim", 2, 22},     {"italic", 3, 23}, {"ul", 4, 24},
                 {"blink", 5, 25}, {"reverse", 7, 27}, {"strike", 9, 29}};
    bool negated = str_eat(&word, STR("no-")) || str_eat(&word, STR("no"));
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (str_is(word, known[i].name)) {
            *attributes |= 1U << (negated ? known[i].off : known[i].on);
            return true;
        }
    }
    return false;
}

bool git_color_parse(struct str value, struct buf *sequence)
{
    struct buf colors = {0}, codes = {0};
    uint32_t attributes = 0;
    unsigned base = 30;
    bool valid = true;
    for (struct str word; valid && str_next(&value, ' ', &word);) {
        word = str_trim(word);
        if (str_eq_nocase(word, STR("reset"))) {
            codes.len = 0;
            buf_putc(&codes, ';');
        } else if (word.len && !add_attribute(&attributes, word)) {
            valid = base <= 40 && add_color(&colors, word, base);
            base += 10;
        }
    }
    for (unsigned code = 0; code < 32; code++)
        if (attributes >> code & 1)
            add_code(&codes, code);
    buf_add(&codes, buf_str(&colors));
    if (valid && codes.len)
        buf_printf(sequence, "\033[%sm", buf_cstr(&codes) + 1);
    buf_release(&colors);
    buf_release(&codes);
    return valid;
}
