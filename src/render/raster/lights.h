/* Sends the lights to the GPU, and sorts many of them into clusters. */
#ifndef RENDER_RASTER_LIGHTS_H
#define RENDER_RASTER_LIGHTS_H

#include "render/pass.h"

typedef struct LightsPass {
    FrameResource lights, clusters, no_shadows;
} LightsPass;

/* What a shader needs to light a surface. Only what the frame's shaders read is filled in. Its
 * constants last until the next submit. */
typedef struct Lighting {
    GpuSlice constants, shadow_constants;
    GpuResource *lights, *clusters, *shadow_atlas;
    GpuResource *panorama, *reflections, *irradiance;
} Lighting;

/* `shadow_atlas` is null if no light casts a shadow. */
Lighting lights_send(LightsPass *pass, const PassContext *context, GpuResource *shadow_atlas);

/* The same for a shader that has every feature, and visits every light. */
Lighting lights_send_for_probe(LightsPass *pass, const PassContext *context,
                               GpuResource *shadow_atlas);

void lighting_bind(const Lighting *lighting, GpuBindings *bindings);

#endif
