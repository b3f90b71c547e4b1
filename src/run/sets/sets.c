#include "run/sets/sets.h"

#include <unistd.h>

#include "git/repo/objects.h"
#include "git/repo/submodule.h"
#include "review/set/results.h"
#include "run/accept.h"
#include "run/complain.h"

/* Says what could not be read of the locks and manifests, and has the shelf serve the rest. */
static void prepare(struct sets *sets)
{
    const struct tree_survey *new = &sets->surveys[NEW];
    for (size_t i = 0; i < new->troubles.len; i++)
        complain("%s", new->troubles.items[i].ptr);
    sets->run->failed |= new->lacks_named_lock;
    for (size_t i = 0; i < new->locks.len && !new->lacks_named_lock; i++)
        if (new->locks.items[i].is_given && !new->locks.items[i].lock.pins.len)
            complain("warning: %.*s has no hashes, so it pins nothing",
                     STR_ARG(new->locks.items[i].path));

    sets->shelf.limits = run_settings(sets->run, NULL, STR_NONE).compare.lines.limits;
    for (const struct tree_survey *survey = sets->surveys; survey <= new; survey++)
        for (size_t i = 0; i < survey->locks.len; i++)
            for (size_t j = 0; j < survey->locks.items[i].lock.pins.len; j++)
                sets->shelf.digests |=
                    1U << DIGEST_SHA256 | 1U << survey->locks.items[i].lock.pins.items[j].kind;
}

/* Equal for two states of a set that have the same wheels. */
static uint64_t print_of_wheels(const struct found_set *found)
{
    uint64_t print = 0;
    for (size_t i = 0; i < found->wheels.len; i++)
        print +=
            hash_bytes(found->wheels.items[i]->path) * (hash_bytes(found->wheels.items[i]->id) | 1);
    return print;
}

/* In one request, for a partial clone: the locks, and the sets whose wheels change. */
static void fetch_blobs(const struct sets *sets)
{
    struct wheel_changes all = {0};
    for (enum side side = OLD; side <= NEW; side++) {
        const struct tree_survey *survey = &sets->surveys[side];
        for (size_t i = 0; i < survey->snapshot.files.others.len; i++)
            VEC_PUSH(&all.list,
                     (struct wheel_change){.new = survey->snapshot.files.others.items[i]});
        for (size_t i = 0; i < survey->sets.len; i++) {
            const struct found_set *found = &survey->sets.items[i];
            struct found_set other =
                survey_set(&sets->surveys[side == OLD ? NEW : OLD], found->folder);
            bool changes = print_of_wheels(found) != print_of_wheels(&other);
            for (size_t j = 0; j < found->wheels.len && changes; j++)
                VEC_PUSH(&all.list, (struct wheel_change){.new = *found->wheels.items[j]});
        }
    }
    git_blobs_fetch(&sets->run->config, &all);
    wheel_changes_release(&all);
}

static void judge(struct sets *sets, enum side side, const struct found_set *found,
                  struct wheel_set *set, const struct wheel_set *before)
{
    const struct tree_survey *survey = &sets->surveys[side];
    struct set_input input = {
        arena_array(&sets->shelf.arena, found->wheels.len, sizeof(struct wheel_summary *)),
        survey->locks.items,
        found->missing.items,
        .lock_count = survey->locks.len,
        .missing_count = found->missing.len,
        .settle_doubts = shelf_settle_doubts,
        .context = &sets->shelf,
    };
    for (size_t i = 0; i < found->wheels.len; i++) {
        const struct git_file *file = found->wheels.items[i];
        progress_show(&sets->run->progress, file->path, 0, i, found->wheels.len);
        input.wheels[input.wheel_count] = shelf_get(&sets->shelf, file);
        input.wheel_count += input.wheels[input.wheel_count] != NULL;
    }
    progress_erase(&sets->run->progress);
    if (!set_judge(set, &input, before) && side == NEW) {
        complain("the wheels in %.*s/ are not judged as a set: they have more than %d targets, or "
                 "%d requirements over all targets and extras",
                 STR_ARG(found->folder.len ? found->folder : STR(".")), MOST_TARGETS, MOST_STEPS);
        sets->run->failed = true;
    }
}

/* Messages name the folder only where there are several sets. */
static void add_findings(struct sets *sets, const struct wheel_set *set, struct str folder)
{
    set_add_findings(set,
                     sets->surveys[NEW].sets.len < 2 ? STR_NONE
                     : folder.len                    ? folder
                                                     : STR("."),
                     &sets->houses);
}

static void conclude(struct sets *sets)
{
    struct wheel_report all = {0};
    for (size_t i = 0; i < sets->houses.findings.len; i++)
        VEC_PUSH(&all.findings, sets->houses.findings.items[i]);
    wheel_report_sort_findings(&all);
    for (size_t i = 0; i < all.findings.len; i++) {
        struct finding *finding = &sets->houses.findings.items[i];
        *finding = all.findings.items[i];
        run_accept(sets->run, finding, finding->wheel);
        run_gate(sets->run, finding);
    }
    wheel_report_release(&all);
}

/* What pip would pass over or fail on is no sound part of a set. */
static void complain_of_wheels(struct sets *sets, const struct found_set *found)
{
    for (size_t i = 0; i < found->wheels.len; i++) {
        const struct wheel_summary *wheel = shelf_get(&sets->shelf, found->wheels.items[i]);
        if (wheel && !wheel->side.problem.len)
            continue;
        complain("cannot read %.*s: %.*s", STR_ARG(found->wheels.items[i]->path),
                 STR_ARG(wheel ? wheel->side.problem
                               : STR("its name is not PROJECT-VERSION-PYTHON-ABI-PLATFORM.whl")));
        sets->run->failed = true;
    }
}

/* NOLINTBEGIN(misc-no-recursion): as deep as submodules are checked out inside each other */

static void name_submodules(struct sets *sets, const struct snapshot *outer, struct str prefix);

static const char ABSENT[] =
    "it is not checked out; 'git submodule update --init --recursive' does that";

/* Runs inside the submodule at `path`. Why it cannot be passed over in silence; or NULL. */
static const char *look_inside(struct sets *sets, struct str path, const char *commit)
{
    struct snapshot inner = {commit ? SNAPSHOT_REVISION : SNAPSHOT_WORK_TREE, commit};
    struct error never; /* only a folder can fail to be listed */
    if (commit && git_run(GIT_ARGS("cat-file", "-e", commit), NULL, NULL) != 0)
        return "it lacks a commit; run 'git fetch' in it, with --unshallow if it is shallow";
    snapshot_list(&inner, &never);
    name_submodules(sets, &inner, arena_printf(&sets->houses.arena, "%s/", path.ptr));
    bool has_wheels = inner.files.list.len;
    wheel_files_release(&inner.files);
    return has_wheels ? "it has wheels; run 'git whl check' in it, or name its folder" : NULL;
}

/* Their wheels are in no set, so each that has some, or may have, is named. */
static void name_submodules(struct sets *sets, const struct snapshot *outer, struct str prefix)
{
    struct arena *arena = &sets->houses.arena;
    for (size_t i = 0; i < outer->files.submodules.len; i++) {
        const struct git_file *link = &outer->files.submodules.items[i];
        struct str path = arena_printf(arena, "%.*s%s", STR_ARG(prefix), link->path.ptr);
        const char *reason = ABSENT;
        struct submodule_visit visit;
        if (outer->kind == SNAPSHOT_FOLDER) {
            /* A folder's listing has gone into those that are there. */
            if (access(arena_printf(arena, "%s/.git", path.ptr).ptr, F_OK) == 0)
                continue;
        } else if (submodule_enter(&visit, link->path)) {
            reason =
                look_inside(sets, path, outer->kind == SNAPSHOT_WORK_TREE ? NULL : link->id.ptr);
            submodule_leave(&visit);
        }
        if (!reason)
            continue;
        struct str message =
            arena_printf(arena, "the submodule %s is not checked: %s", path.ptr, reason);
        /* CI often leaves out submodules that have nothing to do with the wheels that it has. */
        if (reason == ABSENT && sets->surveys[NEW].snapshot.files.list.len)
            complain("%s", message.ptr);
        else
            VEC_PUSH(&sets->houses.findings, (struct finding){FINDING_NOT_COMPARED, .subject = path,
                                                              .message = message, .wheel = path});
    }
}

/* NOLINTEND(misc-no-recursion) */

bool sets_check(struct sets *sets, struct snapshot snapshot)
{
    struct tree_survey *survey = &sets->surveys[NEW];
    struct error error;
    survey->snapshot = snapshot;
    if (!survey_list(survey, &error)) {
        complain("%s", error.text);
        return false;
    }
    fetch_blobs(sets);
    survey_read(survey, sets->named, NULL);
    sets->shelf.digests = 1U << DIGEST_SHA256;
    prepare(sets);
    sets->run->failed |= survey->troubles.len > 0;
    for (size_t i = 0; i < survey->sets.len; i++) {
        const struct found_set *found = &survey->sets.items[i];
        struct wheel_set set;
        judge(sets, NEW, found, &set, NULL);
        complain_of_wheels(sets, found);
        add_findings(sets, &set, found->folder);
        set_add_house(&set, found->folder.len ? found->folder : STR("."), &sets->houses);
        set_release(&set);
    }
    name_submodules(sets, &survey->snapshot, STR_NONE);
    conclude(sets);
    for (size_t i = 0; i < sets->houses.findings.len; i++)
        sets->run->gate_closed |= !sets->houses.findings.items[i].accepted;
    return true;
}

/* A file of the work tree that has not changed is the old side's blob, and is read once. */
static void adopt_ids(struct wheel_files *new, const struct wheel_files *old,
                      const struct wheel_changes *changes)
{
    struct map kept = {0};
    for (size_t i = 0; i < old->list.len; i++)
        map_put(&kept, old->list.items[i].path, i + 1);
    for (size_t i = 0; i < changes->list.len; i++)
        *map_put(&kept, wheel_change_path(&changes->list.items[i]), 0) = 0;
    for (size_t i = 0; i < new->list.len; i++) {
        const size_t *number = map_get(&kept, new->list.items[i].path);
        if (number && *number)
            new->list.items[i].id = old->list.items[*number - 1].id;
    }
    map_release(&kept);
}

void sets_start_review(struct sets *sets, const struct revision_range *range,
                       const struct wheel_changes *changes)
{
    struct tree_survey *old = &sets->surveys[OLD], *new = &sets->surveys[NEW];
    struct error never; /* only a folder can fail to be listed */
    old->snapshot =
        (struct snapshot){range->old ? SNAPSHOT_REVISION : SNAPSHOT_NOTHING, range->old};
    new->snapshot = (struct snapshot){range->is_work_tree ? SNAPSHOT_WORK_TREE
                                      : range->new        ? SNAPSHOT_REVISION
                                                          : SNAPSHOT_INDEX,
                                      range->new};
    survey_list(old, &never);
    survey_list(new, &never);
    if (range->is_work_tree)
        adopt_ids(&new->snapshot.files, &old->snapshot.files, changes);
    fetch_blobs(sets);
    survey_read(new, sets->named, NULL);
    survey_read(old, sets->named, new);
    prepare(sets);
}

/* Equal for two states of a set in which nothing differs that the checks look at. */
static uint64_t print_of(const struct tree_survey *survey, const struct found_set *found)
{
    uint64_t print = print_of_wheels(found);
    for (size_t i = 0; i < found->missing.len; i++)
        print += hash_bytes(found->missing.items[i].path);
    for (size_t i = 0; i < survey->locks.len; i++) {
        const struct set_lock *lock = &survey->locks.items[i];
        bool bears = false;
        for (size_t j = 0; j < found->wheels.len && lock->lock.pins.len && !bears; j++)
            bears = path_is_in(found->wheels.items[j]->path, lock->folder);
        print += bears ? lock->print * (hash_bytes(lock->path) | 1) : 0;
    }
    return print;
}

static bool is_in_set(const struct wheel_side *side, struct str folder)
{
    return side->present && str_eq(set_folder_of(side->path), folder);
}

/* The review itself tells of a changed wheel that cannot be read. */
static void warn_of_unread(const struct wheel_set *set, const struct reports *reports)
{
    for (size_t i = 0; i < set->wheel_count; i++) {
        const struct wheel_side *side = &set->wheels[i].summary->side;
        bool is_told = !side->problem.len;
        for (size_t j = 0; j < reports->wheels.len && !is_told; j++)
            is_told = str_eq(reports->wheels.items[j].new.path, side->path);
        if (!is_told) {
            complain("warning: the set is judged without the contents of %s: %s; 'git whl check' "
                     "names all such wheels",
                     side->path.ptr, side->problem.ptr);
            return;
        }
    }
}

/* The set as it was: in the same folder, or else where its wheels came from. */
static struct found_set former_set(const struct sets *sets, struct str folder,
                                   const struct reports *reports)
{
    struct found_set old = survey_set(&sets->surveys[OLD], folder);
    for (size_t i = 0; i < reports->wheels.len && !old.wheels.len; i++) {
        const struct wheel_report *wheel = &reports->wheels.items[i];
        if (!wheel->old.present || !is_in_set(&wheel->new, folder))
            continue;
        struct str former = set_folder_of(wheel->old.path);
        if (!survey_set(&sets->surveys[NEW], former).wheels.len)
            old = survey_set(&sets->surveys[OLD], former);
    }
    return old;
}

static void review_set(struct sets *sets, const struct found_set *new, struct reports *reports,
                       bool is_narrowed)
{
    struct found_set old = former_set(sets, new->folder, reports);
    bool is_wanted = !is_narrowed;
    for (size_t i = 0; i < reports->wheels.len && !is_wanted; i++)
        is_wanted = is_in_set(&reports->wheels.items[i].old, new->folder) ||
                    is_in_set(&reports->wheels.items[i].new, new->folder);
    if (!is_wanted || print_of(&sets->surveys[OLD], &old) == print_of(&sets->surveys[NEW], new))
        return;
    struct wheel_set before, after;
    judge(sets, OLD, &old, &before, &before);
    judge(sets, NEW, new, &after, &before);
    add_findings(sets, &after, new->folder);
    warn_of_unread(&after, reports);
    for (size_t i = 0; i < reports->wheels.len; i++)
        if (is_in_set(&reports->wheels.items[i].new, new->folder))
            set_explain_wheel(&after, &reports->wheels.items[i]);
    set_release(&after);
    set_release(&before);
}

void sets_finish_review(struct sets *sets, struct reports *reports, bool is_narrowed)
{
    for (size_t i = 0; i < sets->surveys[NEW].sets.len; i++)
        review_set(sets, &sets->surveys[NEW].sets.items[i], reports, is_narrowed);
    conclude(sets);
    /* A patch and numstat have no place for them. */
    enum format format = run_format(sets->run);
    for (size_t i = 0; i < sets->houses.findings.len; i++) {
        const struct finding *finding = &sets->houses.findings.items[i];
        const struct finding_kind *kind = finding_kind(finding->id);
        if ((format == FORMAT_PATCH || format == FORMAT_NUMSTAT) && kind->level == LEVEL_WARNING)
            complain("warning: %s: %.*s", kind->title, STR_ARG(finding->message));
    }
    reports->findings = sets->houses.findings.items;
    reports->finding_count = sets->houses.findings.len;
}

void sets_release(struct sets *sets)
{
    survey_release(&sets->surveys[OLD]);
    survey_release(&sets->surveys[NEW]);
    shelf_release(&sets->shelf);
    wheelhouses_release(&sets->houses);
}
