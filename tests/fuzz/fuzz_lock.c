/* Lock files of every format, and so TOML. */
#include "fuzz.h"

#include "parse/lock.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct lock lock = {0};
    struct error error;
    lock_parse(&lock, STR("pins"), (struct str){(const char *)data, size}, &error);
    for (size_t i = 0; i < lock.pins.len; i++) {
        const struct lock_pin *pin = &lock.pins.items[i];
        struct lock_pins own = lock_pins_of(&lock, pin->project);
        REQUIRE(pin->digest.len && pin >= own.items && pin < own.items + own.len);
    }
    lock_release(&lock);
    return 0;
}
