/* Diorama's scene loader: reads and checks a scene, with no GPU.
 *
 * It never prints or exits, and does not depend on the locale. Separate scenes may be used on
 * separate threads. Text is UTF-8. Strings belong to the scene and last until diorama_free, unless
 * a function says otherwise. An index out of range gives null, 0 or false. */
#ifndef DIORAMA_H
#define DIORAMA_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DioramaScene DioramaScene;

/* Both return a scene even for bad input, to carry its diagnostics; null means that memory ran
 * out. Models, images and shaders are only checked to exist. For a text, `path` names it in
 * messages and says where its relative paths start. */
DioramaScene *diorama_load_file(const char *path);
DioramaScene *diorama_load_memory(const char *text, size_t size, const char *path);
void diorama_free(DioramaScene *scene); /* Accepts null. */

/* False if there were errors; such a scene has no entities, lights or materials. */
bool diorama_ok(const DioramaScene *scene);

size_t diorama_diagnostic_count(const DioramaScene *scene);
bool diorama_diagnostic_is_error(const DioramaScene *scene, size_t index); /* Else a warning. */
const char *diorama_diagnostic_file(const DioramaScene *scene, size_t index);
unsigned diorama_diagnostic_line(const DioramaScene *scene, size_t index); /* From 1; or 0. */
unsigned diorama_diagnostic_column(const DioramaScene *scene, size_t index);
const char *diorama_diagnostic_path(const DioramaScene *scene, size_t index);
const char *diorama_diagnostic_message(const DioramaScene *scene, size_t index);

/* Entities after expansion; a parent comes before its children. Names are made on request: each
 * lasts until the next call of a _name function on the same scene. */
size_t diorama_entity_count(const DioramaScene *scene);
const char *diorama_entity_name(DioramaScene *scene, size_t index);
const char *diorama_entity_mesh(const DioramaScene *scene, size_t index); /* Null for a group. */
const char *diorama_entity_material(const DioramaScene *scene, size_t index); /* Null if unnamed. */
/* Local to world at `time` seconds, column by column: the position is at 12, 13 and 14. */
bool diorama_entity_transform(const DioramaScene *scene, size_t index, double time, float out[16]);

size_t diorama_light_count(const DioramaScene *scene);
const char *diorama_light_name(DioramaScene *scene, size_t index);
const char *diorama_light_type(const DioramaScene *scene, size_t index); /* As in the file. */
/* Linear, times intensity. Here and below, a function with no time gives keyed values at time 0. */
bool diorama_light_color(const DioramaScene *scene, size_t index, float out[3]);
bool diorama_light_color_at(const DioramaScene *scene, size_t index, double time, float out[3]);
bool diorama_light_pose(const DioramaScene *scene, size_t index, double time, float position[3],
                        float direction[3]);

/* The named materials. `key` is one of the format's: a number fills out[0], a colour (linear) all
 * three, and anything else gives false. "opacity" includes the fourth component of "diffuse". */
size_t diorama_material_count(const DioramaScene *scene);
const char *diorama_material_name(const DioramaScene *scene, size_t index);
bool diorama_material_value(const DioramaScene *scene, size_t index, const char *key, float out[3]);
bool diorama_material_value_at(const DioramaScene *scene, size_t index, const char *key,
                               double time, float out[3]);

#ifdef __cplusplus
}
#endif

#endif
