/* A set of wheels before and after a change. A line is a wheel's name, or else a requirement. */
#include "fuzz.h"

#include "review/set/results.h"

enum {
    MOST_WHEELS = 16,
    MOST_REQUIREMENTS = 8,
};

static size_t read_wheels(struct str text, struct wheel_summary **wheels, struct arena *arena)
{
    size_t count = 0;
    for (struct str line; count < MOST_WHEELS && str_next(&text, '\n', &line);) {
        struct wheel_summary *wheel = arena_alloc(arena, sizeof *wheel);
        struct wheel_summary *last = count ? wheels[count - 1] : NULL;
        struct specifiers set;
        if (summary_start(wheel, line, arena)) {
            wheel->requirements =
                arena_array(arena, MOST_REQUIREMENTS, sizeof *wheel->requirements);
            wheels[count++] = wheel;
        } else if (last && specifiers_parse(line, &set, arena)) {
            last->versions = pythons_admitted(set);
        } else if (last && last->requirement_count < MOST_REQUIREMENTS) {
            requirement_parse(line, &last->requirements[last->requirement_count++], arena);
        }
    }
    return count;
}

static size_t count_findings(const struct set_input *input, const struct wheel_set *before)
{
    struct wheel_set set;
    struct wheelhouses houses = {0};
    set_judge(&set, input, before);
    set_add_findings(&set, STR_NONE, &houses);
    set_add_house(&set, STR("."), &houses);
    size_t count = houses.findings.len;
    wheelhouses_release(&houses);
    set_release(&set);
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct wheel_summary *wheels[MOST_WHEELS];
    struct set_input input = {wheels};
    input.wheel_count = read_wheels((struct str){(const char *)data, size}, wheels, &arena);
    struct wheel_set before;
    set_judge(&before, &input, &before);
    REQUIRE(count_findings(&input, &before) == 0); /* no change brings nothing */
    input.wheel_count /= 2;
    count_findings(&input, &before);
    count_findings(&input, NULL);
    set_release(&before);
    arena_release(&arena);
    return 0;
}
