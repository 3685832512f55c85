/* The requests about one open file. Each is in a file named for it, and writes the reply's
 * "result". One that fails may have written part of that. */
#ifndef LSP_ANSWERS_H
#define LSP_ANSWERS_H

#include "lsp/catalog.h"
#include "lsp/client.h"
#include "lsp/reading.h"
#include "lsp/text_edits.h"

/* All is borrowed. */
typedef struct Query {
    Arena *arena; /* Lasts until the reply has been sent. */
    const Client *client;
    const Node *params;
    const Workspace *workspace;
    Reading *reading; /* It has a tree, for all but answer_actions. */
    Catalog *catalog;
    EditForm edit_form;
    uint32_t offset; /* Of the request's position, or the start of its range. */
} Query;

bool answer_completion(const Query *query, JsonWriter *json, Error *error);
bool answer_hover(const Query *query, JsonWriter *json, Error *error);
bool answer_definition(const Query *query, JsonWriter *json, Error *error);
bool answer_references(const Query *query, JsonWriter *json, Error *error);
bool answer_prepare_rename(const Query *query, JsonWriter *json, Error *error);
bool answer_rename(const Query *query, JsonWriter *json, Error *error);
bool answer_outline(const Query *query, JsonWriter *json, Error *error);
bool answer_colors(const Query *query, JsonWriter *json, Error *error);
bool answer_color_spellings(const Query *query, JsonWriter *json, Error *error);
bool answer_actions(const Query *query, JsonWriter *json, Error *error);
bool answer_formatting(const Query *query, JsonWriter *json, Error *error);

#define PREVIEW_COMMAND "diorama.preview"

#endif
