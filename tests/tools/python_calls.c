/*
 * python_calls: reads sources from standard input, each ended by a NUL. For each it prints its
 * calls of watched names, as line, function and name between tabs; any problem after a "!"; and
 * "end".
 */
#include <stdio.h>

#include "python/calls/calls.h"

static void print_calls(struct str source)
{
    struct python_file *file = python_file_open(source);
    struct python_calls *calls = python_calls_read(python_file_read(file), &(struct map){0});
    for (size_t i = 0; i < calls->uses.len; i++) {
        const struct python_use *use = &calls->uses.items[i];
        if (watch_is_call(use->watch))
            printf("%u\t%.*s\t%.*s\n", use->site.first_line,
                   STR_ARG(python_path_shown(calls->symbols.items[use->site.symbol].path)),
                   STR_ARG(use->name));
    }
    if (calls->problem)
        printf("!%s\n", calls->problem);
    puts("end");
    free(calls);
    python_file_free(file);
}

int main(void)
{
    char *source = NULL;
    size_t room = 0;
    for (ssize_t len; (len = getdelim(&source, &room, '\0', stdin)) > 0;)
        print_calls((struct str){source, (size_t)len - 1});
    free(source);
    return 0;
}
