/* The certificates that came into a bundle or left it. They are known by their bytes. */
#include "parse/certificates.h"
#include "review/check.h"

/* The state: for each pair, the certificates that only that side has. */
typedef struct certificates unshared[SIDE_COUNT];

static void *start(struct review *review)
{
    return arena_array(&review->scratch, review->pair_count, sizeof(unshared));
}

static struct str key_of(const struct certificate *certificate)
{
    return (struct str){(const char *)certificate->digest.bytes, sizeof certificate->digest.bytes};
}

static struct certificates without(const struct certificates *own, const struct certificates *other)
{
    struct map known = {0};
    struct certificates rest = {0};
    for (size_t i = 0; i < other->len; i++)
        map_put(&known, key_of(&other->items[i]), SIZE_MAX);
    for (size_t i = 0; i < own->len; i++)
        if (*map_put(&known, key_of(&own->items[i]), i) == i)
            VEC_PUSH(&rest, own->items[i]);
    map_release(&known);
    return rest;
}

/* The certificates that tests make up are trusted by nobody. */
static void inspect(void *state, struct pair *pair, struct inspection *inspection)
{
    if (!pair->text.exist || pair_member(pair)->place.area == AREA_TESTS)
        return;
    struct certificates all[SIDE_COUNT] = {0}, *only = ((unshared *)state)[pair->index];
    for (enum side side = OLD; side <= NEW; side++)
        certificates_read(&all[side], pair->text.sides[side], inspection->scratch);
    only[OLD] = without(&all[OLD], &all[NEW]);
    only[NEW] = without(&all[NEW], &all[OLD]);
    VEC_RELEASE(&all[OLD]);
    VEC_RELEASE(&all[NEW]);
}

static void add_certificate(struct review *review, struct str path, enum side side,
                            const struct certificate *certificate)
{
    enum {
        SHORT_DIGEST = 12
    };
    struct buf hex = {0};
    buf_add_hex(&hex, certificate->digest.bytes, sizeof certificate->digest.bytes);
    struct str digest = buf_str(&hex), brief = str_head(digest, SHORT_DIGEST);
    const char *verb = side == NEW ? "gained" : "lost";
    struct finding finding = {
        FINDING_TRUST_ROOTS,
        .member = path,
        .subject = certificate->name.len ? certificate->name : brief,
        .group = arena_printf(&review->scratch, "%.*s %s", STR_ARG(path), verb),
    };
    *(side == NEW ? &finding.new : &finding.old) = digest;
    *(side == NEW ? &finding.new_lines : &finding.old_lines) =
        (struct line_span){certificate->first_line, certificate->last_line};
    review_add(review, finding, "%.*s %.*s (sha256 %.*s)", STR_ARG(finding.group),
               STR_ARG(finding.subject), STR_ARG(brief));
    buf_release(&hex);
}

static void conclude(void *state, struct review *review)
{
    for (size_t i = 0; i < review->pair_count; i++) {
        const struct pair *pair = &review->pairs[i];
        struct str path = pair_member(pair)->path;
        for (int side = NEW; side >= OLD; side--) {
            struct certificates *only = &((unshared *)state)[i][side];
            if (only->len > 1 && !(pair->old && pair->new))
                review_add(review, (struct finding){FINDING_TRUST_ROOTS, path, path},
                           "%.*s (%s, %zu certificates)", STR_ARG(path),
                           pair->new ? "added" : "deleted", only->len);
            else
                for (size_t n = 0; n < only->len; n++)
                    add_certificate(review, path, side, &only->items[n]);
            VEC_RELEASE(only);
        }
    }
}

const struct check check_trust_roots = {start, inspect, conclude};
