#include "base/process.h"
#include "git/repo/config.h"
#include "git/repo/work_tree.h"
#include "run/options.h"
#include "setup/config_file.h"
#include "setup/examine.h"
#include "setup/keys.h"
#include "setup/scope.h"

static const char *first_install_command(void)
{
    struct error ignored;
    bool has_work_tree;
    return repository_find(&has_work_tree, &ignored) ? "git whl install"
                                                     : "git whl install --global";
}

/* The command that puts right the installation that is in force here. */
static const char *install_command(const struct git_config *config, const struct setup_key *key)
{
    struct buf global = {0};
    const char *value = git_config_string(config, key->name);
    bool is_global = value && config_stored_value(key->name, "--no-type", false, &global) &&
                     str_is(buf_str(&global), value);
    buf_release(&global);
    return is_global ? "git whl install --global" : first_install_command();
}

/* Sets `version` to the line that the program gives, or to its complaint if it does not start. */
static bool ask_version(const char *path, struct buf *version)
{
    struct process process = {.argv = (const char *const[]){path, "--version", NULL},
                              .output = STREAM_PIPE,
                              .errors = STREAM_PIPE};
    struct error error;
    if (!process_start(&process, &error)) {
        buf_puts(version, error.text);
        return false;
    }
    bool runs = process_communicate(&process, STR_NONE, version, version) == 0;
    version->len = min_size(version->len, str_find_byte(buf_str(version), '\n'));
    return runs;
}

static void examine_program(struct diagnosis *diagnosis, const struct git_config *config,
                            const struct setup_key *key, const char *program)
{
    struct buf path = {0}, version = {0};
    if (!program_find(program, &path))
        diagnose(diagnosis, SYMPTOM_PROBLEM, install_command(config, key),
                 "%s runs %s, which is missing%s", key->name, program,
                 strchr(program, '/') ? "" : " from PATH");
    else if (program_is_running(buf_cstr(&path)))
        diagnose(diagnosis, SYMPTOM_NONE, NULL, "%s runs %s", key->name, path.ptr);
    else if (!ask_version(path.ptr, &version))
        diagnose(diagnosis, SYMPTOM_PROBLEM, install_command(config, key),
                 "%s runs %s, which does not start: %s", key->name, path.ptr, buf_cstr(&version));
    else
        diagnose(diagnosis, SYMPTOM_NOTE, NULL, "%s runs another copy, %s (%s)", key->name,
                 path.ptr, buf_cstr(&version));
    buf_release(&path);
    buf_release(&version);
}

/* True if the key is meant to run git-whl. A pager may be left out on purpose. */
static bool examine_command(struct diagnosis *diagnosis, const struct git_config *config,
                            const struct setup_key *key)
{
    enum symptom symptom = key->is_pager ? SYMPTOM_NOTE : SYMPTOM_PROBLEM;
    const char *effect = key->is_pager ? ", so upgrades are not paired there" : "";
    const char *value = git_config_string(config, key->name);
    struct buf program = {0};
    bool ours = command_names_program(str_from(value), &program);
    if (ours)
        examine_program(diagnosis, config, key, buf_cstr(&program));
    else if (key->is_pager && !git_config_flag(config, key->name, true))
        diagnose(diagnosis, symptom, NULL, "%s is turned off%s", key->name, effect);
    else if (value)
        diagnose(diagnosis, symptom, install_command(config, key), "%s is '%s', not git-whl%s",
                 key->name, value, effect);
    else
        diagnose(diagnosis, symptom, first_install_command(), "%s is not set%s", key->name, effect);
    buf_release(&program);
    return ours;
}

static void examine_pager_variable(struct diagnosis *diagnosis)
{
    const char *pager = getenv("GIT_PAGER");
    struct buf program = {0};
    if (pager && !command_names_program(str_from(pager), &program))
        diagnose(diagnosis, SYMPTOM_PROBLEM, "unset GIT_PAGER, and name your pager in core.pager",
                 "GIT_PAGER='%s' overrides pager.log and pager.show, so upgrades are not paired in "
                 "git log and git show",
                 pager);
    buf_release(&program);
}

static void examine_driver_options(struct diagnosis *diagnosis, const struct git_config *config)
{
    static const struct {
        const char *key;
        bool harmful;
        const char *effect;
    } options[] = {
        {"diff.whl.cachetextconv", true, "git keeps stale text in refs/notes/textconv/whl"},
        {"diff.whl.trustExitCode", true, "git diff --exit-code takes every wheel for unchanged"},
        {"diff.whl.binary", false, "git counts and prints a wheel's compressed bytes as lines"},
    };
    struct buf fix = {0}, ignored = {0};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (git_config_flag(config, options[i].key, !options[i].harmful) != options[i].harmful)
            continue;
        bool global = config_stored_value(options[i].key, "--no-type", false, &ignored);
        fix.len = 0;
        buf_printf(&fix, "git config %s--unset-all %s", global ? "--global " : "", options[i].key);
        diagnose(diagnosis, SYMPTOM_PROBLEM, buf_cstr(&fix), "%s is %s, so %s", options[i].key,
                 options[i].harmful ? "true" : "false", options[i].effect);
    }
    buf_release(&fix);
    buf_release(&ignored);
    const struct setup_key *pattern = &setup_keys[KEY_XFUNCNAME];
    if (git_config_find(config, setup_keys[KEY_TEXTCONV].name) &&
        !git_config_find(config, pattern->name))
        diagnose(diagnosis, SYMPTOM_NOTE, install_command(config, &setup_keys[KEY_TEXTCONV]),
                 "%s is not set, so textconv's hunks do not name their member", pattern->name);
}

static void examine_setting(struct diagnosis *diagnosis, const struct config_entry *entry)
{
    struct str key = str_from(entry->key);
    if (!str_starts(key, STR("whl.")) || str_starts(key, STR("whl.former")) ||
        str_is(key, RECORD_KEY))
        return;
    enum option_id id = 0;
    while (id < OPTION_COUNT && !str_eq_nocase(key, str_from(option_table[id].config_key)))
        id++;
    struct flag flag;
    struct error error;
    if (id == OPTION_COUNT)
        diagnose(diagnosis, SYMPTOM_NOTE, NULL, "%s is no setting of this release", entry->key);
    else if (!option_parse_value(id, entry->value, &flag, &error))
        diagnose(diagnosis, SYMPTOM_PROBLEM, "correct it or remove it; see 'git help whl'",
                 "%s is '%s': %s", option_table[id].config_key, entry->value ? entry->value : "",
                 error.text);
}

void examine_config(struct diagnosis *diagnosis)
{
    struct git_config config;
    git_config_load(&config, NULL);
    bool has_pager = false;
    for (const struct setup_key *key = setup_keys; key < setup_keys + KEY_COUNT; key++)
        if (key->fallback && examine_command(diagnosis, &config, key))
            has_pager |= key->is_pager;
    if (has_pager)
        examine_pager_variable(diagnosis);
    examine_driver_options(diagnosis, &config);
    for (size_t i = 0; i < config.entries.len; i++)
        examine_setting(diagnosis, &config.entries.items[i]);
    git_config_release(&config);
}
