/* Native code that is new to the wheel, or that goes by a name which hides it. */
#include "parse/text.h"
#include "review/native/change.h"

/* Words in a path that announce a program. */
static const char program_words[] =
    "bin bins sbin libexec binary binaries exe exec executable executables scripts tools native "
    "framework macos osx mac darwin linux linux32 linux64 manylinux musllinux windows win32 win64 "
    "x86 x64 amd64 i686 arm64 aarch64";

static bool announces_program(struct str path)
{
    while (path.len) {
        size_t length = 0;
        while (length < path.len && ascii_is_alnum(path.ptr[length]))
            length++;
        if (length && text_is_listed(str_head(path, length), program_words))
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
    return text_is_listed(name, "readme license licence copying notice authors changelog version");
}

static enum disguise disguise_of(const struct member *member)
{
    struct str name = name_as_stored(str_basename(member->path));
    size_t dot = str_rfind_byte(name, '.');
    if (name_denies_native_code(name))
        return DISGUISE_FALSE_NAME;
    if (dot != STR_NOT_FOUND && dot > 0)
        return DISGUISE_NONE;
    if (member->in_dist_info)
        return DISGUISE_FALSE_NAME;
    if (member->executable || member->place.scheme == SCHEME_SCRIPTS)
        return DISGUISE_NONE;
    if (is_document(name))
        return DISGUISE_FALSE_NAME;
    return announces_program(member->place.target) ? DISGUISE_NONE : DISGUISE_UNMARKED;
}

/* A disguise is news when it is put on. Behind a false name, so is every change. */
static bool is_news(const struct binary_change *change, enum disguise disguise)
{
    const struct pair *pair = change->pair;
    if (disguise == DISGUISE_NONE)
        return false;
    return !change->old.is_native || !str_eq(pair->old->place.target, pair->new->place.target) ||
           (disguise == DISGUISE_FALSE_NAME && !pair->same_content);
}

static void report_disguise(struct review *review, const struct binary_change *change,
                            enum disguise disguise)
{
    const struct pair *pair = change->pair;
    struct str path = pair->new->path, history = STR("added");
    if (pair->old && !str_eq(pair->old->place.target, pair->new->place.target))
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
    if (new->stack == STACK_EXECUTABLE)
        buf_puts(&kind, "; executable stack");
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
