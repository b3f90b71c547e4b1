/* Wheels that a lock file does not allow. */
#include "parse/terms.h"
#include "parse/version.h"
#include "review/set/set.h"

/* From worst to best. */
enum verdict {
    NOT_PINNED,
    OTHER_VERSION,
    OTHER_DIGEST,
    MATCHES,
};

/* A target, and those of its Pythons that a wheel fits. Zeroed, it is anywhere. */
struct site {
    const struct target *target;
    pythons versions;
};

#define ANYWHERE ((struct site){0})

/* A marker that the target does not decide may hold. */
static bool applies(const struct lock_pin *pin, struct site site)
{
    return !site.target ||
           target_evaluate(site.target, site.versions, pin->marker, STR_NONE) != TRUTH_NO;
}

static enum verdict verdict_of(const struct set_lock *lock, const struct wheel_summary *wheel,
                               struct site site)
{
    enum verdict best = NOT_PINNED;
    struct str base = str_head(wheel->side.version, str_find_byte(wheel->side.version, '+'));
    struct lock_pins pins = lock_pins_of(&lock->lock, wheel->project);
    for (const struct lock_pin *pin = pins.items; pin && pin < pins.items + pins.len; pin++) {
        if (!applies(pin, site))
            continue;
        bool is_version = version_compare(pin->version, wheel->side.version) == 0;
        /* To pip, "==1" admits "1+cpu". The other locks give a version in full. */
        bool is_base = version_compare(pin->version, base) == 0;
        is_version |= is_base && str_ends(lock->path, STR(".txt"));
        enum verdict own = is_version ? OTHER_DIGEST : OTHER_VERSION;
        if ((is_version || is_base || !pin->version.len) &&
            str_eq_nocase(pin->digest, wheel->digests[pin->kind]))
            return MATCHES;
        best = own > best ? own : best;
    }
    return best;
}

/* As the lock was before the change, or as it is now. */
static bool matched_before(const struct wheel_set *set, const struct set_lock *lock,
                           struct str name)
{
    const struct set_project *project = set->before ? set_project(set->before, name) : NULL;
    if (!project)
        return false;
    const struct set_lock *old = lock;
    for (size_t i = 0; i < set->before->input.lock_count; i++)
        if (str_eq(set->before->input.locks[i].path, lock->path))
            old = &set->before->input.locks[i];
    for (const struct set_wheel *wheel = project->wheels; wheel < project->end; wheel++)
        if (verdict_of(old, wheel->summary, ANYWHERE) == MATCHES ||
            verdict_of(lock, wheel->summary, ANYWHERE) == MATCHES)
            return true;
    return false;
}

static struct str pinned_versions(const struct set_lock *lock, struct str project, struct site site,
                                  struct arena *arena)
{
    struct terms versions = {0};
    struct lock_pins pins = lock_pins_of(&lock->lock, project);
    for (size_t i = 0; i < pins.len; i++)
        if (pins.items[i].version.len && applies(&pins.items[i], site))
            VEC_PUSH(&versions, pins.items[i].version);
    return terms_join_set(&versions, ", ", arena);
}

static void add_mismatch(struct wheel_set *set, const struct set_lock *lock,
                         const struct wheel_summary *wheel, enum verdict verdict, struct site site)
{
    struct str name = str_basename(wheel->side.path), digest = wheel->digests[DIGEST_SHA256];
    struct str pinned = pinned_versions(lock, wheel->project, site, &set->arena);
    struct finding finding = {FINDING_LOCK_MISMATCH, .subject = wheel->project,
                              .old = pinned.len ? pinned : STR_NONE, .new = wheel->side.version,
                              .wheel = wheel->side.path};
    if (verdict == OTHER_VERSION && pinned.len)
        finding.message = arena_printf(&set->arena, "%.*s: %.*s pins version %.*s", STR_ARG(name),
                                       STR_ARG(lock->path), STR_ARG(pinned));
    else
        finding.message = arena_printf(&set->arena, "%.*s: %.*s does not have its SHA-256, %.*s",
                                       STR_ARG(name), STR_ARG(lock->path), STR_ARG(digest));
    struct str key = arena_printf(&set->arena, "%.*s %.*s %.*s", STR_ARG(digest), STR_ARG(name),
                                  STR_ARG(lock->path));
    struct str ending =
        site.target ? STR("; the entry that has it is for other targets") : STR_NONE;
    VEC_PUSH(&set->problems, (struct problem){finding, ending, key, site.target});
}

/* For a wheel that the lock has: pip takes only the entries whose markers hold on the target. */
static void check_targets(struct wheel_set *set, const struct set_lock *lock,
                          const struct set_wheel *wheel)
{
    const struct set_project *project = wheel->project;
    for (size_t i = 0; i < set->targets.len; i++) {
        struct site site = {&set->targets.items[i], wheel->fit[i]};
        if (!site.versions || site.target->is_lost)
            continue;
        enum verdict verdict = verdict_of(lock, wheel->summary, site);
        bool is_at_fault = verdict != NOT_PINNED && verdict != MATCHES;
        /* It may fit by its tags where the lock means another wheel of the project. */
        for (const struct set_wheel *other = project->wheels; is_at_fault && other < project->end;
             other++)
            is_at_fault = !other->fit[i] || verdict_of(lock, other->summary, site) <= verdict;
        if (is_at_fault)
            add_mismatch(set, lock, wheel->summary, verdict, site);
    }
}

static void check_lock(struct wheel_set *set, const struct set_lock *lock)
{
    bool counts = false;
    for (size_t i = 0; i < set->wheel_count; i++) {
        const struct wheel_summary *wheel = set->wheels[i].summary;
        enum verdict verdict = wheel->side.has_digest && path_is_in(wheel->side.path, lock->folder)
                                   ? verdict_of(lock, wheel, ANYWHERE)
                                   : NOT_PINNED;
        if (verdict == NOT_PINNED || (verdict == OTHER_VERSION && !lock->is_given &&
                                      !matched_before(set, lock, wheel->project)))
            continue;
        counts = true;
        if (verdict == MATCHES)
            check_targets(set, lock, &set->wheels[i]);
        else
            add_mismatch(set, lock, wheel, verdict, ANYWHERE);
    }
    if (counts)
        VEC_PUSH(&set->locks, lock->path);
}

void set_check_locks(struct wheel_set *set)
{
    for (size_t i = 0; i < set->input.lock_count; i++)
        check_lock(set, &set->input.locks[i]);
}
