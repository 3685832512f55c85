/* Finds a few points around all that is drawn, far closer than a box, for a camera's "fill".
 *
 * The scene is cut into slices along the view of a camera with no position. The corners of each
 * slice's bounds are the points. */
#include "stage/cameras.h"
#include "stage/staging.h"

enum {
    SLICE_COUNT = 32,
    /* Past the first, a mesh's bounds stand for it. Past the second, the scene's do for all. */
    MOST_VERTICES = 4000000,
    MOST_INSTANCES = 100000,
};

typedef struct Slicer {
    const Stage *stage;
    Mat4 view_from_world;
    float nearest, slices_per_unit;
    Box slices[SLICE_COUNT];
} Slicer;

static void add_point(Slicer *slicer, Vec3 in_view)
{
    const float place = (in_view.z - slicer->nearest) * slicer->slices_per_unit;
    Box *slice = &slicer->slices[place > 0 ? (size_t)MIN(place, SLICE_COUNT - 1) : 0];
    slice->low = glms_vec3_minv(slice->low, in_view);
    slice->high = glms_vec3_maxv(slice->high, in_view);
}

static void add_corners(Slicer *slicer, Box box, Mat4 view_from_box)
{
    for (int corner = 0; corner < BOX_CORNERS; corner++) {
        add_point(slicer, transform_point(view_from_box, box_corner(box, corner)));
    }
}

static void add_instance(Slicer *slicer, const Batch *batch, Mat4 view_from_mesh, bool is_exact)
{
    const Mesh *mesh = batch->mesh;
    const float margin = material_displacement(batch->material);
    if (!is_exact || margin > 0) {
        add_corners(slicer, box_grow(mesh->bounds, margin), view_from_mesh);
        return;
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        add_point(slicer, glms_mat4_mulv3(view_from_mesh, mesh->vertices.items[i].position, 1));
    }
}

static void add_range(Slicer *slicer, const Batch *batch, const InstanceRange *range, bool is_exact)
{
    const Stage *stage = slicer->stage;
    for (uint32_t entity = 0; entity < range->entity_count; entity++) {
        const Mat4 world =
            entity_transform(&stage->scene, range->first_entity + entity, &(Moment){0});
        const Mat4 view_from_entity = glms_mat4_mul(slicer->view_from_world, world);
        for (uint32_t i = 0; i < range->part_count; i++) {
            const Part *part = &stage->parts.items[range->first_part + i];
            add_instance(slicer, batch, glms_mat4_mul(view_from_entity, part->entity_from_mesh),
                         is_exact);
        }
    }
}

static void add_batches(Slicer *slicer)
{
    const Stage *stage = slicer->stage;
    uint64_t vertex_count = 0;
    for (size_t i = 0; i < stage->batches.count; i++) {
        const Batch *batch = &stage->batches.items[i];
        vertex_count += (uint64_t)batch->instance_count * batch->mesh->vertices.count;
    }
    for (size_t i = 0; i < stage->batches.count; i++) {
        const Batch *batch = &stage->batches.items[i];
        for (const InstanceRange *range = batch->first_range; range; range = range->next) {
            add_range(slicer, batch, range, vertex_count <= MOST_VERTICES);
        }
    }
}

static bool any_camera_fills(const Scene *scene)
{
    for (size_t i = 0; i < scene->cameras.count; i++) {
        if (scene->cameras.items[i].fill > 0) {
            return true;
        }
    }
    return scene->file.camera.fill > 0;
}

void stage_trace_outline(Stage *stage)
{
    if (!any_camera_fills(&stage->scene) || box_is_empty(stage->framed_bounds)) {
        return;
    }
    const Mat4 world_from_view = camera_axes(FRAMING_DIRECTION, VEC3(0, 1, 0));
    Slicer slicer = {.stage = stage, .view_from_world = glms_mat4_transpose(world_from_view)};
    const Box whole = box_transform(stage->framed_bounds, slicer.view_from_world);
    slicer.nearest = whole.low.z;
    slicer.slices_per_unit = SLICE_COUNT / (whole.high.z - whole.low.z);
    for (size_t i = 0; i < SLICE_COUNT; i++) {
        slicer.slices[i] = box_empty();
    }
    if (stage->instance_count <= MOST_INSTANCES) {
        add_batches(&slicer);
    } else {
        add_corners(&slicer, stage->framed_bounds, slicer.view_from_world);
    }
    for (size_t i = 0; i < SLICE_COUNT; i++) {
        const Box slice = slicer.slices[i];
        for (int corner = 0; corner < BOX_CORNERS && !box_is_empty(slice); corner++) {
            ARRAY_PUSH(stage->outline, transform_point(world_from_view, box_corner(slice, corner)));
        }
    }
}
