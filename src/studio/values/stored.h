/* A tree of values as the text that a reference image keeps.
 *
 * It is a JSON object. Its "values" and "files" are lists of rows, [depth, key, text], each before
 * those of its children. The text is a value's JSON, or "{" or "[" for a group. What is usual has
 * no row. References are stored data, so later versions have to go on reading this. */
#ifndef STUDIO_VALUES_STORED_H
#define STUDIO_VALUES_STORED_H

#include "studio/values/resolved.h"

void stored_values_write(const ResolvedTree *tree, Text *out);
/* Fills an empty tree, which then has no fields and no nodes. Returns false if it is not such a
 * text. Release the tree either way. */
bool stored_values_read(const Text *text, ResolvedTree *tree);

#endif
