/* What is done sixteen bytes at a time, against doing it byte by byte. */
#include "../lib/unit.h"

#include "base/alloc.h"
#include "base/map.h"
#include "base/utf8.h"

enum {
    LONGEST = 600
};

/* On the heap and of its exact length, so that a sanitizer sees a read past its end. */
static char *random_text(size_t len, unsigned *seed)
{
    static const char letters[] = "aaaaaaaaaab\n";
    char *text = xmalloc(len);
    for (size_t i = 0; i < len; i++)
        text[i] = letters[rand_r(seed) % strlen(letters)];
    return text;
}

TEST(finds_what_memmem_finds)
{
    unsigned seed = 1;
    for (size_t len = 0; len < LONGEST; len++) {
        char *text = random_text(len, &seed);
        for (size_t size = 1; size < 40; size++) {
            char *needle = random_text(size, &seed);
            if (size % 2 && size <= len)
                memcpy(needle, text + len - size, size);
            const char *found = memmem(text, len, needle, size);
            assert_int_equal(str_find((struct str){text, len}, (struct str){needle, size}),
                             found ? (size_t)(found - text) : STR_NOT_FOUND);
            free(needle);
        }
        free(text);
    }
}

TEST(counts_every_byte)
{
    unsigned seed = 2;
    for (size_t len = 0; len < LONGEST; len++) {
        char *text = random_text(len, &seed);
        if (len % 2)
            memset(text, 'a', len);
        size_t count = 0;
        for (size_t i = 0; i < len; i++)
            count += text[i] == 'a';
        assert_int_equal(str_count((struct str){text, len}, 'a'), count);
        free(text);
    }
}

TEST(no_byte_escapes_the_hash_or_the_test_for_ascii)
{
    unsigned seed = 3;
    for (size_t len = 1; len < 70; len++) {
        char *text = random_text(len, &seed);
        struct str whole = {text, len};
        uint64_t hash = hash_bytes(whole);
        assert_true(bytes_are_ascii(whole));
        assert_int_not_equal(hash_bytes(str_head(whole, len - 1)), hash);
        for (size_t i = 0; i < len; i++) {
            text[i] ^= (char)0x80;
            assert_int_not_equal(hash_bytes(whole), hash);
            assert_false(bytes_are_ascii(whole));
            text[i] ^= (char)0x80;
        }
        free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_what_memmem_finds),
        cmocka_unit_test(counts_every_byte),
        cmocka_unit_test(no_byte_escapes_the_hash_or_the_test_for_ascii),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
