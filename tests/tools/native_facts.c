/* native_facts FILE...: prints what is known of each binary, as "FILE tab LABEL tab FACT". */
#include <stdio.h>

#include "base/file.h"
#include "parse/native.h"

static void describe(const char *path, struct str bytes, struct buf *out)
{
    struct native native;
    native_read(&native, bytes, bytes.len);
    buf_printf(out, "%s\ttype\t", path);
    native_add_type(&native, out);
    buf_putc(out, '\n');
    if (native.problem)
        buf_printf(out, "%s\tproblem\t%s\n", path, native.problem);
    for (enum fact_kind kind = 0; kind < FACT_KIND_COUNT; kind++) {
        for (size_t i = 0; i < native.facts[kind].len; i++) {
            buf_printf(out, "%s\t%s\t", path, fact_label(kind));
            native_add_fact(&native, &native.facts[kind].items[i], out);
            buf_putc(out, '\n');
        }
    }
    native_release(&native);
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        struct file_bytes file = {0};
        struct error error;
        if (!file_load(&file, argv[i], &error)) {
            fprintf(stderr, "%s: %s\n", argv[i], error.text);
            return 1;
        }
        struct buf out = {0};
        describe(argv[i], file.bytes, &out);
        fwrite(out.ptr, 1, out.len, stdout);
        buf_release(&out);
        file_release(&file);
    }
    return 0;
}
