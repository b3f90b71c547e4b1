#include "lookup/blame.h"

#include "compare/nested.h"
#include "diff/lines.h"
#include "diff/match.h"
#include "lookup/lineage.h"
#include "lookup/node.h"
#include "parse/wheel_name.h"
#include "run/complain.h"

/* A line of the result that a release is asked about, and its place in that release's text. */
struct open_line {
    size_t index, place;
};

/* The member in one release. */
struct release {
    struct holding holding;
    struct open_wheel wheel;
    struct trail trail;
    struct buf text;
    VEC(struct open_line) open; /* by their places */
};

struct blamer {
    struct blame *blame;
    const struct compare_options *options;
    struct lineage lineage;
    VEC(struct release *) waiting; /* for the walk to reach their commits: one for each branch */
    bool is_broken, is_cut_off;
};

static void release_free(struct release *release)
{
    trail_release(&release->trail);
    open_wheel_close(&release->wheel);
    buf_release(&release->text);
    VEC_RELEASE(&release->holding.tree);
    VEC_RELEASE(&release->open);
    free(release);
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

/* Leaves the older trail shorter than the new one if the member is new. */
static bool follow_trail(const struct blamer *blamer, const struct trail *new,
                         struct release *older, struct error *error)
{
    struct trail *old = &older->trail;
    for (const struct wheel *archive = &older->wheel.wheel; archive;) {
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

/* Hands over the open lines that no hunk adds, under their places in the old text. */
static void pass_on(struct release *current, struct release *older, struct hunks hunks)
{
    const struct hunk *hunk = hunks.items;
    size_t kept = 0, added = 0, removed = 0;
    for (size_t i = 0; i < current->open.len; i++) {
        struct open_line line = current->open.items[i];
        bool is_added = false;
        for (; hunk < hunks.items + hunks.len; hunk++) {
            size_t start = hunk_walk(hunk).number[NEW] - 1;
            if (line.place < start + hunk->new_count) {
                is_added = line.place >= start;
                break;
            }
            added += hunk->new_count;
            removed += hunk->old_count;
        }
        if (is_added)
            current->open.items[kept++] = line;
        else
            VEC_PUSH(&older->open, (struct open_line){line.index, line.place - added + removed});
    }
    current->open.len = kept;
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

static bool compare_with_older(const struct blamer *blamer, struct release *current,
                               struct release *older, struct error *error)
{
    struct lines_options options = blamer->options->lines;
    options.context = 0;
    struct str old = buf_str(&older->text), new = buf_str(&current->text);
    cut_common_end(&old, &new);
    struct arena arena = {0};
    struct lines_result result;
    const char *refusal = lines_compare(old, new, &options, &arena, &result);
    if (!refusal)
        pass_on(current, older, result.hunks);
    arena_release(&arena);
    return !refusal ||
           FAIL(error, "cannot compare %s: %s", buf_cstr(&trail_end(&older->trail)->path), refusal);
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

/* Lays the open lines to the release, until an older one takes them over. */
static void charge(struct blamer *blamer, struct release *release)
{
    struct arena *arena = &blamer->blame->arena;
    const struct commit *commit = &blamer->lineage.commit;
    struct origin *origin = arena_array(arena, 1, sizeof *origin);
    struct str project, version;
    struct str path = release->holding.wheel.path;
    str_cut(release_name(&release->wheel, path), '-', &project, &version);
    origin->version = arena_str(arena, version);
    origin->wheel = arena_str(arena, path);
    origin->member = arena_str(arena, buf_str(&trail_end(&release->trail)->path));
    if (commit->id.len) {
        origin->commit = arena_str(arena, commit->id);
        origin->short_commit = arena_str(arena, commit->short_id);
        origin->date = arena_str(arena, str_head(commit->date, strlen("2000-01-01")));
    }
    for (size_t i = 0; i < release->open.len; i++)
        blamer->blame->lines.items[release->open.items[i].index].origin = origin;
}

static void stop_before(struct blamer *blamer, const struct release *older,
                        const struct error *error)
{
    complain("blame stops before %s: %s", older->holding.wheel.path.ptr, error->text);
    blamer->is_broken = true;
}

/* The member in one of the lineage's sources. NULL if it is not there or cannot be read. */
static struct release *open_source(struct blamer *blamer, struct release *current, size_t index)
{
    const struct limits *limits = &blamer->options->lines.limits;
    struct release *older = xcalloc(1, sizeof *older);
    struct error error;
    older->holding = lineage_take_source(&blamer->lineage, index);
    loaded_wheel_from_git(&older->wheel.loaded, &older->holding.wheel);
    bool is_sound = open_wheel_read(&older->wheel, limits, &error) &&
                    follow_trail(blamer, &current->trail, older, &error);
    if (is_sound && older->trail.len == current->trail.len) {
        struct node *node = trail_end(&older->trail);
        if (member_stored_alike(node->member, trail_end(&current->trail)->member))
            buf_add(&older->text, buf_str(&current->text));
        else
            is_sound = read_text(node, limits, &older->text, &error);
        if (is_sound)
            return older;
    }
    if (!is_sound)
        stop_before(blamer, older, &error);
    release_free(older);
    return NULL;
}

static int by_place(const void *left, const void *right)
{
    return COMPARE(((const struct open_line *)left)->place,
                   ((const struct open_line *)right)->place);
}

static bool is_same_member(struct release *a, struct release *b)
{
    return strcmp(a->holding.commit, b->holding.commit) == 0 &&
           str_eq(a->holding.wheel.path, b->holding.wheel.path) &&
           str_eq(buf_str(&trail_end(&a->trail)->path), buf_str(&trail_end(&b->trail)->path));
}

/* Takes the release over. Branches join where they meet, so that no commit is compared twice. */
static void add_waiting(struct blamer *blamer, struct release *release)
{
    for (size_t i = 0; i < blamer->waiting.len && release->open.len; i++) {
        struct release *other = blamer->waiting.items[i];
        if (!is_same_member(other, release))
            continue;
        while (release->open.len)
            VEC_PUSH(&other->open, release->open.items[--release->open.len]);
        VEC_SORT(&other->open, by_place);
    }
    if (release->open.len)
        VEC_PUSH(&blamer->waiting, release);
    else
        release_free(release);
}

/* As in git, a parent with the same text takes all lines. Else each in turn takes those it has. */
static void pass_to_sources(struct blamer *blamer, struct release *current)
{
    charge(blamer, current);
    VEC(struct release *) olders = {0};
    for (size_t i = 0; i < blamer->lineage.sources.len && current->open.len; i++) {
        struct release *older = open_source(blamer, current, i);
        if (older)
            VEC_PUSH(&olders, older);
        if (older && str_eq(buf_str(&older->text), buf_str(&current->text)))
            pass_on(current, older, (struct hunks){0});
    }
    for (size_t i = 0; i < olders.len; i++) {
        struct error error;
        if (current->open.len && !compare_with_older(blamer, current, olders.items[i], &error))
            stop_before(blamer, olders.items[i], &error);
        add_waiting(blamer, olders.items[i]);
    }
    VEC_RELEASE(&olders);
}

/* Takes over a release whose commit the walk has reached. */
static void visit(struct blamer *blamer, struct release *release)
{
    const struct commit *commit = &blamer->lineage.commit;
    if (!lineage_brings(&blamer->lineage, &release->holding)) {
        VEC_RELEASE(&release->holding.tree);
        release->holding = lineage_take_source(&blamer->lineage, 0);
        add_waiting(blamer, release);
        return;
    }
    pass_to_sources(blamer, release);
    release_free(release);
    if (!commit->parents.len && !blamer->is_cut_off && commit_is_cut_off(commit->id.ptr)) {
        complain("this shallow clone ends at %s, so its lines may be older; " DEEPEN_HINT,
                 commit->short_id.ptr);
        blamer->is_cut_off = true;
    }
}

/* One of those that wait for the current commit, or NULL. */
static struct release *take_due(struct blamer *blamer)
{
    for (size_t i = 0; i < blamer->waiting.len; i++) {
        struct release *release = blamer->waiting.items[i];
        if (!release->holding.commit ||
            str_is(blamer->lineage.commit.id, release->holding.commit)) {
            blamer->waiting.items[i] = blamer->waiting.items[--blamer->waiting.len];
            return release;
        }
    }
    return NULL;
}

static bool trace(struct blamer *blamer)
{
    while (blamer->waiting.len && lineage_step(&blamer->lineage))
        for (struct release *due; (due = take_due(blamer));)
            visit(blamer, due);
    for (size_t i = 0; i < blamer->waiting.len; i++) {
        complain("cannot find the commit that brought %s",
                 blamer->waiting.items[i]->holding.wheel.path.ptr);
        release_free(blamer->waiting.items[i]);
        blamer->is_broken = true;
    }
    VEC_RELEASE(&blamer->waiting);
    return !blamer->is_broken;
}

static bool take_lines(struct blamer *blamer, struct release *first, struct error *error)
{
    struct node *node = trail_end(&first->trail);
    if (!read_text(node, &blamer->options->lines.limits, &first->text, error))
        return false;
    if (node->content.kind.binary && !language_is_source(node->member->place.language))
        return FAIL(error, "cannot blame %s: it is binary", buf_cstr(&node->path));
    struct blame *blame = blamer->blame;
    for (struct str rest = arena_str(&blame->arena, buf_str(&first->text)), line;
         str_next(&rest, '\n', &line);) {
        VEC_PUSH(&first->open, (struct open_line){blame->lines.len, blame->lines.len});
        VEC_PUSH(&blame->lines, (struct blamed_line){line});
    }
    return true;
}

/* Leaves waiting the lines that a commit may have brought. */
static bool start(struct blamer *blamer, struct release *first, const char *name)
{
    struct wheel_name parsed;
    struct str file_name = wheel_name_parse(str_from(name), &parsed)
                               ? wheel_file_name(str_from(name))
                               : arena_printf(&blamer->blame->arena, "%.*s-py3-none-any.whl",
                                              STR_ARG(release_name(&first->wheel, STR_NONE)));
    struct error error;
    if (!lineage_start(&blamer->lineage, name, file_name, &first->holding.wheel, &error) ||
        !take_lines(blamer, first, &error))
        return !complain("%s", error.text);
    pass_to_sources(blamer, first);
    return true;
}

bool blame_member(struct blame *blame, const char *name, const char *member,
                  const struct compare_options *options)
{
    *blame = (struct blame){0};
    struct blamer blamer = {.blame = blame, .options = options};
    struct release *first = xcalloc(1, sizeof *first);
    const struct limits *limits = &options->lines.limits;
    bool started = open_wheel_named(&first->wheel, name, limits) &&
                   trail_find(&first->trail, &first->wheel, member, limits) &&
                   start(&blamer, first, name);
    release_free(first);
    bool traced = started && trace(&blamer);
    struct error error;
    return lineage_finish(&blamer.lineage, &error) ? traced : !complain("%s", error.text);
}

void blame_release(struct blame *blame)
{
    VEC_RELEASE(&blame->lines);
    arena_release(&blame->arena);
}
