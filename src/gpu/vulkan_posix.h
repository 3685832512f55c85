/* How vkd3d finds Vulkan's functions. Private to this folder. */
#ifndef GPU_VULKAN_POSIX_H
#define GPU_VULKAN_POSIX_H

#include "shader/direct3d.h"

/* As vkGetInstanceProcAddr, but a software driver seems to have no descriptor indexing. vkd3d then
 * makes small descriptor sets as it draws. Otherwise it makes sets of a million descriptors, which
 * lavapipe fills in at once: that costs each run half a second and 500 MB, and slows every draw. */
PFN_vkVoidFunction VKAPI_CALL gpu_find_vulkan_function(VkInstance instance, const char *name);

#endif
