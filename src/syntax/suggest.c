#include "syntax/suggest.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST = 64 };

/* Edit distance without regard to case, where swapping two neighbours is one edit. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size)
{
    size_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= a_size; i++) {
        for (size_t j = 0; j <= b_size; j++) {
            size_t best = i + j;
            if (i && j) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = MIN(best,
                           cost[i - 1][j - 1] + (ascii_lower(a[i - 1]) != ascii_lower(b[j - 1])));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = MIN(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[a_size][b_size];
}

void suggest_consider(Suggestion *suggestion, const char *candidate)
{
    const size_t wanted = strlen(suggestion->wanted), size = candidate ? strlen(candidate) : 0;
    if (!size || size > LONGEST || wanted > LONGEST) {
        return;
    }
    const size_t distance = edit_distance(suggestion->wanted, wanted, candidate, size);
    if (distance <= MAX(MAX(wanted, size) / 3, 1) &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

void suggest_consider_keys(Suggestion *suggestion, const Node *object)
{
    for (const Node *member = node_first(object); member; member = member->next) {
        suggest_consider(suggestion, member->key ? member->key : node_item_name(member));
    }
}

const char *suggest_hint(Suggestion *suggestion)
{
    if (!suggestion->best) {
        return "";
    }
    snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean \"%s\"?", suggestion->best);
    return suggestion->hint;
}
