/* Whatever git was called with, no option with a side effect is kept for the replay. */
#include "fuzz.h"

#include "git/caller/command_line.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const harmful[] = {"--out",  "--std", "--ext-", "--text",
                                          "--reme", "-S",    "-G"};
    struct git_command command;
    git_command_parse(&command, (struct str){(const char *)data, size});
    for (size_t i = 0; i < command.words.len; i++) {
        const struct git_word *word = &command.words.items[i];
        REQUIRE(word->role != WORD_REVISION || word->text[0] != '-');
        REQUIRE(word->role != WORD_PATH || command.has_dashes);
        for (size_t j = 0; j < COUNT_OF(harmful) && word->role != WORD_PATH; j++)
            REQUIRE(!str_starts(str_from(word->text), str_from(harmful[j])));
    }
    git_command_endpoints(&command);
    git_command_release(&command);
    return 0;
}
