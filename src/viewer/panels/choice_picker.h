/* A popup that lists what a row may be set to: its words, or the things that it can name. */
#ifndef VIEWER_PANELS_CHOICE_PICKER_H
#define VIEWER_PANELS_CHOICE_PICKER_H

#include "viewer/forms/choices.h"
#include "viewer/forms/form.h"
#include "viewer/outline.h"
#include "viewer/ui/widgets.h"

/* Zeroed is closed. */
typedef struct ChoicePicker {
    Choices choices;
    size_t row_count; /* That it has room for. */
    char search[SEARCH_BYTES];
    ScreenRect anchor;
    bool opens, has_search;
} ChoicePicker;

/* The form and its row have to last while it is open. */
void choice_picker_open(ChoicePicker *picker, const Form *form, const Row *row, ScreenRect anchor);

/* Returns what is chosen, in that frame; or null. */
const Choice *choice_picker_draw(ChoicePicker *picker, const Kit *kit, const Form *form,
                                 const Row *row);
void choice_picker_release(ChoicePicker *picker);

#endif
