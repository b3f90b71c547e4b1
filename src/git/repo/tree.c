#include "git/repo/tree.h"

#include "git/repo/ask.h"

/* The fields are "MODE ID STAGE" in the index, and "MODE TYPE ID" in a tree. */
static bool parse_entry(struct str entry, bool of_index, struct git_file *file)
{
    struct str fields, mode, second, third;
    str_cut(entry, '\t', &fields, &file->path);
    str_cut(fields, ' ', &mode, &fields);
    str_cut(fields, ' ', &second, &third);
    file->id = of_index ? second : third;
    return str_ends(file->path, STR(".whl")) && git_mode_parse(mode, &file->mode) &&
           git_file_is_regular(file) && (!of_index || str_is(third, "0"));
}

void wheel_files_list(struct wheel_files *files, const char *revision)
{
    *files = (struct wheel_files){0};
    if (revision)
        git_run(GIT_ARGS("ls-tree", "-r", "-z", "--full-tree", revision), &files->text, NULL);
    else
        git_run(GIT_ARGS("--no-literal-pathspecs", "ls-files", "-z", "--stage", "--full-name", "--",
                         ":/"),
                &files->text, NULL);
    struct git_file file;
    for (struct str rest = buf_str(&files->text), entry; str_next(&rest, '\0', &entry);) {
        if (parse_entry(entry, !revision, &file)) {
            files->text.ptr[file.id.ptr + file.id.len - files->text.ptr] = '\0';
            VEC_PUSH(&files->list, file);
        }
    }
}

void wheel_files_release(struct wheel_files *files)
{
    VEC_RELEASE(&files->list);
    buf_release(&files->text);
}
