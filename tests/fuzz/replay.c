/* Runs a fuzz target over files, with any compiler. It also tries each file cut short. */
#include <stdio.h>

#include "base/alloc.h"
#include "base/file.h"
#include "fuzz.h"

/* On a copy of the exact size, so that a sanitizer sees a read past the end. */
static void try_input(struct str input)
{
    uint8_t *copy = xmalloc(input.len);
    memcpy(copy, input.ptr, input.len);
    LLVMFuzzerTestOneInput(copy, input.len);
    free(copy);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        struct file_bytes file;
        struct error error;
        if (!file_load(&file, argv[i], &error)) {
            fprintf(stderr, "%s: %s\n", argv[i], error.text);
            return 1;
        }
        for (size_t eighths = 0; eighths <= 8; eighths++)
            try_input(str_head(file.bytes, file.bytes.len * eighths / 8));
        file_release(&file);
    }
    printf("%d inputs\n", argc - 1);
    return 0;
}
