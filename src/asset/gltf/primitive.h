/* One primitive on its way to being a mesh. */
#ifndef ASSET_GLTF_PRIMITIVE_H
#define ASSET_GLTF_PRIMITIVE_H

#include "asset/gltf/accessors.h"

typedef struct MeshDraft {
    const GltfPrimitive *primitive;
    Mesh *mesh;                   /* Null if it has nothing to draw. */
    MeshRig *rig;                 /* Or null. */
    const uint32_t *file_indices; /* With a rig: the mesh's, before any vertex was copied. */

    /* Primitives often share one long list of vertices, so each takes only those that it names. */
    uint32_t element_count;   /* Of its accessors. */
    const uint32_t *elements; /* Which of them each vertex is; null if all are taken. */
    uint32_t vertex_count;

    bool lacks_normals, has_zero_normals, has_packed_uvs, lacks_tangents;
    uint32_t tangent_uv_set;
} MeshDraft;

static inline uint32_t draft_element(const MeshDraft *draft, uint32_t vertex)
{
    return draft->elements ? draft->elements[vertex] : vertex;
}

/* For a draft with an empty mesh and its element count. Gives it its topology, its indices and its
 * choice of elements. */
void gltf_read_indices(Gltf *gltf, MeshDraft *draft);

/* Gives it a rig, if it has joints or morph targets; but for the rig's `file_vertices`. */
void gltf_read_rig(Gltf *gltf, MeshDraft *draft);

#endif
