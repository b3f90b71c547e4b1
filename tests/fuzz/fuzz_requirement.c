/* The one-line grammars: requirements, markers, specifiers, versions and wheel names. */
#include "fuzz.h"

#include "base/alloc.h"
#include "parse/platform_tag.h"
#include "parse/requirement.h"
#include "parse/version.h"
#include "parse/wheel_name.h"

/* What a reader is shown must be the requirement that was compared. */
static void try_requirement(struct str text, struct arena *arena)
{
    struct requirement first, second;
    struct specifiers set;
    specifiers_parse(text, &set, arena);
    specifiers_canonical(set, arena);
    if (!requirement_parse(text, &first, arena) || text.len > 1000)
        return;
    REQUIRE(requirement_parse(first.text, &second, arena));
    REQUIRE(str_eq(first.name, second.name));
    REQUIRE(str_eq(first.url, second.url));
    REQUIRE(!first.marker == !second.marker);
    REQUIRE(!first.marker || marker_needs_extra(first.marker) == marker_needs_extra(second.marker));
}

static void try_versions(struct str a, struct str b)
{
    int order = version_compare(a, b);
    REQUIRE(COMPARE(order, 0) == COMPARE(0, version_compare(b, a)));
    REQUIRE(COMPARE(build_tag_compare(a, b), 0) == COMPARE(0, build_tag_compare(b, a)));
    REQUIRE(version_shared_numbers(a, b) == version_shared_numbers(b, a));
    struct version x, y;
    if (!version_parse(a, &x) || !version_parse(b, &y))
        return;
    struct buf from_a = {0}, from_b = {0};
    version_add_canonical(&from_a, &x, false);
    version_add_canonical(&from_b, &y, false);
    REQUIRE(version_compare(a, buf_str(&from_a)) == 0);
    REQUIRE(str_eq(buf_str(&from_a), buf_str(&from_b)) == (order == 0));
    buf_release(&from_a);
    buf_release(&from_b);
}

static void try_wheel_name(struct str text, struct arena *arena)
{
    struct wheel_name name;
    size_t count;
    if (!wheel_name_parse(text, &name))
        return;
    struct platform_tag tag = platform_tag_parse(name.platform);
    REQUIRE(tag.format || !tag.machines);
    wheel_name_expand_tags(&name, arena, &count);
    REQUIRE(project_compare(name.project, project_normalise(name.project, arena)) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str text = {(const char *)data, size}, first, second;
    struct arena arena = {0};
    str_cut(text, '|', &first, &second);
    try_requirement(text, &arena);
    try_versions(first, second);
    try_wheel_name(text, &arena);
    arena_release(&arena);
    return 0;
}
