#include "report/finding.h"

const struct finding_kind *finding_kind(enum finding_id id)
{
    static const struct finding_kind kinds[] = {
#define AS_KIND(constant, name, level, title) {name, LEVEL_##level, title},
        FINDINGS(AS_KIND)
#undef AS_KIND
    };
    return &kinds[id];
}

const char *level_name(enum level level)
{
    static const char *const names[] = {"info", "notice", "warning"};
    return names[level];
}
