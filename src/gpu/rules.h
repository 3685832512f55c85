/* What Windows enforces and vkd3d lets pass. Each returns null, or the rule that would be broken.
 */
#ifndef GPU_RULES_H
#define GPU_RULES_H

#include "gpu/device.h"

const char *rule_transition(const GpuResource *resource, D3D12_RESOURCE_STATES after);
const char *rule_slice(const Gpu *gpu, GpuSlice slice, uint64_t alignment);
const char *rule_footprint(const D3D12_PLACED_SUBRESOURCE_FOOTPRINT *footprint);
const char *rule_table_entry(const GpuResource *resource, BindingShape shape, bool writable);
const char *rule_no_feedback(const GpuResource *read, const GpuPipeline *pipeline,
                             const GpuBindings *bindings, const GpuTarget *target);
const char *rule_target(const GpuPipeline *pipeline, const GpuTarget *target);
const char *rule_clear(const GpuResource *target, const float color[4]);
const char *rule_finished(uint64_t submission, uint64_t completed);
const char *rule_linkage(const Shader *earlier, const Shader *later); /* `later` may be null. */
const char *rule_dispatch(uint32_t x, uint32_t y);

#endif
