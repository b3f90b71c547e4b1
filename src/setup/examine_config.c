#include "base/process.h"
#include "git/caller/stand_in.h"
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

/* Appends the fix where a file that is included beats the value that install wrote beside it. */
static bool is_beaten_by_include(const struct setup_key *key, struct buf *fix)
{
    struct buf listing = {0};
    git_run(GIT_ARGS("config", "--show-scope", "--show-origin", "-z", "--get-all", key->name),
            &listing, NULL);
    struct str our_scope = STR_NONE, our_file = STR_NONE, scope = STR_NONE, file = STR_NONE;
    for (struct str rest = buf_str(&listing), value; str_next(&rest, '\0', &scope) &&
                                                     str_next(&rest, '\0', &file) &&
                                                     str_next(&rest, '\0', &value);)
        if (setup_key_is_ours(key, value)) {
            our_scope = scope;
            our_file = file;
        }
    bool beaten =
        str_eq(scope, our_scope) && !str_eq(file, our_file) && str_eat(&file, STR("file:"));
    if (beaten) {
        buf_puts(fix, "git config --file ");
        buf_add_shell_word(fix, file);
        buf_printf(fix, " --unset-all %s%s", key->name,
                   key->is_pager ? "  # and name your pager in core.pager" : "");
    }
    buf_release(&listing);
    return beaten;
}

/* The record outlives a later install with textconv, which the hunk pattern then gives away. */
static bool is_left_out(const struct git_config *config, const struct setup_key *key)
{
    const struct setup_key *pattern = &setup_keys[KEY_XFUNCNAME];
    for (size_t i = 0; key == &setup_keys[KEY_TEXTCONV] && i < config->entries.len; i++)
        if (strcmp(config->entries.items[i].key, RECORD_KEY) == 0 &&
            str_is(str_from(config->entries.items[i].value), RECORD_NO_TEXTCONV))
            return !setup_key_is_ours(pattern, str_from(git_config_string(config, pattern->name)));
    return false;
}

/* True if the key is meant to run git-whl. */
static bool examine_command(struct diagnosis *diagnosis, const struct git_config *config,
                            const struct setup_key *key)
{
    enum symptom symptom = key->is_pager ? SYMPTOM_NOTE : SYMPTOM_PROBLEM;
    const char *effect = key->is_pager ? ", so wheels read there as in a pipe" : "";
    const char *value = git_config_string(config, key->name);
    struct buf program = {0}, fix = {0};
    bool ours = command_names_program(str_from(value), &program);
    if (ours)
        examine_program(diagnosis, config, key, buf_cstr(&program));
    else if (is_left_out(config, key))
        diagnose(diagnosis, SYMPTOM_NONE, NULL, "%s is left out, as install --no-textconv asked",
                 key->name);
    else if (key->is_pager && !git_config_flag(config, key->name, true))
        diagnose(diagnosis, symptom, NULL, "%s is turned off%s", key->name, effect);
    else if (value)
        diagnose(diagnosis, symptom,
                 is_beaten_by_include(key, &fix) ? buf_cstr(&fix) : install_command(config, key),
                 "%s is '%s', not git-whl%s", key->name, value, effect);
    else
        diagnose(diagnosis, symptom, first_install_command(), "%s is not set%s", key->name, effect);
    buf_release(&program);
    buf_release(&fix);
    return ours;
}

static void examine_pager_variable(struct diagnosis *diagnosis)
{
    const char *pager = getenv("GIT_PAGER");
    struct buf program = {0};
    if (pager && !command_names_program(str_from(pager), &program))
        diagnose(diagnosis, SYMPTOM_PROBLEM, "unset GIT_PAGER, and name your pager in core.pager",
                 "GIT_PAGER='%s' overrides pager.log and pager.show, so wheels read in git log and "
                 "git show as in a pipe",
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
    if (apply_alters_whitespace(&config) && git_config_find(&config, setup_keys[KEY_TEXTCONV].name))
        diagnose(
            diagnosis, SYMPTOM_NOTE, "unset apply.whitespace, or git whl install --no-textconv",
            "apply.whitespace is '%s', so a new wheel that is staged by its diff is stored as text",
            git_config_string(&config, "apply.whitespace"));
    for (size_t i = 0; i < config.entries.len; i++)
        examine_setting(diagnosis, &config.entries.items[i]);
    git_config_release(&config);
}
