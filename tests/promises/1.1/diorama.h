/* Diorama's scene loader: reads and checks a scene, with no GPU.
 *
 * It never prints or exits, and does not depend on the locale. Separate scenes may be used on
 * separate threads. Text is UTF-8. Strings belong to the scene and last until diorama_free, unless
 * a function says otherwise. An index out of range gives null, 0 or false. */
#ifndef DIORAMA_H
#define DIORAMA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

/* False if there were errors; such a scene has no entities, lights, materials, cameras or values.
 */
bool diorama_ok(const DioramaScene *scene);

size_t diorama_diagnostic_count(const DioramaScene *scene);
bool diorama_diagnostic_is_error(const DioramaScene *scene, size_t index); /* Else a warning. */
const char *diorama_diagnostic_file(const DioramaScene *scene, size_t index);
unsigned diorama_diagnostic_line(const DioramaScene *scene, size_t index); /* From 1; or 0. */
unsigned diorama_diagnostic_column(const DioramaScene *scene, size_t index);
const char *diorama_diagnostic_path(const DioramaScene *scene, size_t index);
const char *diorama_diagnostic_message(const DioramaScene *scene, size_t index);
const char *diorama_diagnostic_code(const DioramaScene *scene, size_t index);

/* Entities after expansion; a parent comes before its children. Names are made on request: each
 * lasts until the next call of a _name function on the same scene. */
size_t diorama_entity_count(const DioramaScene *scene);
const char *diorama_entity_name(DioramaScene *scene, size_t index);
const char *diorama_entity_mesh(const DioramaScene *scene, size_t index); /* Null for a group. */
const char *diorama_entity_material(const DioramaScene *scene, size_t index); /* Null if unnamed. */
/* Local to world at `time` seconds, column by column: the position is at 12, 13 and 14. */
bool diorama_entity_transform(const DioramaScene *scene, size_t index, double time, float out[16]);
/* False for an entity at the top. */
bool diorama_entity_parent(const DioramaScene *scene, size_t index, size_t *out);

/* Front faces wind clockwise. Later versions may add members at the end. */
typedef struct DioramaShape {
    size_t vertex_count, index_count;
    const float *positions; /* Three numbers for each vertex. */
    const float *normals;   /* Three; null if the scene wrote the mesh out with none. */
    const float *uvs;       /* Two; (0, 0) is an image's top left. */
    const float *colors;    /* Three, linear; or null. */
    const uint32_t *indices;
    unsigned corners; /* 3 for triangles, 2 for lines and 1 for points. */
} DioramaShape;

/* Entities with equal meshes get the same pointer. Null for a group, and for a model, whose path is
 * the entity's value "mesh.file". */
const DioramaShape *diorama_entity_shape(DioramaScene *scene, size_t index);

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

/* The first is the scene's "camera", whose name is null. The matrices are column by column, for a
 * picture of that size. A camera with no position has none. */
size_t diorama_camera_count(const DioramaScene *scene);
const char *diorama_camera_name(const DioramaScene *scene, size_t index);
bool diorama_camera_matrices(const DioramaScene *scene, size_t index, double time, unsigned width,
                             unsigned height, float view[16], float projection[16]);

typedef struct DioramaValue {
    size_t count; /* Of numbers. A colour has four, which are linear; true is 1 and false 0. */
    double numbers[4];
    const char *text; /* A string, or a file's path from the working folder; else null. */
    const char *json; /* A list or an object, as the files give it; else null. */
} DioramaValue;

/* Any value by its PATH, such as "lights.sun.intensity" or "x-game.gravity", after includes, names,
 * "extends", defaults and keys. False if there is none. The last two start from one copy of an
 * entity or a light, with a PATH such as "tint", "material.diffuse_map" or "range". */
bool diorama_value(DioramaScene *scene, const char *path, double time, DioramaValue *out);
bool diorama_entity_value(DioramaScene *scene, size_t index, const char *path, double time,
                          DioramaValue *out);
bool diorama_light_value(DioramaScene *scene, size_t index, const char *path, double time,
                         DioramaValue *out);

#ifdef __cplusplus
}
#endif

#endif
