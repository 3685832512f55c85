/* What a name in the text stands for: a value, a material, a mesh, a camera, or a named item. */
#ifndef LSP_SYMBOLS_H
#define LSP_SYMBOLS_H

#include "edit/references.h"
#include "lsp/reading.h"

/* The node of the scene that the string or the PATH under the caret leads to; or null. */
const Node *symbol_referred_to(Reading *reading, const Caret *caret);
/* The thing that can be renamed: the one that is referred to, or defined there. Or null. */
const Node *symbol_at(Reading *reading, const Caret *caret);

typedef struct Mention {
    const Source *source;
    Span span;
} Mention;

/* Where the name of a node is written, or else its start. */
Mention symbol_definition(const Node *node);

#endif
