/* The floor grid and the axes, as lines. */
#include "render/passes.h"

#include <stdlib.h>

typedef struct GuideVertex {
    Vec3 position;
    Vec4 color; /* Alpha is how much it is pulled toward the eye. */
} GuideVertex;

typedef ARRAY(GuideVertex) GuideLines;

static void add_line(GuideLines *lines, Vec3 from, Vec3 to, Vec4 color)
{
    ARRAY_PUSH(*lines, (GuideVertex){from, color});
    ARRAY_PUSH(*lines, (GuideVertex){to, color});
}

void upload_guides(Renderer *renderer)
{
    const Scene *scene = &renderer->stage->scene;
    const Guides *guides = &scene->file.guides;
    const FloorGrid *grid = &guides->grid;
    const float half = grid->record.node ? grid->size / 2 : 50;
    GuideLines lines = {0};
    const int each_side = grid->record.node ? (int)(half / grid->spacing + 1e-3F) : -1;
    for (int i = -each_side; i <= each_side; i++) {
        const float at = (float)i * grid->spacing;
        const Vec4 color = glms_vec4(color_linear(grid->color, scene->raw), 0.5F);
        add_line(&lines, VEC3(at, 0, -half), VEC3(at, 0, half), color);
        add_line(&lines, VEC3(-half, 0, at), VEC3(half, 0, at), color);
    }
    for (int axis = 0; axis < 3 && guides->axes; axis++) {
        Vec3 direction = VEC3(0, 0, 0);
        direction.raw[axis] = 1;
        add_line(&lines, VEC3(0, 0, 0), glms_vec3_scale(direction, half), glms_vec4(direction, 1));
    }
    const size_t size = lines.count * sizeof(GuideVertex);
    renderer->guide_vertex_count = (uint32_t)lines.count;
    renderer->guides =
        size ? resident_bytes(renderer, hash_bytes(0, lines.items, size),
                              &(GpuBufferDesc){.label = "guides", .size = size}, lines.items)
             : NULL;
    free(lines.items);
}

void pass_guides(Renderer *renderer)
{
    static const GpuAttribute attributes[] = {
        {"POSITION", GPU_FLOAT3, offsetof(GuideVertex, position), false},
        {"COLOR", GPU_FLOAT4, offsetof(GuideVertex, color), false},
        {0}};
    if (!renderer->guides) {
        return;
    }
    PipelineRequest request = {.label = "guides",
                               .first.program = PROGRAM_GUIDE_VERTEX,
                               .pixel.program = PROGRAM_GUIDE_PIXEL,
                               .attributes = attributes,
                               .state = renderer->state};
    request.state.lines = true;
    request.state.depth = GPU_DEPTH_WRITE;
    const uint32_t count = renderer->guide_vertex_count;
    gpu_draw(renderer->gpu,
             &(GpuDraw){.pipeline = find_pipeline(renderer, &request),
                        .target = &renderer->target,
                        .bindings = &renderer->bindings,
                        .vertices = {renderer->guides, 0, count * sizeof(GuideVertex), 0},
                        .vertex_stride = sizeof(GuideVertex),
                        .count = count});
    renderer->counts.draw_calls++;
}
