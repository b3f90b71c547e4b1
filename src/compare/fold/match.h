/* Matching equal items of two sequences, in order. */
#ifndef WHL_COMPARE_FOLD_MATCH_H
#define WHL_COMPARE_FOLD_MATCH_H

#include "compare/fold/survey.h"

/*
 * Items are numbers below `id_count`. Returns, for each old item, the index of its new one or
 * NO_PARTNER; the caller frees that. It takes n log n time, and so may miss some matches.
 */
uint32_t *match_sequences(uint32_t *const ids[2], const uint32_t counts[2], size_t id_count);

#endif
