/* Sends the lights to the GPU, and sorts many of them into clusters. */
#ifndef RENDER_RASTER_LIGHTS_H
#define RENDER_RASTER_LIGHTS_H

#include "render/pass.h"

typedef struct LightsPass {
    FrameResource lights, clusters, no_shadows, no_openness, no_penumbras;
} LightsPass;

/* What a shader needs to light a surface. Only what the frame's shaders read is filled in. Its
 * constants last until the next submit. */
typedef struct Lighting {
    GpuSlice constants, shadow_constants;
    GpuResource *lights, *clusters, *shadow_atlas, *openness, *penumbras;
    GpuResource *panorama, *reflections, *irradiance;
} Lighting;

/* What keeps light from surfaces. Each is null if the frame has none. */
typedef struct Shade {
    GpuResource *shadow_atlas, *openness, *penumbras;
} Shade;

Lighting lights_send(LightsPass *pass, const PassContext *context, Shade shade);

/* The same for a shader that has every feature, and visits every light. */
Lighting lights_send_for_probe(LightsPass *pass, const PassContext *context, Shade shade);

void lighting_bind(const Lighting *lighting, GpuBindings *bindings);

#endif
