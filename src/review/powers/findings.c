/* The words and places of the findings. */
#include "review/powers/news.h"

enum {
    FEW = 4 /* so many of one id are told function by function, and warnings line by line */
};

/* "Client.send", or empty for the top level. */
static struct str function_of(const struct powers_source *source, const struct python_site *site)
{
    return python_path_shown(source->calls->symbols.items[site->symbol].path);
}

static void add_place(struct buf *out, const struct powers_source *source,
                      const struct python_site *site)
{
    struct str function = function_of(source, site);
    buf_add(out, source->member->path);
    buf_printf(out, ":%u", site->first_line);
    buf_puts(out, function.len ? " in " : ", top level");
    buf_add(out, function);
}

static void add_use(struct buf *out, const struct sighting *sighting)
{
    const struct python_use *use = &sighting->use;
    if (str_find(use->quote.text, use->name) == STR_NOT_FOUND) {
        buf_add(out, use->name);
        buf_puts(out, watch_is_call(use->watch) ? " as " : " in ");
    }
    buf_add(out, use->quote.text);
    buf_puts(out, sighting->is_unquoted ? "(…)" : "");
    if (sighting->repeats)
        buf_printf(out, " (and on %zu more line%s)", sighting->repeats, plural(sighting->repeats));
}

/* Where an old use is now reached on import, the news is the call that reaches it. */
static bool stands_at_call(const struct sighting *sighting)
{
    return sighting->call && powers_site_differs(sighting->caller, &sighting->call->site);
}

static const struct powers_source *source_of(const struct sighting *sighting)
{
    return stands_at_call(sighting) ? sighting->caller : sighting->source;
}

static const struct python_site *site_of(const struct sighting *sighting)
{
    return stands_at_call(sighting) ? &sighting->call->site : &sighting->use.site;
}

static void add_message(struct buf *out, const struct sighting *sighting)
{
    add_place(out, source_of(sighting), site_of(sighting));
    buf_puts(out, ": ");
    if (stands_at_call(sighting)) {
        buf_add(out, python_path_shown(sighting->call->target));
        buf_puts(out, "() leads to ");
        add_use(out, sighting);
        buf_puts(out, " at ");
        add_place(out, sighting->source, &sighting->use.site);
        return;
    }
    add_use(out, sighting);
    if (sighting->call) {
        buf_puts(out, ", reached from ");
        add_place(out, sighting->caller, &sighting->call->site);
    }
}

/* Of an added wheel, each id is one line of an inventory. */
static void add_group(struct buf *out, const struct review *review, const struct sighting *sighting,
                      size_t count)
{
    struct str function = function_of(source_of(sighting), site_of(sighting));
    bool warns = finding_kind(sighting->id)->level == LEVEL_WARNING;
    if (count > FEW && !review->old && !warns) {
        buf_printf(out, "%zu places", count);
        return;
    }
    buf_add(out, source_of(sighting)->member->path);
    if (count <= FEW && warns)
        buf_printf(out, ":%u", site_of(sighting)->first_line);
    else if (count <= FEW && function.len)
        buf_printf(out, " in %.*s", STR_ARG(function));
}

static int by_place(const void *left, const void *right)
{
    const struct sighting *a = *(const struct sighting *const *)left,
                          *b = *(const struct sighting *const *)right;
    size_t i = source_of(a)->pair->index, j = source_of(b)->pair->index;
    uint32_t m = site_of(a)->first_line, n = site_of(b)->first_line;
    return i != j ? COMPARE(i, j) : m != n ? COMPARE(m, n) : COMPARE(a, b);
}

void powers_add_findings(struct review *review, struct sightings *news)
{
    size_t counts[FINDING_COUNT] = {0};
    const struct sighting **order = xcalloc(news->len, sizeof *order);
    for (size_t i = 0; i < news->len; i++) {
        order[i] = &news->items[i];
        counts[order[i]->id]++;
    }
    sort_array(order, news->len, sizeof *order, by_place);
    struct buf message = {0}, group = {0};
    for (size_t i = 0; i < news->len; i++) {
        const struct sighting *sighting = order[i];
        const struct python_site *site = site_of(sighting);
        message.len = group.len = 0;
        add_message(&message, sighting);
        add_group(&group, review, sighting, counts[sighting->id]);
        wheel_report_add_finding(review->report,
                                 (struct finding){
                                     .id = sighting->id,
                                     .member = source_of(sighting)->member->path,
                                     .subject = sighting->use.name,
                                     .new = sighting->use.quote.text,
                                     .message = buf_str(&message),
                                     .group = buf_str(&group),
                                     .new_lines = {site->first_line, site->last_line},
                                 });
    }
    buf_release(&message);
    buf_release(&group);
    free(order);
}
