/* Any command can be searched for our program, and any folder survives install's quoting. */
#include "fuzz.h"
#include "setup/keys.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str input = {(const char *)data, size};
    struct buf found = {0}, program = {0}, value = {0};
    command_names_program(input, &found);

    buf_putc(&program, '/');
    buf_add(&program, str_head(input, str_find_byte(input, '\0')));
    buf_puts(&program, "/git-whl");
    for (const struct setup_key *key = setup_keys; key < setup_keys + KEY_COUNT; key++) {
        value.len = 0;
        setup_key_value(key, buf_str(&program), &value);
        REQUIRE(setup_key_is_ours(key, buf_str(&value)));
        REQUIRE(command_names_program(buf_str(&value), &found) == (key->fallback != NULL));
        REQUIRE(!key->fallback || str_eq(buf_str(&found), buf_str(&program)));
    }
    buf_release(&found);
    buf_release(&program);
    buf_release(&value);
    return 0;
}
