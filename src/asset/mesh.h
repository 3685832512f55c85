/* Triangles, lines or points as CPU data. Front faces wind clockwise; UV (0, 0) is an image's top
 * left. */
#ifndef ASSET_MESH_H
#define ASSET_MESH_H

#include "base/geometry.h"
#include "base/memory.h"
#include "format/format.h"
#include "shared/levels.h"

typedef struct Vertex {
    Vec3 position, normal;
    float uv[4];       /* Two sets. */
    float tangent[4];  /* Along u. cross(normal, tangent) * w points up the image. */
    uint16_t color[4]; /* Linear. */
} Vertex;

/* How far a simpler mesh may be from the full one, in the mesh's units. */
typedef struct LevelError {
    float shape; /* The farthest that a point of either lies from the other. */
    float look;  /* That; or how far its texture has slid or a colour spread, if that is more. */
} LevelError;

typedef struct MeshLevel {
    uint32_t first_index, index_count;
    LevelError error;
} MeshLevel;

/* It is built by the functions below, and then finished. Let go of it with shared_release. */
typedef struct Mesh {
    Shared shared;
    ARRAY(Vertex) vertices;
    ARRAY(uint32_t) indices;
    MeshLevel levels[MAX_LEVELS]; /* The full mesh, then simpler ones. */
    uint32_t level_count;
    uint32_t topology;
    bool colored;     /* Its vertices were given colours. */
    bool has_normals; /* They were given normals, without which points cannot be lit. */
    bool has_backs;   /* Each level has all its triangles turned over, and then as they were. */
    Box bounds;
    float reach; /* From the origin to the farthest vertex. */
} Mesh;

Mesh *mesh_create(uint64_t key);
Mesh *mesh_copy_unfinished(uint64_t key, const Mesh *source); /* It has only one level. */
void mesh_reserve(Mesh *mesh, size_t vertex_count, size_t index_count);
/* Returns its index. It is white, and has the same coordinates in both sets. */
uint32_t mesh_add_vertex(Mesh *mesh, Vec3 position, Vec3 normal, float u, float v);
void mesh_add_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c);

void vertex_set_uv(Vertex *vertex, float u, float v); /* Of both sets. */
void vertex_set_color(Vertex *vertex, Vec3 color, float alpha);
/* After its normal. `up` points up the image, and only its side of the tangent matters. */
void vertex_set_tangent(Vertex *vertex, Vec3 tangent, Vec3 up);

static inline bool mesh_has_faces(const Mesh *mesh)
{
    return mesh->topology == TOPOLOGY_TRIANGLES;
}

/* Of a finished mesh, in full detail. */
static inline uint32_t mesh_triangle_count(const Mesh *mesh)
{
    return mesh->levels[0].index_count / 3;
}

/* Whether a finished mesh lies in the plane of two axes. Such meshes often get stacked in one. */
static inline bool mesh_is_card(const Mesh *mesh)
{
    return glms_vec3_min(glms_vec3_sub(mesh->bounds.high, mesh->bounds.low)) == 0;
}

/* Which faces share a normal where they meet. */
typedef struct Smoothing {
    float crease_degrees;   /* Those that bend by less than this; 0 gives flat faces. */
    const uint32_t *groups; /* Or null. One for each triangle: a number, or one of these two. */
} Smoothing;

enum { SMOOTH_NEVER = 0, SMOOTH_BY_CREASE = INT32_MAX }; /* Faces of any other group always do. */

/* These keep the order of the indices, but may change what each is. The first three are for
 * triangles. */
void mesh_make_normals(Mesh *mesh, Smoothing smoothing);
void mesh_flatten(Mesh *mesh);      /* Gives each corner its own vertex, with its face's normal. */
void mesh_mend_normals(Mesh *mesh); /* A vertex whose normal is zero takes that of a face. */
void mesh_make_tangents(Mesh *mesh, uint32_t uv_set); /* As MikkTSpace does. */
void mesh_unshare(Mesh *mesh);                        /* Gives each corner its own vertex. */
void mesh_weld(Mesh *mesh);                           /* Merges identical vertices. */

void mesh_finish(Mesh *mesh); /* Sets the bounds and the first level. */

/* Copies a finished mesh to the end of `mesh`, as its next level. That needs no finishing. */
void mesh_add_level(Mesh *mesh, const Mesh *source, LevelError error);
Mesh *mesh_with_backs(const Mesh *source, uint64_t key); /* A copy of a finished one. */

#endif
