#include "syntax/suggest.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 64,      /* Longer ones are not compared, which bounds the work. */
    CHARACTERS_PER_EDIT = 3 /* A name that needs more edits than that is a different name. */
};

static const char hint_opening[] = "; did you mean \"";
static const char hint_closing[] = "\"?";

/* Edit distance without regard to case, where swapping two neighbours is one edit. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size)
{
    /* cost[i][j] is the distance between the first i characters of a and the first j of b. */
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_size; i++) {
        cost[i][0] = i;
    }
    for (size_t j = 0; j <= b_size; j++) {
        cost[0][j] = j;
    }
    for (size_t i = 1; i <= a_size; i++) {
        for (size_t j = 1; j <= b_size; j++) {
            const bool is_same = ascii_lower(a[i - 1]) == ascii_lower(b[j - 1]);
            const bool is_swap = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            const size_t by_adding_or_dropping = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            const size_t by_replacing = cost[i - 1][j - 1] + (is_same ? 0 : 1);
            const size_t by_swapping = is_swap ? cost[i - 2][j - 2] + 1 : SIZE_MAX;
            cost[i][j] = MIN(by_adding_or_dropping, MIN(by_replacing, by_swapping));
        }
    }
    return cost[a_size][b_size];
}

void suggest_consider(Suggestion *suggestion, const char *candidate)
{
    const size_t wanted_size = strlen(suggestion->wanted);
    const size_t size = candidate ? strlen(candidate) : 0;
    if (size == 0 || size > LONGEST_NAME || wanted_size > LONGEST_NAME) {
        return;
    }
    const size_t distance = edit_distance(suggestion->wanted, wanted_size, candidate, size);
    const size_t most_edits = MAX(MAX(wanted_size, size) / CHARACTERS_PER_EDIT, 1);
    const bool is_nearest = !suggestion->best || distance < suggestion->distance;
    if (distance <= most_edits && is_nearest) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

void suggest_consider_words(Suggestion *suggestion, const char *const *words)
{
    for (size_t i = 0; words[i]; i++) {
        suggest_consider(suggestion, words[i]);
    }
}

void suggest_consider_keys(Suggestion *suggestion, const Node *container)
{
    for (const Node *child = node_first(container); child; child = child->next) {
        suggest_consider(suggestion, node_name(child));
    }
}

const char *suggest_hint(Suggestion *suggestion)
{
    if (!suggestion->best) {
        return "";
    }
    snprintf(suggestion->hint, sizeof suggestion->hint, "%s%s%s", hint_opening, suggestion->best,
             hint_closing);
    return suggestion->hint;
}

const char *suggest_find_in(Arena *arena, const char *message)
{
    const char *opening = strstr(message, hint_opening);
    const char *name = opening ? opening + strlen(hint_opening) : NULL;
    const char *closing = name ? strstr(name, hint_closing) : NULL;
    return closing ? arena_copy(arena, name, (size_t)(closing - name)) : NULL;
}
