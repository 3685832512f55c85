/* Writes changes of text as the edits that an editor takes. */
#ifndef LSP_TEXT_EDITS_H
#define LSP_TEXT_EDITS_H

#include "edit/drafts.h"
#include "lsp/places.h"

const char *string_escape(Arena *arena, const char *text); /* To stand between quotes. */

void write_text_edit(JsonWriter *json, const char *key, Locator *locator, Span span,
                     const char *text);

/* A list of the small edits that turn one text into the other, so that cursors and marks stay. */
void write_text_edits(JsonWriter *json, const char *key, const Source *old, const Text *edited);

typedef enum EditForm {
    EDITS_PLAIN,
    EDITS_WITH_VERSIONS, /* The editor then refuses them if its text has moved on. */
} EditForm;

/* A workspace edit, with each draft that differs from its file or its buffer. */
void write_drafts(JsonWriter *json, const char *key, const Drafts *drafts, EditForm form);

#endif
