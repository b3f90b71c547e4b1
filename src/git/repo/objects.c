#include "git/repo/objects.h"

#include <errno.h>
#include <unistd.h>

#include "git/repo/session.h"

enum {
    MOST_PLANNED = 64,
    MOST_HELD_BYTES = 48 << 20,
    MOST_SPARE_BYTES = 8 << 20,
};

struct planned {
    char *id;
    struct file_bytes content; /* NULL `ptr` until it has been read */
    bool now, next;
    unsigned uses; /* a history has two for most: where the wheel came, and where it went */
};

static struct {
    struct git_session session;
    pid_t owner;
    VEC(struct planned) plan;
} reader;

static void end_session(void)
{
    if (reader.owner == getpid())
        git_session_finish(&reader.session);
    reader.session = (struct git_session){0};
}

/* Reads `size` bytes and the newline after them, past the session's buffer. */
static bool take_content(struct git_session *session, size_t size, struct file_bytes *content)
{
    struct buf bytes = {malloc(size + 1), min_size(session->unread.len, size + 1), size + 1};
    if (!bytes.ptr)
        return false;
    memcpy(bytes.ptr, session->unread.ptr, bytes.len);
    session->unread = str_skip(session->unread, bytes.len);
    while (bytes.len < bytes.cap) {
        ssize_t got = read(session->git.output_fd, bytes.ptr + bytes.len, bytes.cap - bytes.len);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            buf_release(&bytes);
            return false;
        }
        bytes.len += got > 0 ? (size_t)got : 0;
    }
    bytes.len = size;
    file_adopt(content, &bytes);
    return true;
}

static bool read_in_session(struct file_bytes *content, struct str id)
{
    struct git_session *session = &reader.session;
    if (!session->started || reader.owner != getpid()) {
        if (!reader.owner)
            atexit(git_blobs_close);
        reader.owner = getpid();
        /* Left alone, git would keep every page of a pack that it has read. */
        git_session_start(session,
                          GIT_ARGS("-c", "core.packedGitLimit=4m", "-c",
                                   "core.packedGitWindowSize=1m", "-c",
                                   "core.deltaBaseCacheLimit=8m", "cat-file",
                                   "--batch=%(objecttype) %(objectsize)"),
                          STREAM_NULL);
    }
    git_session_send(session, id);
    git_session_send(session, STR("\n"));
    struct str header;
    uint64_t size;
    if (git_session_take(session, '\n', &header) && str_eat(&header, STR("blob ")) &&
        str_to_u64(header, &size) && size < SIZE_MAX && take_content(session, size, content))
        return true;
    end_session();
    return false;
}

/* This takes any name, and gives git's reason for a failure. */
static bool read_alone(struct file_bytes *content, const char *name, struct error *error)
{
    struct buf output = {0};
    bool found = git_run(GIT_ARGS("cat-file", "blob", name), &output, error) == 0;
    if (found)
        file_adopt(content, &output);
    else if (git_ask(GIT_ARGS("cat-file", "-t", name), &output, NULL) &&
             !str_is(buf_str(&output), "blob"))
        error_set(error, "it is a %s, not a file", buf_cstr(&output));
    buf_release(&output);
    return found;
}

static struct planned *find_planned(struct str id)
{
    for (size_t i = 0; i < reader.plan.len; i++)
        if (str_is(id, reader.plan.items[i].id))
            return &reader.plan.items[i];
    return NULL;
}

bool git_blob_read(struct file_bytes *content, struct str id, struct error *error)
{
    *content = (struct file_bytes){0};
    struct planned *planned = find_planned(id);
    if (planned && planned->content.bytes.ptr) {
        *content = planned->content;
        planned->content = (struct file_bytes){0};
        return true;
    }
    if (str_starts(id, STR("-")))
        return FAIL(error, "a revision cannot start with a dash");
    return (!git_id_is_revision(id) && read_in_session(content, id)) ||
           read_alone(content, id.ptr, error);
}

static size_t held_bytes(void)
{
    size_t held = 0;
    for (size_t i = 0; i < reader.plan.len; i++)
        held += reader.plan.items[i].content.bytes.len;
    return held;
}

void git_blob_release(struct file_bytes *content, struct str id)
{
    struct planned *planned = find_planned(id);
    bool may_come_again = planned && (++planned->uses == 1 || planned->next);
    if (may_come_again && !planned->content.bytes.ptr && held_bytes() < MOST_HELD_BYTES)
        planned->content = *content;
    else
        file_release(content);
    *content = (struct file_bytes){0};
}

/* The old side of change `index / 2`, or the new one; NULL unless git has a blob of it. */
static const struct git_file *stored_side(const struct wheel_changes *changes, size_t index)
{
    const struct wheel_change *change = &changes->list.items[index / 2];
    const struct git_file *file = index % 2 ? &change->new : &change->old;
    bool is_blob = file->mode && file->mode != GIT_MODE_GITLINK;
    return is_blob && !git_id_is_zero(file->id) && !git_id_is_revision(file->id) ? file : NULL;
}

static void forget(struct planned *planned)
{
    free(planned->id);
    planned->id = NULL;
    file_release(&planned->content);
}

/* But for the latest few that have been used once. */
static void forget_unplanned(void)
{
    size_t spares = 0, spare_bytes = 0, kept = 0;
    for (size_t i = reader.plan.len; i--;) {
        struct planned *planned = &reader.plan.items[i];
        if (planned->now || planned->next)
            continue;
        size_t bytes = planned->uses == 1 ? planned->content.bytes.len : 0;
        if (bytes && spares < MOST_PLANNED && spare_bytes + bytes <= MOST_SPARE_BYTES) {
            spares++;
            spare_bytes += bytes;
        } else {
            forget(planned);
        }
    }
    for (size_t i = 0; i < reader.plan.len; i++)
        if (reader.plan.items[i].id)
            reader.plan.items[kept++] = reader.plan.items[i];
    reader.plan.len = kept;
}

void git_blobs_plan(const struct wheel_changes *now, const struct wheel_changes *next)
{
    for (size_t i = 0; i < reader.plan.len; i++)
        reader.plan.items[i].now = reader.plan.items[i].next = false;
    for (size_t i = 0; i < min_size(2 * next->list.len, MOST_PLANNED); i++) {
        const struct git_file *file = stored_side(next, i);
        if (file && !find_planned(file->id))
            VEC_PUSH(&reader.plan, (struct planned){str_dup(file->id)});
        if (file)
            find_planned(file->id)->next = true;
    }
    for (size_t i = 0; i < 2 * now->list.len; i++) {
        const struct git_file *file = stored_side(now, i);
        struct planned *planned = file ? find_planned(file->id) : NULL;
        if (planned)
            planned->now = true;
    }
    forget_unplanned();
}

void git_blobs_read_ahead(size_t in_use)
{
    for (size_t i = 0; i < reader.plan.len && in_use + held_bytes() < MOST_HELD_BYTES; i++) {
        struct planned *planned = &reader.plan.items[i];
        if (planned->next && !planned->now && !planned->content.bytes.ptr)
            read_in_session(&planned->content, str_from(planned->id));
    }
}

bool repository_is_partial(const struct git_config *config)
{
    for (size_t i = 0; i < config->entries.len; i++) {
        struct str key = str_from(config->entries.items[i].key);
        if (str_is(key, "extensions.partialclone") || str_ends(key, STR(".promisor")))
            return true;
    }
    return false;
}

/* No command only fetches by the clone's own rules. pack-objects does so first; its pack is
 * dropped. */
void git_blobs_fetch(const struct git_config *config, const struct wheel_changes *changes)
{
    if (!repository_is_partial(config))
        return;
    struct buf ids = {0};
    for (size_t i = 0; i < 2 * changes->list.len; i++) {
        const struct git_file *file = stored_side(changes, i);
        if (file)
            buf_printf(&ids, "%s\n", file->id.ptr);
    }
    if (ids.len)
        git_run_with_input(
            GIT_ARGS("pack-objects", "--stdout", "--quiet", "--window=0", "--compression=0"),
            buf_str(&ids), NULL, NULL);
    buf_release(&ids);
}

void git_blobs_close(void)
{
    for (size_t i = 0; i < reader.plan.len; i++)
        forget(&reader.plan.items[i]);
    VEC_RELEASE(&reader.plan);
    end_session();
}
