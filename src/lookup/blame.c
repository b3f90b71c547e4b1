#include "lookup/blame.h"

#include "compare/nested.h"
#include "diff/lines.h"
#include "diff/match.h"
#include "lookup/lineage.h"
#include "lookup/node.h"
#include "parse/wheel_name.h"
#include "run/complain.h"

#define SETTLED SIZE_MAX

/* The member in one release. It must not move. */
struct release {
    struct open_wheel wheel;
    struct trail trail;
};

struct blamer {
    struct blame *blame;
    const struct compare_options *options;
    struct release releases[2], *current, *older;
    struct buf text; /* the member in the current release */

    /* For each line of that text, the line of the result that it is, or SETTLED. */
    VEC(size_t) open;
    size_t open_count;
};

static void release_close(struct release *release)
{
    trail_release(&release->trail);
    open_wheel_close(&release->wheel);
}

/* Matches `member` alone against those that `new` lacks, so that only they may be unpacked. */
static const struct member *find_renamed(const struct wheel *old, const struct wheel *new,
                                         const struct member *member,
                                         const struct compare_options *options)
{
    const struct member *found = NULL;
    VEC(struct member) gone = {0};
    for (size_t i = 0; i < old->member_count; i++)
        if (!wheel_find(new, old->members[i].path))
            VEC_PUSH(&gone, old->members[i]);
    struct member sought = *member;
    struct matching matching =
        match_members(&(struct wheel){.members = gone.items, .member_count = gone.len},
                      &(struct wheel){.members = &sought, .member_count = 1},
                      &options->lines.limits, options->jobs);
    for (struct pair *pair = matching.pairs; pair < matching.pairs + matching.count; pair++) {
        if (pair->old && pair->new)
            found = wheel_find(old, pair->old->path);
        content_release(&pair->old_content);
        content_release(&pair->new_content);
    }
    free(matching.pairs);
    VEC_RELEASE(&gone);
    return found;
}

/* The release in `old` that an archive with a version in its name succeeds; or NULL. */
static const struct member *find_earlier_archive(const struct wheel *old, const struct wheel *new,
                                                 const struct member *member)
{
    struct pair *pairs = xcalloc(old->member_count + 1, sizeof *pairs);
    size_t place = 0;
    for (size_t i = 0; i < old->member_count; i++) {
        const struct member *other = &old->members[i];
        place += member_order(other, member) < 0;
        pairs[i + (place <= i)] = (struct pair){.old = other, .new = wheel_find(new, other->path)};
    }
    pairs[place].new = member;
    pairs_find_predecessors(pairs, old->member_count + 1);
    const struct member *found = pairs[place].predecessor;
    free(pairs);
    return found;
}

/* Leaves the older trail shorter than the current one if the member is new. */
static bool follow_trail(struct blamer *blamer, struct error *error)
{
    const struct trail *new = &blamer->current->trail;
    struct trail *old = &blamer->older->trail;
    for (const struct wheel *archive = &blamer->older->wheel.wheel; archive;) {
        const struct node *level = &new->nodes[old->len];
        const struct member *member = wheel_find(archive, level->member->path);
        if (!member)
            member = find_earlier_archive(archive, level->archive, level->member);
        if (!member)
            member = find_renamed(archive, level->archive, level->member, blamer->options);
        if (!member)
            return true;
        struct node *node = trail_push(old, archive, member);
        if (old->len == new->len)
            return true;
        archive = node_enter(node, &blamer->options->lines.limits);
    }
    struct node *last = trail_end(old);
    const char *why = node_refusal(last);
    return !why || FAIL(error, "cannot open %s: %s", buf_cstr(&last->path), why);
}

/* The bytes are copied, as they may be those of a wheel that is closed before they are. */
static bool read_text(struct node *node, const struct limits *limits, struct buf *text,
                      struct error *error)
{
    node_read(node, limits);
    buf_add(text, node->content.bytes);
    return node->content.state == CONTENT_WHOLE ||
           FAIL(error, "cannot read %s: %s", buf_cstr(&node->path), node->content.problem);
}

/* Keeps open the lines that the old text has too, under their numbers there. */
static void pass_on(struct blamer *blamer, struct hunks hunks)
{
    __typeof__(blamer->open) old = {0};
    size_t next = 0;
    for (const struct hunk *hunk = hunks.items; hunk < hunks.items + hunks.len; hunk++) {
        for (; next + 1 < hunk_walk(hunk).number[NEW]; next++)
            VEC_PUSH(&old, blamer->open.items[next]);
        for (size_t i = 0; i < hunk->old_count; i++)
            VEC_PUSH(&old, SETTLED);
        for (size_t i = 0; i < hunk->new_count; i++)
            blamer->open_count -= blamer->open.items[next++] != SETTLED;
    }
    for (; next < blamer->open.len; next++)
        VEC_PUSH(&old, blamer->open.items[next]);
    VEC_RELEASE(&blamer->open);
    blamer->open = old;
}

/* Git's blame first cuts whole blocks from a common end, which can shift a hunk above them. */
static void cut_common_end(struct str *a, struct str *b)
{
    enum {
        BLOCK = 1024
    };
    size_t cut = 0;
    while (cut + BLOCK <= min_size(a->len, b->len) &&
           !memcmp(a->ptr + a->len - cut - BLOCK, b->ptr + b->len - cut - BLOCK, BLOCK))
        cut += BLOCK;
    struct str partial_line, lines;
    str_cut(str_skip(*a, a->len - cut), '\n', &partial_line, &lines);
    a->len -= lines.len;
    b->len -= lines.len;
}

static bool compare_with_older(struct blamer *blamer, struct error *error)
{
    struct node *node = trail_end(&blamer->older->trail);
    if (member_stored_alike(node->member, trail_end(&blamer->current->trail)->member))
        return true;
    struct lines_options options = blamer->options->lines;
    options.context = 0;
    struct buf text = {0};
    bool compared = read_text(node, &options.limits, &text, error);
    if (compared) {
        struct str old = buf_str(&text), new = buf_str(&blamer->text);
        cut_common_end(&old, &new);
        struct arena arena = {0};
        struct lines_result result;
        const char *refusal = lines_compare(old, new, &options, &arena, &result);
        compared = !refusal || FAIL(error, "cannot compare %s: %s", buf_cstr(&node->path), refusal);
        pass_on(blamer, result.hunks);
        arena_release(&arena);
    }
    buf_release(&blamer->text);
    blamer->text = text;
    return compared;
}

/* From the file name, or else from .dist-info: "demo-1.0". */
static struct str release_name(const struct open_wheel *wheel, struct str path)
{
    struct wheel_name name;
    struct str folder = wheel->wheel.dist_info;
    str_eat_end(&folder, STR(".dist-info"));
    if (!wheel_name_parse(path, &name))
        return folder;
    return (struct str){name.project.ptr, name.project.len + 1 + name.version.len};
}

/* Lays the open lines to the current release, until an older one takes them over. */
static void charge(struct blamer *blamer, const struct lineage *lineage)
{
    struct arena *arena = &blamer->blame->arena;
    const struct commit *commit = &lineage->commit;
    struct origin *origin = arena_array(arena, 1, sizeof *origin);
    struct str project, version;
    str_cut(release_name(&blamer->current->wheel, lineage->wheel.path), '-', &project, &version);
    origin->version = arena_str(arena, version);
    origin->wheel = arena_str(arena, lineage->wheel.path);
    origin->member = arena_str(arena, buf_str(&trail_end(&blamer->current->trail)->path));
    if (commit->id.len) {
        origin->commit = arena_str(arena, commit->id);
        origin->short_commit = arena_str(arena, commit->short_id);
        origin->date = arena_str(arena, str_head(commit->date, strlen("2000-01-01")));
    }
    for (size_t i = 0; i < blamer->open.len; i++)
        if (blamer->open.items[i] != SETTLED)
            blamer->blame->lines.items[blamer->open.items[i]].origin = origin;
}

/* Makes the predecessor the current release. No line stays open if it lacks the member. */
static bool go_back(struct blamer *blamer, const struct git_file *predecessor, struct error *error)
{
    struct release *older = blamer->older;
    loaded_wheel_from_git(&older->wheel.loaded, predecessor);
    if (!open_wheel_read(&older->wheel, &blamer->options->lines.limits, error) ||
        !follow_trail(blamer, error))
        return false;
    if (older->trail.len < blamer->current->trail.len)
        blamer->open_count = 0;
    else if (!compare_with_older(blamer, error))
        return false;
    release_close(blamer->current);
    blamer->older = blamer->current;
    blamer->current = older;
    return true;
}

static bool trace(struct blamer *blamer, struct lineage *lineage)
{
    struct error error;
    for (charge(blamer, lineage); lineage->predecessor.mode; charge(blamer, lineage)) {
        if (!go_back(blamer, &lineage->predecessor, &error))
            return !complain("blame stops before %s: %s", lineage->predecessor.path.ptr,
                             error.text);
        if (!blamer->open_count)
            return true;
        if (!lineage_step(lineage))
            return !complain("cannot find the commit that brought %s", lineage->wheel.path.ptr);
    }
    const struct commit *last = &lineage->commit;
    if (last->id.len && !last->parents.len && commit_is_cut_off(last->id.ptr))
        complain("this shallow clone ends at %s, so its lines may be older; " DEEPEN_HINT,
                 last->short_id.ptr);
    return true;
}

static bool take_lines(struct blamer *blamer, struct error *error)
{
    struct node *node = trail_end(&blamer->current->trail);
    if (!read_text(node, &blamer->options->lines.limits, &blamer->text, error))
        return false;
    if (node->content.kind.binary && !language_is_source(node->member->place.language))
        return FAIL(error, "cannot blame %s: it is binary", buf_cstr(&node->path));
    struct blame *blame = blamer->blame;
    for (struct str rest = arena_str(&blame->arena, buf_str(&blamer->text)), line;
         str_next(&rest, '\n', &line); blamer->open_count++) {
        VEC_PUSH(&blamer->open, blame->lines.len);
        VEC_PUSH(&blame->lines, (struct blamed_line){line});
    }
    return true;
}

static bool blame_found(struct blamer *blamer, const char *name)
{
    const struct open_wheel *wheel = &blamer->current->wheel;
    struct wheel_name parsed;
    struct str file_name = wheel_name_parse(str_from(name), &parsed)
                               ? wheel_file_name(str_from(name))
                               : arena_printf(&blamer->blame->arena, "%.*s-py3-none-any.whl",
                                              STR_ARG(release_name(wheel, STR_NONE)));
    struct lineage lineage;
    struct error error;
    bool traced = lineage_start(&lineage, name, file_name, &error) && take_lines(blamer, &error)
                      ? trace(blamer, &lineage)
                      : !complain("%s", error.text);
    return lineage_finish(&lineage, &error) ? traced : !complain("%s", error.text);
}

bool blame_member(struct blame *blame, const char *name, const char *member,
                  const struct compare_options *options)
{
    *blame = (struct blame){0};
    struct blamer blamer = {.blame = blame, .options = options};
    struct release *first = blamer.current = &blamer.releases[0];
    blamer.older = &blamer.releases[1];
    const struct limits *limits = &options->lines.limits;
    bool blamed = open_wheel_named(&first->wheel, name, limits) &&
                  trail_find(&first->trail, &first->wheel, member, limits) &&
                  blame_found(&blamer, name);
    release_close(blamer.current);
    release_close(blamer.older);
    buf_release(&blamer.text);
    VEC_RELEASE(&blamer.open);
    return blamed;
}

void blame_release(struct blame *blame)
{
    VEC_RELEASE(&blame->lines);
    arena_release(&blame->arena);
}
