/* Native code that is new to the wheel, or that goes by a name which hides it. */
#include "review/native/change.h"

/*
 * Honest binaries have endless extensions (.node, .mexa64, .cubin, .3), so the list is of those
 * that promise something else: source, text, data, pictures, sound, fonts and archives.
 */
static const char other_extensions[] =
    "py pyi pyc pyo pyw pyx pxd pth typed ipynb c h cc cpp hpp f90 rs go java js mjs ts map rb pl "
    "lua php sh bash bat ps1 sql txt md rst log html htm css xml json yaml yml toml ini cfg conf "
    "csv tsv po pot mo pem crt key pdf doc docx xls xlsx dat data db sqlite pkl pickle npy npz h5 "
    "onnx pt safetensors parquet png jpg jpeg gif bmp ico svg webp tif tiff wav mp3 mp4 ogg ttf "
    "otf woff woff2 zip whl egg jar tar gz tgz bz2 xz zst";

/* Words in a path that announce a program. */
static const char program_words[] =
    "bin bins sbin libexec binary binaries exe exec executable executables scripts tools native "
    "framework macos osx mac darwin linux linux32 linux64 manylinux musllinux windows win32 win64 "
    "x86 x64 amd64 i686 arm64 aarch64";

static bool is_listed(struct str word, const char *list)
{
    struct str rest = str_from(list), listed;
    while (str_next(&rest, ' ', &listed))
        if (str_eq_nocase(word, listed))
            return true;
    return false;
}

static bool announces_program(struct str path)
{
    while (path.len) {
        size_t length = 0;
        while (length < path.len && ascii_is_alnum(path.ptr[length]))
            length++;
        if (length && is_listed(str_head(path, length), program_words))
            return true;
        path = str_skip(path, length + 1);
    }
    return false;
}

enum disguise {
    DISGUISE_NONE,
    DISGUISE_UNMARKED, /* nothing says that it is a program; honest wheels have a few */
    DISGUISE_FALSE_NAME,
};

static bool is_document(struct str name)
{
    return is_listed(name, "readme license licence copying notice authors changelog version");
}

static enum disguise disguise_of(const struct member *member)
{
    struct str name = str_basename(member->path);
    /* Windows drops these from the end of a name, and a reader does not see them. */
    while (str_eat_end(&name, STR(" ")) || str_eat_end(&name, STR(".")))
        continue;
    size_t dot = str_rfind_byte(name, '.');
    if (dot != STR_NOT_FOUND && is_listed(str_skip(name, dot + 1), other_extensions))
        return DISGUISE_FALSE_NAME;
    if (dot != STR_NOT_FOUND && dot > 0)
        return DISGUISE_NONE;
    if (member->in_dist_info)
        return DISGUISE_FALSE_NAME;
    if (member->executable || member->scheme == SCHEME_SCRIPTS)
        return DISGUISE_NONE;
    if (is_document(name))
        return DISGUISE_FALSE_NAME;
    return announces_program(member->target) ? DISGUISE_NONE : DISGUISE_UNMARKED;
}

/* A disguise is news when it is put on. Behind a false name, so is every change. */
static bool is_news(const struct binary_change *change, enum disguise disguise)
{
    const struct pair *pair = change->pair;
    if (disguise == DISGUISE_NONE)
        return false;
    return !change->old.is_native || !str_eq(pair->old->target, pair->new->target) ||
           (disguise == DISGUISE_FALSE_NAME && !pair->same_content);
}

static void report_disguise(struct review *review, const struct binary_change *change,
                            enum disguise disguise)
{
    const struct pair *pair = change->pair;
    struct str path = pair->new->path, history = STR("added");
    if (pair->old && !str_eq(pair->old->target, pair->new->target))
        history = arena_printf(&review->scratch, "was %.*s", STR_ARG(pair->old->path));
    else if (pair->old)
        history = STR("changed");
    review_add(review,
               (struct finding){FINDING_NATIVE_DISGUISED, path, path, .new = change->new.type},
               "%.*s (%.*s%s, %.*s)", STR_ARG(path), STR_ARG(change->new.type),
               disguise == DISGUISE_UNMARKED ? " with no extension or executable bit" : "",
               STR_ARG(history));
}

/* Small binaries are much alike, so one may be paired with another that it has no tie to. */
static bool replaces_another(struct review *review, const struct binary_change *change)
{
    return binary_was_rebuilt(change) &&
           !str_eq(binary_short_name(change->pair->old, &review->scratch),
                   binary_short_name(change->pair->new, &review->scratch));
}

static void report_addition(struct review *review, const struct binary_change *change)
{
    const struct pair *pair = change->pair;
    const struct binary_summary *new = &change->new;
    struct buf kind = {0};
    buf_add(&kind, new->type);
    if (new->architectures.len)
        buf_printf(&kind, ", %.*s", STR_ARG(new->architectures));
    if (new->gap.len)
        buf_printf(&kind, "; %.*s", STR_ARG(new->gap));
    if (change->old.is_native)
        buf_printf(&kind, "; in place of %.*s", STR_ARG(pair->old->path));
    else if (pair->old && !change->old.gap.len)
        buf_puts(&kind, "; it was not native code");

    struct finding finding = {FINDING_NATIVE_ADDED, pair->new->path, .new = new->type};
    finding.subject = binary_short_name(pair->new, &review->scratch);
    finding.group = buf_str(&kind);
    review_add(review, finding, "%.*s (%.*s)", STR_ARG(finding.member), STR_ARG(finding.group));
    buf_release(&kind);
}

void review_new_binary(struct review *review, const struct binary_change *change)
{
    if (!change->new.is_native)
        return;
    enum disguise disguise = disguise_of(change->pair->new);
    if (is_news(change, disguise))
        report_disguise(review, change, disguise);
    if (!change->old.is_native || replaces_another(review, change))
        report_addition(review, change);
}
