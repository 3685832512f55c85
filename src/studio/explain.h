/* Puts a probe into words or JSON. */
#ifndef STUDIO_EXPLAIN_H
#define STUDIO_EXPLAIN_H

#include "render/renderer.h"
#include "syntax/writer.h"

/* Both append whole lines. The probe must be of a stage that holds this scene. */
void explain_text(const Scene *scene, const Probe *probe, Text *out);
void explain_json(const Scene *scene, const Probe *probe, Text *out);

/* Writes where `node` stands as "file:line", or null if there is no node. */
void explain_write_source(JsonWriter *json, const char *key, const Node *node);
void explain_write_vector(JsonWriter *json, const char *key, Vec3 value);

#endif
