/* What a field that is a word, or names something, may be set to. */
#ifndef VIEWER_FORMS_CHOICES_H
#define VIEWER_FORMS_CHOICES_H

#include "viewer/forms/row.h"
#include "viewer/items.h"

typedef struct Choice {
    const char *label;
    const char *json;         /* "null" for none; null for a new material, which has to be made. */
    const Material *material; /* For a swatch; or null. */
} Choice;

/* Zeroed is empty. It points into the stage. */
typedef struct Choices {
    Arena arena;
    ARRAY(Choice) list;
} Choices;

/* For a row of the item's form. Only those whose label has `search` in it are listed. */
void choices_list(Choices *choices, const Stage *stage, const Item *item, const Row *row,
                  const char *search);
void choices_release(Choices *choices);

const char *choices_label_of_value(const Row *row); /* Of what it is set to now. */

#endif
