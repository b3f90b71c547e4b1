/* git whl uninstall. It follows the record that install kept, and can be run again if it fails. */
#include <sys/stat.h>
#include <unistd.h>

#include "setup/attribute_line.h"
#include "setup/config_file.h"
#include "setup/keys.h"
#include "setup/setup.h"

/* Moves the last entry of `*record` to `what` and `place`. */
static bool previous_entry(struct str *record, struct str *what, struct str *place)
{
    if (!str_eat_end(record, STR("\0")))
        return false;
    size_t separator = str_rfind_byte(*record, '\0');
    size_t start = separator == STR_NOT_FOUND ? 0 : separator + 1;
    str_cut(str_skip(*record, start), ' ', what, place);
    record->len = start;
    return true;
}

static bool remove_lines(struct scope *scope, struct error *error)
{
    struct str record = buf_str(&scope->record), what, place;
    while (previous_entry(&record, &what, &place)) {
        bool added_newline = str_eat(&what, STR("newline+"));
        if (str_is(what, "line") && !attribute_line_remove(scope, place, added_newline, error))
            return false;
    }
    return true;
}

/* Those that install created, where nothing has been put in them since. */
static void remove_empty_files(struct scope *scope)
{
    struct str record = buf_str(&scope->record), what, place;
    while (previous_entry(&record, &what, &place)) {
        const char *path = scope_path(scope, place);
        struct stat status;
        if (!path || lstat(path, &status) != 0)
            continue;
        if (str_is(what, "file") && S_ISREG(status.st_mode) && status.st_size == 0)
            unlink(path);
        else if (str_is(what, "folder"))
            rmdir(path);
    }
}

bool setup_restore_key(const struct scope *scope, const struct setup_key *key, struct error *error)
{
    struct buf present = {0}, former = {0}, restored = {0};
    config_file_get(scope->config_file, key->name, &present);
    config_file_get(scope->config_file, key->former, &former);
    bool found = false;
    for (struct str rest = buf_str(&present), value; str_next(&rest, '\0', &value);) {
        bool ours = setup_key_is_ours(key, value);
        buf_add(&restored, ours ? buf_str(&former) : (struct str){value.ptr, value.len + 1});
        found |= ours;
    }
    bool done =
        (!found || config_file_set(scope->config_file, key->name, buf_str(&restored), error)) &&
        (!former.len || config_file_set(scope->config_file, key->former, STR_NONE, error));
    if (done && found && former.len)
        say("Restored your %s", key->name);
    else if (done && !found && present.len)
        say("Left %s as you set it", key->name);
    buf_release(&present);
    buf_release(&former);
    buf_release(&restored);
    return done;
}

static void say_not_installed(const struct scope *scope)
{
    struct buf ignored = {0};
    say("Nothing to take back: install has not changed %s", scope->config_file);
    if (!scope->global && config_stored_value(RECORD_KEY, "--no-type", false, &ignored))
        say("It was run with --global; 'git whl uninstall --global' takes that back");
    buf_release(&ignored);
}

bool setup_uninstall(struct scope *scope, struct error *error)
{
    if (!scope->record.len) {
        say_not_installed(scope);
        return true;
    }
    if (!remove_lines(scope, error))
        return false;
    for (const struct setup_key *key = setup_keys; key < setup_keys + KEY_COUNT; key++)
        if (!setup_restore_key(scope, key, error))
            return false;
    if (!config_file_set(scope->config_file, RECORD_KEY, STR_NONE, error))
        return false;
    remove_empty_files(scope);
    say("Removed git-whl from %s", scope->config_file);
    return true;
}
