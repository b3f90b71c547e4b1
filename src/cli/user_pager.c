#include "cli/user_pager.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "setup/keys.h"

/* Holds the configured command that is running, which may be a script that calls us again. */
#define RUNNING_PAGER "GIT_WHL_PAGER"

static bool leads_back_here(const char *command)
{
    struct buf program = {0};
    bool ours = command_names_program(str_from(command), &program) && strstr(command, " pager");
    buf_release(&program);
    return ours;
}

static bool is_usable(const char *command)
{
    return command && !leads_back_here(command);
}

static bool is_key(const struct config_entry *entry, const char *section, const char *command)
{
    struct str key = str_from(entry->key), start = str_from(section);
    return str_eq_nocase(str_head(key, start.len), start) &&
           str_eq_nocase(str_skip(key, start.len), str_from(command));
}

/* The shell command, "" for no pager, or NULL for the default. The order is git's. */
static const char *choose(const struct git_config *config, const char *command)
{
    const char *for_command = NULL, *general = NULL;
    bool wanted = true;
    for (size_t i = 0; i < config->entries.len; i++) {
        const struct config_entry *entry = &config->entries.items[i];
        if (is_key(entry, "core.", "pager") && is_usable(entry->value))
            general = entry->value;
        if (!is_key(entry, "pager.", command) && !is_key(entry, "whl.formerPager.", command))
            continue;
        if (!git_parse_bool(entry->value, &wanted) && is_usable(entry->value)) {
            for_command = entry->value;
            wanted = true;
        }
    }
    const char *const choices[] = {getenv("GIT_PAGER"), for_command, general, getenv("PAGER")};
    for (size_t i = 0; wanted && i < COUNT_OF(choices); i++)
        if (is_usable(choices[i]))
            return choices[i];
    return wanted ? NULL : "";
}

static bool launch(struct user_pager *pager, const char *const *argv, const char *marker)
{
    const char *env[5] = {"GIT_PAGER_IN_USE", marker};
    size_t count = 2;
    if (!getenv("LESS"))
        env[count++] = "LESS=FRX";
    if (!getenv("LV"))
        env[count++] = "LV=-c";
    pager->process = (struct process){.argv = argv,
                                      .env = env,
                                      .input = STREAM_PIPE,
                                      .output = STREAM_INHERIT,
                                      .errors = STREAM_INHERIT};
    struct error ignored;
    pager->running = process_start(&pager->process, &ignored);
    pager->process.argv = pager->process.env = NULL;
    return pager->running;
}

static bool launch_chosen(struct user_pager *pager, const char *chosen)
{
    if (chosen && (!*chosen || strcmp(chosen, "cat") == 0))
        return false;
    const char *running = getenv(RUNNING_PAGER);
    if (!chosen || (running && strcmp(running, chosen) == 0))
        return isatty(STDOUT_FILENO) &&
               (launch(pager, (const char *const[]){"less", NULL}, RUNNING_PAGER) ||
                launch(pager, (const char *const[]){"more", NULL}, RUNNING_PAGER));
    struct buf marker = {0};
    buf_printf(&marker, RUNNING_PAGER "=%s", chosen);
    /* Like git, use no shell for a bare name: a shell would die of an interrupt. */
    bool bare = !strpbrk(chosen, "|&;<>()$`\\\"' \t\n*?[#~=%");
    bool started =
        (bare && launch(pager, (const char *const[]){chosen, NULL}, buf_cstr(&marker))) ||
        launch(pager, (const char *const[]){"/bin/sh", "-c", chosen, chosen, NULL},
               buf_cstr(&marker));
    buf_release(&marker);
    return started;
}

static void carry_on(int signal_number)
{
    (void)signal_number;
}

bool user_pager_start(struct user_pager *pager, const struct git_config *config,
                      const char *command)
{
    *pager = (struct user_pager){0};
    if (!launch_chosen(pager, choose(config, command)))
        return false;
    dup2(pager->process.input_fd, STDOUT_FILENO);
    /* A handler, because children would inherit SIG_IGN. */
    struct sigaction action = {.sa_handler = carry_on, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGQUIT, &action, NULL);
    return true;
}

void user_pager_begin_output(struct user_pager *pager, struct run *run)
{
    if (run->pages && user_pager_start(pager, &run->config, "whl"))
        run->progress.may_show = false;
    run->pages = false;
}

void user_pager_finish(struct user_pager *pager)
{
    if (!pager->running)
        return;
    close(STDOUT_FILENO);
    open("/dev/null", O_WRONLY); /* keeps the number taken */
    process_finish(&pager->process);
    pager->running = false;
}
