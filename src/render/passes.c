#include "render/passes.h"

#include "render/raster/blended.h"
#include "render/raster/guides.h"
#include "render/raster/opaque.h"
#include "render/raster/sky.h"

/* The frame, top to bottom. A pass that the frame does not use returns at once. */
DrawnFrame passes_draw_frame(Passes *passes, const PassContext *context)
{
    Culler *culler = &passes->culler;

    const Geometry geometry = geometry_place(&passes->geometry, context);
    GpuResource *tally = cull_begin_frame(culler, context);
    GpuResource *shadow_atlas = shadows_draw(&passes->shadows, context, &geometry, culler);
    const Lighting lighting = lights_send(&passes->lights, context, shadow_atlas);

    const SceneTarget target = target_clear(&passes->target, context);
    opaque_draw(context, &geometry, &lighting, culler, &target);
    sky_draw(context, &lighting, &target);
    guides_draw(context, &lighting, &target);
    blended_draw(context, &geometry, &lighting, &passes->backdrops, &target);
    opaque_draw_on_top(context, &geometry, &lighting, culler, &passes->backdrops, &target);

    const Finished finished =
        post_run(&passes->post, context, target.images.color, target.state.samples);
    return (DrawnFrame){.geometry = geometry,
                        .shadow_atlas = shadow_atlas,
                        .tally = tally,
                        .target = target,
                        .finished = finished};
}
