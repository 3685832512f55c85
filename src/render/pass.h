/* What every pass is given, and the few things that all of them do.
 *
 * A pass is one file. It keeps its textures and buffers in a state struct of its own, takes what
 * earlier passes made as arguments, and returns what it makes. passes.c calls them in order. A
 * pass checks for no failure: the first one is kept, later calls do nothing, and the renderer
 * reports it. */
#ifndef RENDER_PASS_H
#define RENDER_PASS_H

#include "frame/frame_data.h"
#include "gpu/gpu.h"
#include "render/pipelines.h"
#include "render/uploads.h"
#include "shared/slots.h"

/* A texture or a buffer that a pass keeps from frame to frame. Zeroed is none. The renderer
 * releases it, so it must lie in a state struct that lasts as long as the renderer. */
typedef struct FrameResource {
    GpuResource *resource;
    uint64_t key; /* Of what it was made for. */
} FrameResource;

typedef ARRAY(FrameResource *) FrameResources;

typedef struct FrameCounts {
    uint32_t drawn;      /* Instances in the picture. */
    uint32_t draw_calls; /* Of meshes and guides, with shadows. Passes over the screen add none. */
    uint64_t triangles;  /* Of meshes in the picture, each time that they are drawn. */
    uint64_t shadow_triangles;
} FrameCounts;

typedef struct PassContext {
    const FrameData *frame;
    Gpu *gpu;
    Pipelines *pipelines;
    Uploads *uploads;
    FrameResources *resources; /* All that have been made. */
    FrameCounts *counts;
} PassContext;

/* These return the kept resource, and make it again only when its size or format changes. */
GpuResource *pass_texture(const PassContext *context, FrameResource *kept,
                          const GpuTextureDesc *desc);
GpuResource *pass_buffer(const PassContext *context, FrameResource *kept, const char *label,
                         GpuFormat format, uint64_t size); /* Shaders can write it. */
GpuResource *pass_full_target(const PassContext *context, FrameResource *kept, const char *label,
                              GpuFormat format); /* As large as the picture. */
GpuResource *pass_full_image(const PassContext *context, FrameResource *kept, const char *label,
                             GpuFormat format); /* The same, for a compute shader to write. */

/* The same as pass_buffer, for one that several uses share. It keeps the largest size asked for. */
GpuResource *pass_scratch(const PassContext *context, FrameResource *kept, const char *label,
                          GpuFormat format, uint64_t size);

/* A pass_buffer, filled with these bytes. */
GpuResource *pass_send(const PassContext *context, FrameResource *kept, const char *label,
                       GpuFormat format, const void *bytes, uint64_t size);

/* A buffer that shaders only read, and that gpu_upload fills once. It is made anew at each call. */
GpuResource *pass_fixed_buffer(const PassContext *context, FrameResource *kept, const char *label,
                               GpuFormat format, uint64_t size);

/* For a resource that is kept by some other key. If this is true, set `kept->resource` at once. */
bool pass_must_make(const PassContext *context, FrameResource *kept, uint64_t key);

/* Sends a struct of shaders/shared, for GpuBindings.constants. It lasts for this frame. */
#define PASS_CONSTANTS(context, constants) \
    gpu_transient((context)->gpu, &(constants), sizeof(constants))

/* Bindings with only the view's constants in them. */
GpuBindings pass_bindings(const PassContext *context, const FrameView *view);

/* The params and textures of a user's shader, as this variant of it takes them. */
GpuUserBindings pass_user_bindings(const PassContext *context, const UserShader *user,
                                   Variant variant);

uint32_t groups_for(uint32_t count, uint32_t group_size); /* Rounds up. */

void pass_dispatch(const PassContext *context, Variant compute, const GpuBindings *bindings,
                   uint32_t groups_x, uint32_t groups_y);

/* With the counts that gpu_dispatch_indirect takes. */
void pass_dispatch_indirect(const PassContext *context, Variant compute,
                            const GpuBindings *bindings, GpuResource *arguments, uint32_t index);

/* A thread for each of `threads.count` things, for a shader that includes raster/threads.hlsli. It
 * binds the constants, and does nothing if there are none. */
void pass_dispatch_threads(const PassContext *context, Program program, GpuBindings *bindings,
                           struct ThreadConstants threads);

/* A pixel shader that runs over the whole of a target. Its input is screen.hlsl's ScreenPoint. */
typedef struct ScreenDraw {
    Variant pixel;
    GpuTarget target;
    GpuState state; /* Its format and its samples are the target's. */
    const GpuBindings *bindings;
} ScreenDraw;

void pass_draw_screen(const PassContext *context, const ScreenDraw *draw);

/* Reports any failure so far; or else waits for the GPU, and copies what a pass has made. */
bool pass_read(const PassContext *context, GpuResource *resource, void *out, size_t size,
               Error *error);

#endif
