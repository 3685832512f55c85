/* Binds a material as it is in this frame: its constants, its maps and their samplers. */
#ifndef RENDER_MATERIALS_H
#define RENDER_MATERIALS_H

#include "render/pass.h"

void material_bind(const PassContext *context, const GpuMaterial *material, GpuBindings *bindings);

#endif
