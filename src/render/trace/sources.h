/* Sends what traced surfaces are lit by and made of: the lights, the sky and the materials' rows.
 */
#ifndef RENDER_TRACE_SOURCES_H
#define RENDER_TRACE_SOURCES_H

#include "render/pass.h"

/* Zeroed to start. */
typedef struct Sources {
    FrameResource lights, light_colors, light_nodes, sky_odds, material_rows;
    uint32_t light_root;
    bool has_sky_odds;
} Sources;

void sources_send(Sources *sources, const PassContext *context);
void sources_bind(const Sources *sources, const PassContext *context, GpuBindings *bindings);

#endif
