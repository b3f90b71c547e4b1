#include <unistd.h>

#include "archive/wheel.h"
#include "git/repo/attributes.h"
#include "git/repo/lfs.h"
#include "git/repo/tree.h"
#include "run/load.h"
#include "run/options.h"
#include "setup/attribute_line.h"
#include "setup/examine.h"

#define FIX_BY_INSTALL                                                                         \
    "git whl install, whose line in info/attributes outranks every other attributes file; in " \
    "that "                                                                                    \
    "file, keep '" ATTRIBUTE_LINE "' last"

/* What the attributes of one wheel may come to, other than what we need. */
enum fault {
    FAULT_NO_DIFF,
    FAULT_BINARY,
    FAULT_DIFF_UNSET,
    FAULT_DIFF_LFS,
    FAULT_DIFF_OTHER,
    FAULT_TEXT,
    FAULT_EOL,
    FAULT_CONVERTED,
    FAULT_SETTING,
    FAULT_COUNT
};

static const struct {
    const char *what, *fix;
} faults[FAULT_COUNT] = {
    [FAULT_NO_DIFF] = {"the attribute diff=whl is not set", "git whl install"},
    [FAULT_BINARY] = {"diff=whl is lost to the attribute 'binary'", FIX_BY_INSTALL},
    [FAULT_DIFF_UNSET] = {"diff=whl is lost to '-diff'", FIX_BY_INSTALL},
    [FAULT_DIFF_LFS] = {"diff=whl is lost to 'diff=lfs'", FIX_BY_INSTALL},
    [FAULT_DIFF_OTHER] = {"diff=whl is lost to another 'diff' attribute", FIX_BY_INSTALL},
    [FAULT_TEXT] = {"a 'text' rule would corrupt the bytes on git add", FIX_BY_INSTALL},
    [FAULT_EOL] = {"an 'eol' rule would corrupt the bytes on git add", FIX_BY_INSTALL},
    [FAULT_CONVERTED] = {"'ident' or 'working-tree-encoding' would corrupt the bytes",
                         "add '*.whl -ident !working-tree-encoding' below that rule"},
    [FAULT_SETTING] = {"a whl-* attribute has a bad value",
                       "correct it; 'git check-attr --all PATH' shows it, 'git help whl' explains"},
};

struct sighting {
    size_t count;
    struct str first;
};

static bool is(const char *value, const char *word)
{
    return value && strcmp(value, word) == 0;
}

static enum fault diff_fault(const struct git_attributes *attributes, struct str path)
{
    const char *diff = git_attributes_get(attributes, path, "diff");
    if (!diff)
        return FAULT_NO_DIFF;
    if (is(diff, "unset"))
        return is(git_attributes_get(attributes, path, "binary"), "set") ? FAULT_BINARY
                                                                         : FAULT_DIFF_UNSET;
    return is(diff, "whl") ? FAULT_COUNT : is(diff, "lfs") ? FAULT_DIFF_LFS : FAULT_DIFF_OTHER;
}

/* With text=auto git looks at the bytes, and finds a wheel binary. `crlf` is an old name of `text`.
 */
static enum fault conversion_fault(const struct git_attributes *attributes, struct str path)
{
    const char *text = git_attributes_get(attributes, path, "text");
    const char *eol = git_attributes_get(attributes, path, "eol");
    const char *encoding = git_attributes_get(attributes, path, "working-tree-encoding");
    if (!text)
        text = git_attributes_get(attributes, path, "crlf");
    if (is(text, "set") || is(text, "input"))
        return FAULT_TEXT;
    if (!is(text, "unset") && !is(text, "auto") && (is(eol, "lf") || is(eol, "crlf")))
        return FAULT_EOL;
    bool recoded =
        encoding && !is(encoding, "unset") && !str_eq_nocase(str_from(encoding), STR("utf-8"));
    return recoded || is(git_attributes_get(attributes, path, "ident"), "set") ? FAULT_CONVERTED
                                                                               : FAULT_COUNT;
}

static enum fault setting_fault(const struct git_attributes *attributes, struct str path)
{
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        const char *name = option_table[id].attribute;
        const char *value = name ? git_attributes_get(attributes, path, name) : NULL;
        struct flag flag;
        struct error ignored;
        if (value && !is(value, "unset") &&
            !option_parse_value(id, is(value, "set") ? NULL : value, &flag, &ignored))
            return FAULT_SETTING;
    }
    return FAULT_COUNT;
}

static void report_faults(struct diagnosis *diagnosis, const struct sighting *sightings,
                          size_t wheel_count)
{
    size_t problems = diagnosis->problems;
    for (enum fault fault = 0; fault < FAULT_COUNT; fault++) {
        struct sighting seen = sightings[fault];
        if (seen.count > 1)
            diagnose(diagnosis, SYMPTOM_PROBLEM, faults[fault].fix, "%.*s and %zu more: %s",
                     STR_ARG(seen.first), seen.count - 1, faults[fault].what);
        else if (seen.count)
            diagnose(diagnosis, SYMPTOM_PROBLEM, faults[fault].fix, "%.*s: %s", STR_ARG(seen.first),
                     faults[fault].what);
    }
    if (diagnosis->problems == problems)
        diagnose(diagnosis, SYMPTOM_NONE, NULL, "%s diff=whl and no text conversion",
                 wheel_count ? "every wheel has" : "a new wheel would have");
}

static void examine_attributes(struct diagnosis *diagnosis, const struct wheel_files *files,
                               struct git_attributes *attributes)
{
    VEC(struct str) paths = {0};
    for (size_t i = 0; i < files->list.len; i++)
        VEC_PUSH(&paths, files->list.items[i].path);
    if (!paths.len)
        VEC_PUSH(&paths, STR("any-1.0-py3-none-any.whl"));
    git_attributes_load(attributes, paths.items, paths.len);

    /* The last slot takes what is no fault. */
    struct sighting sightings[FAULT_COUNT + 1] = {0};
    for (size_t i = 0; i < paths.len; i++) {
        struct str path = paths.items[i];
        const enum fault found[] = {diff_fault(attributes, path),
                                    conversion_fault(attributes, path),
                                    setting_fault(attributes, path)};
        for (size_t j = 0; j < COUNT_OF(found); j++)
            if (!sightings[found[j]].count++)
                sightings[found[j]].first = files->list.len ? path : STR("*.whl");
    }
    report_faults(diagnosis, sightings, files->list.len);
    VEC_RELEASE(&paths);
}

/* Why the archive is of no use, or nothing. */
static struct str archive_problem(struct str bytes, struct arena *arena)
{
    struct wheel wheel;
    struct error error;
    struct str problem = STR_NONE;
    if (!wheel_open(&wheel, bytes, &LIMITS_DEFAULT, &error))
        problem = arena_str(arena, str_from(error.text));
    for (size_t i = 0; !problem.len && i < wheel.member_count; i++) {
        const struct member *member = &wheel.members[i];
        if (member->obstacle && !member->over_limit)
            problem = arena_printf(arena, "%.*s: %s", STR_ARG(member->path), member->obstacle);
    }
    wheel_close(&wheel);
    return problem;
}

static void examine_bytes(struct diagnosis *diagnosis, const struct git_file *file,
                          bool has_work_tree)
{
    struct loaded_wheel loaded;
    loaded_wheel_from_git(&loaded, file);
    /* After `git add -N`, the index has an empty blob. */
    if (has_work_tree && !loaded.input.problem.len && !loaded.input.bytes.len) {
        loaded_wheel_release(&loaded);
        loaded_wheel_from_git(&loaded, &(struct git_file){file->mode, file->path, STR("0")});
    }
    struct str problem = loaded.input.problem;
    const char *fix = NULL; /* the loader's own sentence names it */
    if (!problem.len && has_work_tree && lfs_is_pointer(loaded.content.bytes)) {
        problem = STR("a Git LFS pointer is in its place");
        fix = git_id_is_zero(file->id) ? "git lfs checkout"
                                       : "git lfs track '*.whl' && git lfs checkout";
    } else if (!problem.len) {
        problem = archive_problem(loaded.input.bytes, &loaded.arena);
        fix = "put a sound copy in its place, and git add it";
    }
    if (problem.len)
        diagnose(diagnosis, SYMPTOM_PROBLEM, fix, "%.*s cannot be read: %.*s", STR_ARG(file->path),
                 STR_ARG(problem));
    loaded_wheel_release(&loaded);
}

/*
 * What git stores is what a text rule damages, so that is what we read. Behind a filter such as
 * Git LFS that could start a download, and the work tree's file serves instead.
 */
static void examine_contents(struct diagnosis *diagnosis, const struct wheel_files *files,
                             bool has_work_tree, const struct git_attributes *attributes)
{
    size_t problems = diagnosis->problems, read = 0;
    for (size_t i = 0; i < files->list.len; i++) {
        struct git_file file = files->list.items[i];
        const char *filter = git_attributes_get(attributes, file.path, "filter");
        if (filter && !is(filter, "unset")) {
            if (access(file.path.ptr, F_OK) != 0)
                continue;
            file.id = STR("0");
        }
        examine_bytes(diagnosis, &file, has_work_tree);
        read++;
    }
    size_t sound = read - (diagnosis->problems - problems);
    if (sound)
        diagnose(diagnosis, SYMPTOM_NONE, NULL, "%zu wheel%s can be opened", sound, plural(sound));
    if (read < files->list.len)
        diagnose(diagnosis, SYMPTOM_NOTE, NULL,
                 "%zu not opened: behind a filter, and not checked out", files->list.len - read);
}

void examine_wheels(struct diagnosis *diagnosis, bool has_work_tree)
{
    struct wheel_files files;
    struct git_attributes attributes;
    wheel_files_list(&files, has_work_tree ? NULL : "HEAD");
    examine_attributes(diagnosis, &files, &attributes);
    examine_contents(diagnosis, &files, has_work_tree, &attributes);
    git_attributes_release(&attributes);
    wheel_files_release(&files);
}
