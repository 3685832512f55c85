#include "asset/mesh_bent_error.h"

#include "asset/mesh_error.h"
#include "base/parallel.h"

#include <math.h>
#include <stdlib.h>

/* In all the poses together. A larger mesh is measured in fewer, though never under the least. */
enum { MOST_BENT_TRIANGLES = 50000, FEWEST_POSES = 4 };

typedef struct Measuring {
    const Original *original;
    const Mesh *simpler;
    float known; /* The error is no less. */
    size_t pose_count;
    float *errors; /* For each pose. */
} Measuring;

/* Only its positions are bent. */
static Mesh *bend_mesh(const Mesh *source, const Binding *binding, const BendPose *pose)
{
    Mesh *mesh = mesh_copy_unfinished(0, source);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        Vertex *vertex = &mesh->vertices.items[i];
        vertex->position = binding_bend(binding, vertex, pose);
    }
    mesh_finish(mesh);
    return mesh;
}

static void measure_pose(void *context, size_t index)
{
    const Measuring *work = context;
    const Bending *bending = work->original->bending;
    const size_t spread = (2 * index + 1) * bending->pose_count / (2 * work->pose_count);
    const BendPose *pose = &bending->poses[spread];
    Mesh *full = bend_mesh(work->original->mesh, bending->binding, pose);
    Mesh *simpler = bend_mesh(work->simpler, bending->binding, pose);
    work->errors[index] = mesh_measure_shape(full, simpler, work->known * bending->stretch);
    shared_release(full);
    shared_release(simpler);
}

float mesh_measure_bent_error(const Original *original, const Mesh *simpler, float unbent_error)
{
    const Bending *bending = original->bending;
    const size_t affordable = MOST_BENT_TRIANGLES / mesh_triangle_count(original->mesh);
    Measuring work = {.original = original,
                      .simpler = simpler,
                      .known = unbent_error,
                      .pose_count = MIN(bending->pose_count, MAX(affordable, FEWEST_POSES))};
    work.errors = NEW(float, work.pose_count);
    parallel_for(work.pose_count, measure_pose, &work);
    float worst = 0;
    for (size_t i = 0; i < work.pose_count; i++) {
        worst = fmaxf(worst, work.errors[i]);
    }
    free(work.errors);
    return worst / bending->stretch;
}
