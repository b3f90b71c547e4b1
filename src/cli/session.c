#include "cli/session.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/complain.h"
#include "git/color.h"

static void read_configured_options(struct session *session)
{
    for (size_t i = 0; i < session->config.entries.len; i++) {
        const struct config_entry *entry = &session->config.entries.items[i];
        for (enum option_id id = 0; id < OPTION_COUNT; id++) {
            const char *key = option_table[id].config_key;
            struct flag flag;
            struct error error;
            if (!key || !str_eq_nocase(str_from(key), str_from(entry->key)))
                continue;
            if (option_parse_value(id, entry->value, &flag, &error))
                VEC_PUSH(&session->configured.flags, flag);
            else
                complain("ignoring %s=%s: %s", key, entry->value ? entry->value : "", error.text);
        }
    }
}

static void choose_colors(struct session *session)
{
    static const struct {
        const char *key, *usual;
    } slots[COLOR_SLOT_COUNT] = {
        [COLOR_CONTEXT] = {"color.diff.context", ""},
        [COLOR_META] = {"color.diff.meta", "\033[1m"},
        [COLOR_FRAG] = {"color.diff.frag", "\033[36m"},
        [COLOR_FUNC] = {"color.diff.func", ""},
        [COLOR_OLD] = {"color.diff.old", "\033[31m"},
        [COLOR_NEW] = {"color.diff.new", "\033[32m"},
        [COLOR_COMMIT] = {"color.diff.commit", "\033[33m"},
        [COLOR_WHITESPACE] = {"color.diff.whitespace", "\033[41m"},
    };
    const struct flag *flag = arguments_find(session->arguments, OPTION_COLOR);
    enum color_choice choice =
        flag ? (enum color_choice)flag->number : git_color_choice(&session->config);
    session->color = choice == COLOR_AUTO ? git_color_suits(&session->config, session->out.fd)
                                          : choice == COLOR_ALWAYS;

    struct buf sequence = {0};
    for (size_t slot = 0; slot < COLOR_SLOT_COUNT; slot++, sequence.len = 0) {
        const char *value = git_config_string(&session->config, slots[slot].key);
        bool own = value && git_color_parse(str_from(value), &sequence);
        session->colors[slot] =
            own ? arena_str(&session->arena, buf_str(&sequence)).ptr : slots[slot].usual;
    }
    buf_release(&sequence);
}

bool session_open(struct session *session, const struct arguments *arguments)
{
    *session = (struct session){.arguments = arguments, .out.fd = STDOUT_FILENO};
    const struct flag *output = arguments_find(arguments, OPTION_OUTPUT);
    if (output && strcmp(output->text, "-") != 0) {
        session->out.fd = open(output->text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
        if (session->out.fd < 0) {
            complain("cannot write %s: %s", output->text, strerror(errno));
            return false;
        }
        session->owns_output = true;
    }
    git_config_load_during(&session->config, compare_warm_up);
    read_configured_options(session);
    choose_colors(session);
    return true;
}

enum format session_format(const struct session *session)
{
    const struct flag *flag = arguments_find(session->arguments, OPTION_FORMAT);
    return flag ? (enum format)flag->number : FORMAT_TEXT;
}

/* A patch and numstat have no place for what their reader must still be told. */
static void warn_beside_output(const struct wheel_report *report)
{
    for (size_t i = 0; i < report->findings.len; i++) {
        const struct finding *finding = &report->findings.items[i];
        const struct finding_kind *kind = finding_kind(finding->id);
        if (kind->level == LEVEL_WARNING)
            complain("warning: %.*s: %s: %.*s", STR_ARG(wheel_report_side(report)->path),
                     kind->title, STR_ARG(finding->message));
    }
}

/* Member globs narrow the question, as a pathspec narrows git's. */
static bool members_differ(const struct wheel_report *report)
{
    for (size_t i = 0; i < report->member_count; i++)
        if (!report->members[i].filtered)
            return true;
    return !report->member_count && report->status != WHEEL_IDENTICAL &&
           report->status != WHEEL_REPACKED;
}

void session_judge(struct session *session, const struct wheel_report *report)
{
    const struct flag *fail_on = arguments_find(session->arguments, OPTION_FAIL_ON);
    enum format format = session_format(session);
    if (format == FORMAT_PATCH || format == FORMAT_NUMSTAT)
        warn_beside_output(report);
    /* Not for the old side: the commit that mends a wheel must be able to pass. */
    if (report->new.problem.len)
        session->failed = true;
    if (arguments_has(session->arguments, OPTION_EXIT_CODE) && members_differ(report))
        session->gate_closed = true;
    /* The findings are sorted, and the words of the option start at LEVEL_NOTICE. */
    if (fail_on && report->findings.len &&
        finding_kind(report->findings.items[0].id)->level >= LEVEL_NOTICE + fail_on->number)
        session->gate_closed = true;
}

int session_close(struct session *session)
{
    out_flush(&session->out);
    if (session->owns_output && close(session->out.fd) != 0 && !session->out.error)
        session->out.error = errno;
    if (session->out.error && session->out.error != EPIPE) {
        complain("cannot write the output: %s", strerror(session->out.error));
        session->failed = true;
    }
    buf_release(&session->out.buf);
    arguments_release(&session->configured);
    git_config_release(&session->config);
    arena_release(&session->arena);
    return session->failed ? EXIT_TROUBLE : session->gate_closed ? EXIT_DIFFERENT : 0;
}
