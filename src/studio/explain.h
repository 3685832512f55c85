/* Puts a probe into words or JSON. */
#ifndef STUDIO_EXPLAIN_H
#define STUDIO_EXPLAIN_H

#include "render/renderer.h"

void explain_text(const Scene *scene, const Probe *probe, Text *out);
void explain_json(const Scene *scene, const Probe *probe, Text *out);

/* Each adds `, "key": value`. */
void json_add_vector(Text *out, const char *key, Vec3 value);
void json_add_source(Text *out, const char *key, const Node *node); /* "file:line", or null. */

#endif
