#include "render/materials.h"

#include <assert.h>

/* A map's number is its t register, and a common map's is its s register too. Make room for more in
 * shared/slots.h. */
static_assert(MAP_COUNT <= SLOT_BACKDROP, "the maps' textures come before the other resources");
static_assert(COMMON_MAP_COUNT <= SAMPLER_LINEAR_REPEAT, "the fixed samplers come after theirs");
static_assert(COMMON_MAP_COUNT == GPU_RARE_SLOTS_START && SLOT_ENTITIES == GPU_RARE_SLOTS_END,
              "the rare maps and the backdrops have the rare slots");
static_assert(COMMON_MAP_COUNT <= GPU_TABLE_SLOTS, "they fit the one table of samplers");

static GpuSampler map_sampler(const GpuMaterial *material, MapKind map)
{
    static const uint8_t filters[] = {[FILTER_LINEAR] = GPU_FILTER_LINEAR,
                                      [FILTER_POINT] = GPU_FILTER_POINT,
                                      [FILTER_ANISOTROPIC] = GPU_FILTER_ANISOTROPIC};
    static const uint8_t wraps[] = {[WRAP_REPEAT] = GPU_WRAP_REPEAT,
                                    [WRAP_CLAMP] = GPU_WRAP_CLAMP,
                                    [WRAP_MIRROR] = GPU_WRAP_MIRROR};
    if (!material->maps[map]) {
        return (GpuSampler){.filter = GPU_FILTER_POINT}; /* The quickest way to read white. */
    }
    const MapSampling *sampling = &material->sampling[map];
    return (GpuSampler){.filter = filters[sampling->filter],
                        .wrap_u = wraps[sampling->wrap_u],
                        .wrap_v = wraps[sampling->wrap_v]};
}

void material_bind(const PassContext *context, const GpuMaterial *material, GpuBindings *bindings)
{
    const FrameMaterial *keyed =
        material->keys ? &context->frame->keyed_materials[material->keys->index] : NULL;
    bindings->constants[CONSTANTS_PASS] = keyed ? PASS_CONSTANTS(context, keyed->constants)
                                                : uploads_material(context->uploads, material);
    for (MapKind map = 0; map < COMMON_MAP_COUNT; map++) {
        bindings->resources[map] = uploads_image(context->uploads, material->maps[map]);
        bindings->samplers[map] = map_sampler(material, map);
    }
    const struct LayerConstants *layers = context->frame->scenery->layer_constants[material->index];
    if (layers) {
        layers = keyed ? &keyed->layers : layers;
        bindings->constants[CONSTANTS_LAYERS] = PASS_CONSTANTS(context, *layers);
        for (MapKind map = COMMON_MAP_COUNT; map < MAP_COUNT; map++) {
            bindings->resources[map] = uploads_image(context->uploads, material->maps[map]);
        }
        bindings->samplers[MAP_HEIGHT] = map_sampler(material, material->rare_sampler);
    }
}
