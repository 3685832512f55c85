#include "render/trace/sources.h"

#include "render/trace/light_tree.h"
#include "render/trace/odds.h"

#include <stdlib.h>

static void send_lights(Sources *sources, const PassContext *context)
{
    const FrameTrace *trace = &context->frame->trace;
    const size_t count = trace->lights.count;
    pass_send(context, &sources->lights, "traced lights", GPU_RGBA32F, trace->lights.items,
              count * sizeof(struct GpuLight));
    pass_send(context, &sources->light_colors, "light colors", GPU_RGBA32F,
              trace->light_colors.items, count * sizeof(Vec4));

    const LightTree tree =
        light_tree_make(trace->lights.items, trace->light_colors.items, (uint32_t)count);
    pass_send(context, &sources->light_nodes, "light nodes", GPU_RGBA32U, tree.nodes,
              tree.node_count * sizeof(struct LightNode));
    sources->light_root = tree.root;
    free(tree.nodes);
}

static void send_sky_odds(Sources *sources, const PassContext *context)
{
    const struct LightingConstants *lighting = &context->frame->lights.constants;
    float *odds = NEW(float, SKY_ODDS_COUNT);
    sources->has_sky_odds = lighting->sky_light > 0 &&
                            odds_of_sky(context->frame->scenery->sky->panorama, lighting, odds);
    pass_send(context, &sources->sky_odds, "sky odds", GPU_R32F, odds,
              SKY_ODDS_COUNT * sizeof *odds);
    free(odds);
}

static void send_material_rows(Sources *sources, const PassContext *context)
{
    const Scenery *scenery = context->frame->scenery;
    struct MaterialRow *rows = NEW(struct MaterialRow, scenery->material_count);
    for (size_t i = 0; i < scenery->material_count; i++) {
        rows[i] = frame_material_constants(context->frame, scenery->materials[i])->row;
    }
    pass_send(context, &sources->material_rows, "traced materials", GPU_RGBA32F, rows,
              scenery->material_count * sizeof *rows);
    free(rows);
}

void sources_send(Sources *sources, const PassContext *context)
{
    send_lights(sources, context);
    send_sky_odds(sources, context);
    send_material_rows(sources, context);
}

void sources_bind(const Sources *sources, const PassContext *context, GpuBindings *bindings)
{
    const Sky no_sky = {0};
    const Sky *sky = context->frame->scenery->sky ? context->frame->scenery->sky : &no_sky;
    bindings->constants[CONSTANTS_LIGHTING] =
        PASS_CONSTANTS(context, context->frame->lights.constants);
    bindings->resources[SLOT_PANORAMA] = uploads_image(context->uploads, sky->panorama);
    bindings->resources[SLOT_REFLECTIONS] = uploads_image(context->uploads, sky->reflections);
    bindings->resources[SLOT_SKY_ODDS] = sources->sky_odds.resource;
    bindings->resources[SLOT_LIGHTS] = sources->lights.resource;
    bindings->resources[SLOT_LIGHT_COLORS] = sources->light_colors.resource;
    bindings->resources[SLOT_LIGHT_NODES] = sources->light_nodes.resource;
    bindings->resources[SLOT_MATERIALS] = sources->material_rows.resource;
}
