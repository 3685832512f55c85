/* Draws blended instances from the farthest to the nearest. */
#include "render/passes.h"

#include <stdlib.h>

typedef struct Blended {
    float depth;
    uint32_t batch;
    Instance instance;
} Blended;

static int compare_blended(const void *left, const void *right)
{
    const Blended *a = left, *b = right;
    if (a->depth != b->depth) {
        return a->depth > b->depth ? -1 : 1;
    }
    const uint32_t ties[][2] = {{a->instance.entity, b->instance.entity},
                                {a->instance.part, b->instance.part},
                                {a->batch, b->batch}};
    const uint32_t *tie = ties[ties[0][0] != ties[0][1] ? 0 : ties[1][0] != ties[1][1] ? 1 : 2];
    return (tie[0] > tie[1]) - (tie[0] < tie[1]);
}

static void draw_sorted(Renderer *renderer, const Blended *sorted, size_t count)
{
    Instance *instances = NEW(Instance, count);
    for (size_t i = 0; i < count; i++) {
        instances[i] = sorted[i].instance;
    }
    const GpuSlice stream = gpu_transient(renderer->gpu, instances, count * sizeof *instances);
    free(instances);
    MeshPass pass = color_pass(renderer);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const Batch *batch = &renderer->stage->batches.items[sorted[first].batch];
        PipelineRequest request = mesh_request(renderer->stage, &pass, batch);
        /* A double-sided mesh shows its far side through its near one, so that goes first. */
        const bool two_sides = batch->material->values.double_sided && !request.state.lines;
        for (end = first + 1;
             !two_sides && end < count && sorted[end].batch == sorted[first].batch;) {
            end++;
        }
        for (int side = 0; side <= two_sides; side++) {
            request.state.cull = !two_sides ? request.state.cull
                                 : side     ? GPU_CULL_BACK
                                            : GPU_CULL_FRONT;
            GpuDraw draw = mesh_draw(renderer, &pass, batch, &request);
            draw.instances = stream;
            draw.first_instance = (uint32_t)first;
            draw.instance_count = (uint32_t)(end - first);
            gpu_draw(renderer->gpu, &draw);
        }
    }
    renderer->counts.drawn += (uint32_t)count;
}

void pass_transparent(Renderer *renderer)
{
    const Stage *stage = renderer->stage;
    ARRAY(Blended) list = {0};
    for (uint32_t b = 0; b < stage->batches.count; b++) {
        const Batch *batch = &stage->batches.items[b];
        const Material *material = &batch->material->values;
        for (const InstanceRange *run = material->alpha_mode == ALPHA_BLEND && material->depth_test
                                            ? batch->first_range
                                            : NULL;
             run; run = run->next) {
            for (uint32_t entity = run->first_entity;
                 entity < run->first_entity + run->entity_count; entity++) {
                const Mat4 world = entity_transform(&stage->scene, entity, &renderer->shot.moment);
                for (uint32_t part = run->first_part; part < run->first_part + run->part_count;
                     part++) {
                    const Vec3 center = transform_point(
                        world, transform_point(stage->parts.items[part],
                                               box_sphere(batch->mesh->bounds).center));
                    const float depth = glms_vec3_dot(glms_vec3_sub(center, renderer->view.eye),
                                                      renderer->view.forward);
                    ARRAY_PUSH(list, (Blended){isnan(depth) ? 0 : depth, b, {entity, part}});
                }
            }
        }
    }
    if (list.count) {
        qsort(list.items, list.count, sizeof *list.items, compare_blended);
        draw_sorted(renderer, list.items, list.count);
    }
    free(list.items);
}
