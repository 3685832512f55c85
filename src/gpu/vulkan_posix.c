#include "gpu/vulkan_posix.h"

#include <string.h>

static VkResult VKAPI_CALL list_extensions(VkPhysicalDevice device, const char *layer,
                                           uint32_t *count, VkExtensionProperties *extensions)
{
    const VkResult result = vkEnumerateDeviceExtensionProperties(device, layer, count, extensions);
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    if (result < 0 || !extensions || properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU) {
        return result;
    }
    for (uint32_t i = 0; i < *count; i++) {
        if (strcmp(extensions[i].extensionName, VK_EXT_DESCRIPTOR_INDEXING_EXTENSION_NAME) == 0) {
            extensions[i].extensionName[0] = '\0';
        }
    }
    return result;
}

PFN_vkVoidFunction VKAPI_CALL gpu_find_vulkan_function(VkInstance instance, const char *name)
{
    if (strcmp(name, "vkEnumerateDeviceExtensionProperties") == 0) {
        return (PFN_vkVoidFunction)list_extensions;
    }
    return vkGetInstanceProcAddr(instance, name);
}
