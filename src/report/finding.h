/* A fact about an upgrade that a reviewer must not miss. */
#ifndef WHL_REPORT_FINDING_H
#define WHL_REPORT_FINDING_H

#include "base/str.h"

enum level {
    LEVEL_INFO,
    LEVEL_NOTICE,
    LEVEL_WARNING,
};

/* Every finding, in the order of the review: constant, public id, level, title for a reader. */
#define FINDINGS(X)                                                           \
    X(ZIP_AMBIGUOUS, "zip-ambiguous", WARNING, "ambiguous archive")           \
    X(MEMBER_UNREADABLE, "member-unreadable", WARNING, "unreadable")          \
    X(NOT_COMPARED, "not-compared", WARNING, "not compared")                  \
    X(PATH_UNSAFE, "path-unsafe", WARNING, "unsafe path")                     \
    X(STARTUP_CODE, "startup-code", WARNING, "runs at start-up")              \
    X(ACTS_ON_IMPORT, "acts-on-import", WARNING, "acts on import")            \
    X(RUNS_DECODED, "runs-decoded", WARNING, "runs decoded data")             \
    X(NATIVE_DISGUISED, "native-disguised", WARNING, "disguised binary")      \
    X(BYTECODE_ONLY, "bytecode-only", WARNING, "bytecode only")               \
    X(DEPENDENCY_URL, "dependency-url", WARNING, "dependency by URL")         \
    X(RECORD_MISMATCH, "record-mismatch", WARNING, "differs from RECORD")     \
    X(RECORD_UNLISTED, "record-unlisted", WARNING, "not in RECORD")           \
    X(RECORD_MISSING, "record-missing", WARNING, "only in RECORD")            \
    X(DIST_INFO_INVALID, "dist-info-invalid", WARNING, "invalid .dist-info")  \
    X(NAME_MISMATCH, "name-mismatch", WARNING, "name mismatch")               \
    X(LOCK_MISMATCH, "lock-mismatch", WARNING, "differs from lock")           \
    X(SAME_VERSION, "same-version", NOTICE, "same version")                   \
    X(DOWNGRADE, "downgrade", NOTICE, "downgrade")                            \
    X(PLATFORM_OUTLIER, "platform-outlier", NOTICE, "platform outlier")       \
    X(REQUIREMENT_UNMET, "requirement-unmet", NOTICE, "requirement unmet")    \
    X(PLATFORM_GAP, "platform-gap", NOTICE, "platform gap")                   \
    X(PATH_COLLISION, "path-collision", NOTICE, "path collision")             \
    X(TAG_MISMATCH, "tag-mismatch", NOTICE, "tag mismatch")                   \
    X(CALLS_PROCESS, "calls-process", NOTICE, "starts a program")             \
    X(CALLS_NETWORK, "calls-network", NOTICE, "opens a connection")           \
    X(CALLS_EVAL, "calls-eval", NOTICE, "runs data as code")                  \
    X(READS_SECRETS, "reads-secrets", NOTICE, "reads secrets")                \
    X(NEW_HOST, "new-host", NOTICE, "new host")                               \
    X(ENCODED_BLOB, "encoded-blob", NOTICE, "encoded blob")                   \
    X(TRUST_ROOTS, "trust-roots", NOTICE, "trust roots")                      \
    X(BIDI_CONTROL, "bidi-control", NOTICE, "bidi control")                   \
    X(LICENSE, "license", NOTICE, "licence")                                  \
    X(MAINTAINER, "maintainer", NOTICE, "maintainer")                         \
    X(DEPENDENCY_ADDED, "dependency-added", NOTICE, "dependency added")       \
    X(DEPENDENCY_REMOVED, "dependency-removed", NOTICE, "dependency removed") \
    X(DEPENDENCY_CHANGED, "dependency-changed", NOTICE, "dependency changed") \
    X(PYTHON_REQUIRES, "python-requires", NOTICE, "requires Python")          \
    X(ENTRY_POINT, "entry-point", NOTICE, "entry point")                      \
    X(SCRIPT, "script", NOTICE, "script")                                     \
    X(TOP_LEVEL, "top-level", NOTICE, "top-level name")                       \
    X(NATIVE_ADDED, "native-added", NOTICE, "binary added")                   \
    X(NATIVE_LINKS, "native-links", NOTICE, "binary links")                   \
    X(EXECUTABLE, "executable", NOTICE, "executable")                         \
    X(NESTED_ARCHIVE, "nested-archive", NOTICE, "nested archive")             \
    X(TAGS, "tags", NOTICE, "tags")                                           \
    X(RECORD_UNVERIFIED, "record-unverified", NOTICE, "not verified")         \
    X(API_REMOVED, "api-removed", INFO, "API removed")                        \
    X(API_CHANGED, "api-changed", INFO, "API changed")                        \
    X(API_ADDED, "api-added", INFO, "API added")                              \
    X(NATIVE_CHANGED, "native-changed", INFO, "binary changed")               \
    X(VENDORED_VERSION, "vendored-version", INFO, "vendored version")         \
    X(GENERATOR, "generator", INFO, "built with")                             \
    X(LINE_ENDINGS, "line-endings", INFO, "line endings")                     \
    X(ZIP_UNUSUAL, "zip-unusual", INFO, "unusual archive")

enum finding_id {
#define AS_CONSTANT(constant, name, level, title) FINDING_##constant,
    FINDINGS(AS_CONSTANT)
#undef AS_CONSTANT
    FINDING_COUNT
};

struct finding_kind {
    const char *name; /* the public id, as in "dependency-added" */
    enum level level;
    const char *title;
};

/* Lines `first` to `last` of a member, counted from 1. Zeroed, it names no line. */
struct line_span {
    uint32_t first, last;
};

/* Every text may hold any bytes of a wheel. A NULL `ptr` is null in JSON. */
struct finding {
    enum finding_id id;
    struct str member;   /* the member that it is about: its new path, or else its old one */
    struct str subject;  /* a short name for the thing, fit for a list: "requests" */
    struct str old, new; /* plain values, never prose: "requests>=2.31" */
    struct str message;  /* what a reader sees after the title: "demo_hook.pth (added)" */

    /* Findings of one id and one group always share a line, as "GROUP: subject, subject". */
    struct str group;

    /*
     * With a label, the group is only a shorthand: the label stands for the subject in its list,
     * which goes under the id `listed_under` unless that is zero. Shown in full, each has a line.
     */
    struct str label;
    enum finding_id listed_under;

    /* The lines of `member` behind it, which never fold. With neither, that is all its lines. */
    struct line_span old_lines, new_lines;

    /* Of a set: the path of the wheel that it is about, and the targets for which it holds. */
    struct str wheel;
    struct str *targets;
    size_t target_count;

    bool accepted; /* by --accept: it still shows, and stops no gate */

    /* For readers, who then only get it counted. Neither bears on a gate or on JSON. */
    bool shown_earlier; /* an earlier platform of the same upgrade has it word for word */
    bool filtered;      /* in a history of some members, it is about none of them */
};

const struct finding_kind *finding_kind(enum finding_id id);

/* "info", "notice" or "warning". */
const char *level_name(enum level level);

#endif
