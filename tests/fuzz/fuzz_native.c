/* ELF, Mach-O, PE and static libraries, and the names of libraries. */
#include "fuzz.h"

#include "parse/native.h"

static void check_facts(const struct native *native, const struct native_facts *facts)
{
    struct buf text = {0};
    for (size_t i = 0; i < facts->len; i++) {
        const struct native_fact *fact = &facts->items[i];
        REQUIRE(fact->name.len && fact->slices && !(fact->slices & ~native->slices));
        REQUIRE(i == 0 || fact_compare(fact - 1, fact) < 0);
        text.len = 0;
        native_add_fact(native, fact, &text);
        REQUIRE(str_find_byte(buf_str(&text), '\0') == STR_NOT_FOUND);
    }
    buf_release(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str bytes = {(const char *)data, size};
    struct native native;
    /* An odd length stands for the head of a larger file. */
    native_read(&native, bytes, size % 2 ? UINT32_MAX : size);
    for (size_t kind = 0; kind < FACT_KIND_COUNT; kind++)
        check_facts(&native, &native.facts[kind]);
    native_release(&native);

    struct buf name = {0};
    bool library = native_stable_name(bytes, &name);
    REQUIRE(name.len <= size && library == (name.len > 0));
    buf_release(&name);
    return 0;
}
