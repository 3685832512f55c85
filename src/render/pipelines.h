/* Builds pipelines on first use, and keeps them by the content of their shaders. */
#ifndef RENDER_PIPELINES_H
#define RENDER_PIPELINES_H

#include "gpu/gpu.h"
#include "stage/shader_library.h"

typedef struct Pipelines Pipelines;

typedef enum PipelineKind {
    PIPELINE_COLOR,      /* A vertex shader and a pixel shader. */
    PIPELINE_DEPTH_ONLY, /* A vertex shader alone. */
    PIPELINE_COMPUTE,
} PipelineKind;

typedef struct PipelineRequest {
    const char *label;
    PipelineKind kind;
    Variant vertex, pixel, compute; /* Those that the kind lacks are ignored. */
    bool has_geometry;              /* A geometry shader follows the vertex shader. */
    Variant geometry;
    const GpuAttribute *attributes;
    GpuState state;
} PipelineRequest;

static inline PipelineRequest pipeline_for_compute(Variant compute)
{
    return (PipelineRequest){.label = "compute", .kind = PIPELINE_COMPUTE, .compute = compute};
}

Pipelines *pipelines_create(Gpu *gpu);
void pipelines_destroy(Pipelines *pipelines); /* Accepts null. */

/* Builds one ahead of its use. This alone may be called from any thread. */
bool pipelines_warm(Pipelines *pipelines, const ShaderSet *shaders, const PipelineRequest *request,
                    Error *error);

/* Later calls use these shaders, which are borrowed until the next call of this. */
void pipelines_use_shaders(Pipelines *pipelines, const ShaderSet *shaders);

/* While this is on, a program of which the stage loaded no variant is a failure. */
void pipelines_insist_on_listed(Pipelines *pipelines, bool insists);

/* These two return null after a failure, and drawing with no pipeline does nothing. So a pass need
 * not check: the first failure is kept, for pipelines_take_error. */
const GpuPipeline *pipelines_find(Pipelines *pipelines, const PipelineRequest *request);
const Shader *pipelines_find_shader(Pipelines *pipelines, Variant variant); /* A new reference. */

bool pipelines_take_error(Pipelines *pipelines, Error *error); /* True if there was none. */
bool pipelines_have_failed(const Pipelines *pipelines);        /* Since the last error was taken. */

#endif
