/* git whl install. Each step leaves a state that uninstall can take back. */
#include <stdlib.h>
#include <unistd.h>

#include "setup/attribute_line.h"
#include "setup/config_file.h"
#include "setup/keys.h"
#include "setup/setup.h"

static bool is_turned_off(const struct scope *scope, const struct setup_key *key)
{
    struct buf value = {0};
    bool off = config_stored_value(key->name, "--type=bool-or-str", !scope->global, &value) &&
               str_is(buf_str(&value), "false");
    buf_release(&value);
    return off;
}

static bool register_key(const struct scope *scope, const struct setup_key *key, struct str program,
                         struct error *error)
{
    struct buf present = {0}, wanted = {0};
    setup_key_value(key, program, &wanted);
    buf_putc(&wanted, '\0');
    config_file_get(scope->config_file, key->name, &present);
    struct str values = buf_str(&present), only, others;
    if (key->is_pager && str_eq(values, STR("\0")))
        values = STR("true\0"); /* a key with no "="; an empty value would have turned it off */
    str_cut(values, '\0', &only, &others);
    bool installed = scope->record.len && !others.len && setup_key_is_ours(key, only);

    /* A former value that an earlier install kept is stale once the user has set or unset the key.
     */
    bool done = true;
    if (!installed && (values.len || scope->record.len))
        done = config_file_set(scope->config_file, key->former, values, error);
    if (done && !installed && values.len)
        say("Kept your %s in %s", key->name, key->former);
    if (done && !str_eq(values, buf_str(&wanted)))
        done = config_file_set(scope->config_file, key->name, buf_str(&wanted), error);
    buf_release(&present);
    buf_release(&wanted);
    return done;
}

static bool start_record(struct scope *scope, struct error *error)
{
    if (scope->record.len)
        return true;
    bool creates_file = scope->config_file[0] == '/' && access(scope->config_file, F_OK) != 0;
    return scope_record(scope, "config", STR_NONE, error) &&
           (!creates_file || scope_record(scope, "file", str_from(scope->config_file), error));
}

static bool register_keys(struct scope *scope, struct str program, struct install_options options,
                          struct error *error)
{
    bool has_pager = false;
    for (const struct setup_key *key = setup_keys; key < setup_keys + KEY_COUNT; key++) {
        bool is_textconv = key == &setup_keys[KEY_TEXTCONV] || key == &setup_keys[KEY_XFUNCNAME];
        if ((key->is_pager && !options.with_pager) || (is_textconv && !options.with_textconv))
            continue;
        if (key->is_pager && is_turned_off(scope, key)) {
            say("Left %s turned off", key->name);
            continue;
        }
        if (!register_key(scope, key, program, error))
            return false;
        has_pager |= key->is_pager;
    }
    static const char *const roles[2][2] = {{"", " and pager"},
                                            {" and textconv", ", textconv and pager"}};
    say("Registered %.*s as diff driver%s in %s", STR_ARG(program),
        roles[options.with_textconv][has_pager], scope->config_file);
    if (has_pager && getenv("GIT_PAGER"))
        say("GIT_PAGER is set, and overrides that pager; name yours in core.pager instead");
    return true;
}

/* An earlier install may have registered it. The record tells doctor that it is not missing. */
static bool leave_out_textconv(struct scope *scope, struct error *error)
{
    bool is_recorded =
        str_find(buf_str(&scope->record), STR(RECORD_NO_TEXTCONV "\0")) != STR_NOT_FOUND;
    struct buf global = {0};
    const struct setup_key *key = &setup_keys[KEY_TEXTCONV];
    if (!scope->global && config_stored_value(key->name, "--no-type", false, &global) &&
        setup_key_is_ours(key, buf_str(&global)))
        say("The global textconv stays in force; add --global to take that out");
    buf_release(&global);
    return (!scope->record.len || (setup_restore_key(scope, key, error) &&
                                   setup_restore_key(scope, &setup_keys[KEY_XFUNCNAME], error))) &&
           (is_recorded || scope_record(scope, RECORD_NO_TEXTCONV, STR_NONE, error));
}

bool setup_install(struct scope *scope, struct install_options options, struct error *error)
{
    const char *place = scope_attributes_place(scope, options.shared, error);
    struct buf program = {0};
    bool done = place && program_name_for_config(&program, error) && start_record(scope, error) &&
                (options.with_textconv || leave_out_textconv(scope, error)) &&
                register_keys(scope, buf_str(&program), options, error) &&
                attribute_line_add(scope, str_from(place), error);
    buf_release(&program);
    return done;
}
