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
    bool is_exact; /* It takes vertices, and not bounds. */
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

/* One drawing of a mesh, at one moment. */
typedef struct Drawing {
    const Batch *batch;
    const Part *part;
    uint32_t entity;
    const Moment *moment;
} Drawing;

static void add_vertices(Slicer *slicer, const Drawing *drawing, Mat4 view_from_mesh)
{
    const Mesh *mesh = drawing->batch->mesh;
    const Part *part = drawing->part;
    BendPose pose = {0};
    if (drawing->batch->binding) {
        const PoseTime time =
            actor_time(part->actor, &slicer->stage->scene, drawing->entity, drawing->moment);
        pose = puppet_pose_bend(part->actor->puppet, part->bend, &time);
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const Vertex *vertex = &mesh->vertices.items[i];
        const Vec3 position = drawing->batch->binding
                                  ? binding_bend(drawing->batch->binding, vertex, &pose)
                                  : vertex->position;
        add_point(slicer, glms_mat4_mulv3(view_from_mesh, position, 1));
    }
    bend_pose_release(&pose);
}

static void add_drawing(Slicer *slicer, const Drawing *drawing, Mat4 view_from_entity)
{
    const PlacedBox placed = part_place(drawing->part, drawing->batch->mesh, &slicer->stage->scene,
                                        drawing->entity, drawing->moment);
    const Mat4 view_from_box = glms_mat4_mul(view_from_entity, placed.entity_from_box);
    const float margin = material_displacement(drawing->batch->material);
    if (slicer->is_exact && margin == 0) {
        add_vertices(slicer, drawing, view_from_box);
    } else {
        add_corners(slicer, box_grow(placed.box, margin), view_from_box);
    }
}

static void add_range(Slicer *slicer, const Batch *batch, const InstanceRange *range,
                      const Moment *moment)
{
    const Stage *stage = slicer->stage;
    for (uint32_t copy = 0; copy < range->entity_count; copy++) {
        Drawing drawing = {.batch = batch, .entity = range->first_entity + copy, .moment = moment};
        const Mat4 world = entity_transform(&stage->scene, drawing.entity, moment);
        const Mat4 view_from_entity = glms_mat4_mul(slicer->view_from_world, world);
        for (uint32_t i = 0; i < range->part_count; i++) {
            drawing.part = &stage->parts.items[range->first_part + i];
            add_drawing(slicer, &drawing, view_from_entity);
        }
    }
}

static size_t moments_of(const Slicer *slicer, const InstanceRange *range)
{
    if (!range->is_framed) {
        return 0;
    }
    return range->follows_time ? slicer->stage->framed_times.count : 1;
}

static uint64_t count_vertices(const Slicer *slicer)
{
    uint64_t count = 0;
    for (size_t i = 0; i < slicer->stage->batches.count; i++) {
        const Batch *batch = &slicer->stage->batches.items[i];
        for (const InstanceRange *range = batch->first_range; range; range = range->next) {
            const uint64_t drawings = (uint64_t)range->entity_count * range->part_count;
            count += drawings * moments_of(slicer, range) * batch->mesh->vertices.count;
        }
    }
    return count;
}

static void add_batches(Slicer *slicer)
{
    const Stage *stage = slicer->stage;
    slicer->is_exact = count_vertices(slicer) <= MOST_VERTICES;
    for (size_t i = 0; i < stage->batches.count; i++) {
        const Batch *batch = &stage->batches.items[i];
        for (const InstanceRange *range = batch->first_range; range; range = range->next) {
            for (size_t index = 0; index < moments_of(slicer, range); index++) {
                const Moment moment = {
                    .time = range->follows_time ? stage->framed_times.items[index] : 0};
                add_range(slicer, batch, range, &moment);
            }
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
    if (stage->instance_count <= MOST_INSTANCES && stage->framed_times.count > 0) {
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
