/* What either side can do, and what of that is news. */
#ifndef WHL_REVIEW_POWERS_NEWS_H
#define WHL_REVIEW_POWERS_NEWS_H

#include "review/powers/study.h"

/* A use of a watched name that would be a finding if the old side had nothing like it. */
struct sighting {
    enum finding_id id;
    const struct powers_source *source;
    struct python_use use;
    bool is_unquoted; /* through an alias of another name, so its arguments are not known */
    bool is_matched;

    /* For what runs on import: the call elsewhere that brings it about, or NULL. */
    const struct powers_source *caller;
    const struct python_link *call;

    size_t effect;  /* see on_import.c */
    size_t repeats; /* of a host: on how many more lines it is */
};

struct sightings {
    struct sighting *items;
    size_t len, cap;
};

/* Adds what differs between the sides in calls, secrets and blobs. */
void powers_sight_uses(struct powers_study *study, struct sightings *sightings);

/* Adds the first place of each host that no source of the old side names, as far as it is read. */
void powers_sight_new_hosts(struct powers_study *study, struct sightings *sightings);

/* The sighting of a link that leads to a watched name. */
struct sighting powers_indirect_sighting(enum finding_id id, const struct powers_source *source,
                                         const struct python_link *link,
                                         const struct powers_targets *targets);

/* Leaves those of the new side for which the old side has no counterpart. */
void powers_keep_news(struct sightings *sightings);

/* Adds the news of what acts on import. */
void powers_sight_on_import(struct powers_study *study, struct sightings *news);

void powers_add_findings(struct review *review, struct sightings *news);

#endif
