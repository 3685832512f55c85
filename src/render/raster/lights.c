#include "render/raster/lights.h"

#include <assert.h>

static_assert(CLUSTERS_DOWN * CLUSTERS_DEEP % CLUSTER_GROUP_ROWS == 0, "groups cover the cells");

static GpuResource *send_list(LightsPass *pass, const PassContext *context)
{
    const FrameLights *lights = &context->frame->lights;
    const size_t size = lights->rows.count * sizeof(struct GpuLight);
    return pass_send(context, &pass->lights, "lights", GPU_RGBA32F, lights->rows.items, size);
}

static GpuResource *assign_clusters(LightsPass *pass, const PassContext *context,
                                    const Lighting *lighting)
{
    enum { ROWS = CLUSTERS_DOWN * CLUSTERS_DEEP };
    const uint64_t words = CLUSTER_SUMMARY_WORDS + context->frame->lights.constants.cluster_words;
    const uint64_t size = words * sizeof(uint32_t) * CLUSTERS_ACROSS * ROWS;
    GpuResource *clusters = pass_buffer(context, &pass->clusters, "clusters", GPU_R32U, size);
    GpuBindings bindings = pass_bindings(context, &context->frame->camera);
    bindings.constants[CONSTANTS_LIGHTING] = lighting->constants;
    bindings.resources[SLOT_LIGHTS] = lighting->lights;
    bindings.writable[WRITABLE_OUTPUT] = clusters;
    pass_dispatch(context, (Variant){.program = PROGRAM_CLUSTERS}, &bindings, 1,
                  ROWS / CLUSTER_GROUP_ROWS);
    return clusters;
}

/* A comparison sampler needs a depth texture, even one that is never read. */
static GpuResource *empty_atlas(LightsPass *pass, const PassContext *context)
{
    const GpuTextureDesc desc = {
        .label = "no shadows", .width = 1, .height = 1, .format = GPU_DEPTH};
    return pass_texture(context, &pass->no_shadows, &desc);
}

/* Nor is this read, but its slot must hold a texture of integers. */
static GpuResource *empty_openness(LightsPass *pass, const PassContext *context)
{
    const GpuTextureDesc desc = {
        .label = "no openness", .width = 1, .height = 1, .format = GPU_RGBA32U};
    return pass_texture(context, &pass->no_openness, &desc);
}

static GpuResource *empty_penumbras(LightsPass *pass, const PassContext *context)
{
    const GpuTextureDesc desc = {
        .label = "no penumbras", .width = 1, .height = 1, .format = GPU_R32U, .layer_count = 1};
    return pass_texture(context, &pass->no_penumbras, &desc);
}

static Lighting send(LightsPass *pass, const PassContext *context, Shade shade,
                     const struct LightingConstants *constants, uint32_t features)
{
    const FrameData *frame = context->frame;
    const Sky no_sky = {0};
    const Sky *sky = frame->scenery->sky ? frame->scenery->sky : &no_sky;
    Lighting lighting = {.constants = PASS_CONSTANTS(context, *constants),
                         .panorama = uploads_image(context->uploads, sky->panorama),
                         .reflections = uploads_image(context->uploads, sky->reflections),
                         .irradiance = uploads_image(context->uploads, sky->irradiance)};
    if (features & FEATURE_SHADOWS) {
        lighting.shadow_constants = PASS_CONSTANTS(context, frame->shadows.constants);
        lighting.shadow_atlas =
            shade.shadow_atlas ? shade.shadow_atlas : empty_atlas(pass, context);
        lighting.penumbras = shade.penumbras ? shade.penumbras : empty_penumbras(pass, context);
    }
    lighting.openness = shade.openness ? shade.openness : empty_openness(pass, context);
    if (features & FEATURE_LIGHT_LIST) {
        lighting.lights = send_list(pass, context);
        /* With no clusters, the slot must still hold some integers. */
        lighting.clusters = constants->cluster_words ? assign_clusters(pass, context, &lighting)
                                                     : context->uploads->instances;
    }
    return lighting;
}

Lighting lights_send(LightsPass *pass, const PassContext *context, Shade shade)
{
    const FrameStyle *style = &context->frame->style;
    const uint32_t features = program_features(style->color_program, style->lighting_features);
    return send(pass, context, shade, &context->frame->lights.constants, features);
}

Lighting lights_send_for_probe(LightsPass *pass, const PassContext *context, Shade shade)
{
    struct LightingConstants constants = context->frame->lights.constants;
    constants.cluster_words = 0;
    return send(pass, context, shade, &constants, program_features(PROGRAM_MESH_PROBE, 0));
}

void lighting_bind(const Lighting *lighting, GpuBindings *bindings)
{
    bindings->constants[CONSTANTS_LIGHTING] = lighting->constants;
    bindings->constants[CONSTANTS_SHADOWS] = lighting->shadow_constants;
    bindings->resources[SLOT_LIGHTS] = lighting->lights;
    bindings->resources[SLOT_CLUSTERS] = lighting->clusters;
    bindings->resources[SLOT_SHADOWS] = lighting->shadow_atlas;
    bindings->resources[SLOT_OPENNESS] = lighting->openness;
    bindings->resources[SLOT_PENUMBRAS] = lighting->penumbras;
    bindings->resources[SLOT_PANORAMA] = lighting->panorama;
    bindings->resources[SLOT_REFLECTIONS] = lighting->reflections;
    bindings->resources[SLOT_IRRADIANCE] = lighting->irradiance;
}
