/* What the importer replies when it is sent a model's path: news of each file before it reads it,
 * and then either of a failure, or of the model, which follows. */
#ifndef ASSET_MODEL_WIRE_H
#define ASSET_MODEL_WIRE_H

#include "asset/model.h"
#include "base/wire.h"

enum { NEWS_OF_FAILURE, NEWS_OF_FILE, NEWS_OF_MODEL };

typedef struct ImportNews {
    uint32_t kind;    /* A NEWS_OF_ value. */
    const char *text; /* A file's path, or the failure. */
    FileInfo file;
} ImportNews;

void wire_import_news(Wire *wire, Arena *arena, ImportNews *news);

/* Receives into an empty model that has its key. Every index in it is checked. */
void wire_model(Wire *wire, Model *model);

#endif
