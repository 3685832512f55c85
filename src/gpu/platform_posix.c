/* Adapters and presenting through vkd3d, which has no DXGI: both come from Vulkan. */
#include "gpu/device.h"
#include "gpu/vulkan_posix.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_IMAGES = 16 };

typedef struct Platform {
    struct vkd3d_instance *instance;
    HANDLE event;
    VkSurfaceKHR surface;
    VkSwapchainKHR swapchain;
    VkFence acquired;
    GpuResource *images[MAX_IMAGES];
    VkSemaphore drawn[MAX_IMAGES];
    uint32_t image_count, current, asked_width, asked_height;
    bool vsync, stale;
} Platform;

static struct vkd3d_instance *create_instance(const GpuDesc *desc)
{
    const GpuSurface *surface = desc->surface;
    const struct vkd3d_application_info application = {
        .type = VKD3D_STRUCTURE_TYPE_APPLICATION_INFO,
        .application_name = "Diorama",
        .api_version = VKD3D_API_VERSION_2_1,
    };
    const struct vkd3d_instance_create_info info = {
        .type = VKD3D_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .next = &application,
        .pfn_signal_event = vkd3d_signal_event,
        .wchar_size = sizeof(WCHAR),
        .pfn_vkGetInstanceProcAddr =
            desc->treats_software_as_gpu ? vkGetInstanceProcAddr : gpu_find_vulkan_function,
        .instance_extensions = surface ? surface->extensions : NULL,
        .instance_extension_count = surface ? surface->extension_count : 0};
    struct vkd3d_instance *instance = NULL;
    return SUCCEEDED(vkd3d_create_instance(&info, &instance)) ? instance : NULL;
}

static uint64_t own_memory(VkPhysicalDevice device)
{
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    uint64_t largest = 0;
    for (uint32_t i = 0; i < memory.memoryHeapCount; i++) {
        if (memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) {
            largest = MAX(largest, memory.memoryHeaps[i].size);
        }
    }
    return largest;
}

static size_t list_adapters(struct vkd3d_instance *instance, GpuAdapter *adapters,
                            VkPhysicalDevice *devices, Error *error)
{
    static const VkPhysicalDeviceType order[] = {
        VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
        VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_OTHER,
        VK_PHYSICAL_DEVICE_TYPE_CPU};
    VkPhysicalDevice found[GPU_MAX_ADAPTERS];
    uint32_t total = GPU_MAX_ADAPTERS;
    if (!instance ||
        vkEnumeratePhysicalDevices(vkd3d_instance_get_vk_instance(instance), &total, found) < 0) {
        total = 0;
    }
    size_t count = 0;
    for (size_t rank = 0; rank < COUNT_OF(order); rank++) {
        for (uint32_t i = 0; i < total; i++) {
            VkPhysicalDeviceProperties properties;
            vkGetPhysicalDeviceProperties(found[i], &properties);
            if (properties.deviceType == order[rank]) {
                snprintf(adapters[count].name, sizeof adapters[count].name, "%s",
                         properties.deviceName);
                adapters[count].software = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
                adapters[count].memory = own_memory(found[i]);
                devices[count++] = found[i];
            }
        }
    }
    if (!count) {
        error_fill(error, FAULT_MACHINE,
                   "no Vulkan driver was found; install your GPU's, or mesa-vulkan-drivers to draw "
                   "in software");
    }
    return count;
}

size_t gpu_adapters(GpuAdapter out[GPU_MAX_ADAPTERS], Error *error)
{
    struct vkd3d_instance *instance = create_instance(&(GpuDesc){0});
    VkPhysicalDevice devices[GPU_MAX_ADAPTERS];
    const size_t count = list_adapters(instance, out, devices, error);
    if (instance) {
        vkd3d_instance_decref(instance);
    }
    return count;
}

static bool create_surface(Gpu *gpu, const GpuSurface *surface)
{
    Platform *platform = gpu->platform;
    VkInstance instance = vkd3d_instance_get_vk_instance(platform->instance);
    if (!surface->create(surface->context, instance, &platform->surface)) {
        return false;
    }
    const VkFenceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkDevice device = vkd3d_get_vk_device(gpu->device);
    return vkCreateFence(device, &info, NULL, &platform->acquired) == VK_SUCCESS;
}

bool platform_create(Gpu *gpu, const GpuDesc *desc, Error *error)
{
    Platform *platform = NEW(Platform, 1);
    gpu->platform = platform;
    platform->instance = create_instance(desc);
    platform->event = vkd3d_create_event();
    GpuAdapter adapters[GPU_MAX_ADAPTERS];
    VkPhysicalDevice devices[GPU_MAX_ADAPTERS];
    const size_t count = list_adapters(platform->instance, adapters, devices, error);
    if (!count) {
        return false;
    }
    if (desc->adapter >= count) {
        return FAIL(error, FAULT_MACHINE, "there is no adapter %u; diorama info lists them",
                    desc->adapter);
    }
    gpu->adapter = adapters[desc->adapter];
    const struct vkd3d_device_create_info info = {
        .type = VKD3D_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .minimum_feature_level = D3D_FEATURE_LEVEL_11_0,
        .instance = platform->instance,
        .vk_physical_device = devices[desc->adapter],
        .device_extensions = (const char *const[]){VK_KHR_SWAPCHAIN_EXTENSION_NAME},
        .device_extension_count = desc->surface ? 1 : 0};
    if (FAILED(vkd3d_create_device(&info, &IID_ID3D12Device, (void **)&gpu->device))) {
        return FAIL(error, FAULT_MACHINE,
                    "%s cannot run Direct3D 12; update its driver, or pick another with --adapter",
                    gpu->adapter.name);
    }
    if (desc->surface && !create_surface(gpu, desc->surface)) {
        return FAIL(error, FAULT_MACHINE,
                    "%s cannot draw to this display; pick another adapter with --adapter",
                    gpu->adapter.name);
    }
    return true;
}

void platform_wait(Gpu *gpu, ID3D12Fence *fence, uint64_t value)
{
    if (SUCCEEDED(COM(fence, SetEventOnCompletion, value, gpu->platform->event))) {
        vkd3d_wait_event(gpu->platform->event, VKD3D_INFINITE);
    }
}

static bool check_vulkan(Gpu *gpu, VkResult result, const char *action)
{
    if (result == VK_SUBOPTIMAL_KHR || result == VK_ERROR_OUT_OF_DATE_KHR) {
        gpu->platform->stale = true;
    }
    if (result < 0 && result != VK_ERROR_OUT_OF_DATE_KHR) {
        gpu_check(gpu, result == VK_ERROR_DEVICE_LOST ? RESULT_DEVICE_REMOVED : E_FAIL, action);
    }
    return result >= 0;
}

static void release_swapchain(Gpu *gpu)
{
    Platform *platform = gpu->platform;
    if (!platform->swapchain) {
        return;
    }
    VkDevice device = vkd3d_get_vk_device(gpu->device);
    gpu_drain(gpu);
    vkQueueWaitIdle(vkd3d_acquire_vk_queue(gpu->queue));
    vkd3d_release_vk_queue(gpu->queue);
    for (uint32_t i = 0; i < platform->image_count; i++) {
        gpu_release_back_buffer(platform->images[i]);
        vkDestroySemaphore(device, platform->drawn[i], NULL);
    }
    platform->image_count = 0;
    vkDestroySwapchainKHR(device, platform->swapchain, NULL);
    platform->swapchain = VK_NULL_HANDLE;
}

static VkPresentModeKHR choose_mode(VkPhysicalDevice physical, VkSurfaceKHR surface, bool vsync)
{
    VkPresentModeKHR best = VK_PRESENT_MODE_FIFO_KHR; /* Every driver has it. */
    VkPresentModeKHR modes[16];
    uint32_t count = COUNT_OF(modes);
    if (vsync || vkGetPhysicalDeviceSurfacePresentModesKHR(physical, surface, &count, modes) < 0) {
        return best;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (modes[i] == VK_PRESENT_MODE_IMMEDIATE_KHR) {
            return modes[i];
        }
        if (modes[i] == VK_PRESENT_MODE_MAILBOX_KHR) {
            best = modes[i];
        }
    }
    return best;
}

static void wrap_images(Gpu *gpu, VkExtent2D extent)
{
    Platform *platform = gpu->platform;
    VkDevice device = vkd3d_get_vk_device(gpu->device);
    VkImage images[MAX_IMAGES];
    uint32_t count = MAX_IMAGES;
    if (!check_vulkan(gpu, vkGetSwapchainImagesKHR(device, platform->swapchain, &count, images),
                      "list the window's images")) {
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const struct vkd3d_image_resource_create_info info = {
            .type = VKD3D_STRUCTURE_TYPE_IMAGE_RESOURCE_CREATE_INFO,
            .vk_image = images[i],
            .desc = {.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                     .Width = extent.width,
                     .Height = extent.height,
                     .DepthOrArraySize = 1,
                     .MipLevels = 1,
                     .Format = DXGI_FORMAT_B8G8R8A8_UNORM,
                     .SampleDesc.Count = 1,
                     .Flags = D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET},
            .flags =
                VKD3D_RESOURCE_INITIAL_STATE_TRANSITION | VKD3D_RESOURCE_PRESENT_STATE_TRANSITION,
            .present_state = D3D12_RESOURCE_STATE_PRESENT};
        ID3D12Resource *handle = NULL;
        if (!gpu_check(gpu, vkd3d_create_image_resource(gpu->device, &info, &handle),
                       "wrap the window's image")) {
            return;
        }
        platform->images[platform->image_count++] =
            gpu_wrap_back_buffer(gpu, handle, extent.width, extent.height);
        platform->drawn[i] = VK_NULL_HANDLE;
        const VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
        check_vulkan(gpu, vkCreateSemaphore(device, &semaphore, NULL, &platform->drawn[i]),
                     "create a semaphore");
    }
}

static void create_swapchain(Gpu *gpu)
{
    Platform *platform = gpu->platform;
    VkPhysicalDevice physical = vkd3d_get_vk_physical_device(gpu->device);
    VkSurfaceCapabilitiesKHR limits = {0};
    VkBool32 supported = VK_FALSE;
    vkGetPhysicalDeviceSurfaceSupportKHR(physical, vkd3d_get_vk_queue_family_index(gpu->queue),
                                         platform->surface, &supported);
    VkResult result = VK_ERROR_UNKNOWN;
    if (supported) {
        result = vkGetPhysicalDeviceSurfaceCapabilitiesKHR(physical, platform->surface, &limits);
    }
    if (!check_vulkan(gpu, result, "draw to this display; try another --adapter")) {
        return;
    }
    VkExtent2D extent = limits.currentExtent;
    if (extent.width == UINT32_MAX) { /* The window system leaves the size to us. */
        extent = (VkExtent2D){.width = platform->asked_width, .height = platform->asked_height};
    }
    const VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = platform->surface,
        .minImageCount = CLAMP(FRAMES_IN_FLIGHT, limits.minImageCount,
                               limits.maxImageCount ? limits.maxImageCount : MAX_IMAGES),
        .imageFormat = VK_FORMAT_B8G8R8A8_UNORM,
        .imageExtent = extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = limits.currentTransform,
        .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
        .presentMode = choose_mode(physical, platform->surface, platform->vsync),
        .clipped = VK_TRUE};
    platform->stale = false;
    if (!extent.width || !extent.height) {
        return;
    }
    result =
        vkCreateSwapchainKHR(vkd3d_get_vk_device(gpu->device), &info, NULL, &platform->swapchain);
    if (check_vulkan(gpu, result, "create a swap chain")) {
        wrap_images(gpu, extent);
    }
}

GpuResource *gpu_acquire(Gpu *gpu, uint32_t *width, uint32_t *height, bool vsync)
{
    Platform *platform = gpu->platform;
    VkDevice device = vkd3d_get_vk_device(gpu->device);
    const bool fits = platform->swapchain && !platform->stale && platform->vsync == vsync &&
                      platform->asked_width == *width && platform->asked_height == *height;
    if (!fits && !gpu->error.fault) {
        platform->asked_width = *width;
        platform->asked_height = *height;
        platform->vsync = vsync;
        release_swapchain(gpu);
        create_swapchain(gpu);
    }
    if (gpu->error.fault || !platform->swapchain) {
        return NULL;
    }
    const VkResult result =
        vkAcquireNextImageKHR(device, platform->swapchain, UINT64_MAX, VK_NULL_HANDLE,
                              platform->acquired, &platform->current);
    if (!check_vulkan(gpu, result, "get the window's next image")) {
        return NULL;
    }
    check_vulkan(gpu, vkWaitForFences(device, 1, &platform->acquired, VK_TRUE, UINT64_MAX),
                 "wait for the window's image");
    vkResetFences(device, 1, &platform->acquired);
    GpuResource *image = platform->images[platform->current];
    *width = image->width;
    *height = image->height;
    return image;
}

void platform_present(Gpu *gpu)
{
    Platform *platform = gpu->platform;
    const VkSemaphore *drawn = &platform->drawn[platform->current];
    const VkSubmitInfo signal = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .signalSemaphoreCount = 1,
                                 .pSignalSemaphores = drawn};
    const VkPresentInfoKHR present = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                      .waitSemaphoreCount = 1,
                                      .pWaitSemaphores = drawn,
                                      .swapchainCount = 1,
                                      .pSwapchains = &platform->swapchain,
                                      .pImageIndices = &platform->current};
    VkQueue queue = vkd3d_acquire_vk_queue(gpu->queue);
    if (check_vulkan(gpu, vkQueueSubmit(queue, 1, &signal, VK_NULL_HANDLE), "present")) {
        check_vulkan(gpu, vkQueuePresentKHR(queue, &present), "present");
    }
    vkd3d_release_vk_queue(gpu->queue);
}

void platform_release_surface(Gpu *gpu)
{
    Platform *platform = gpu->platform;
    release_swapchain(gpu);
    if (platform->acquired) {
        vkDestroyFence(vkd3d_get_vk_device(gpu->device), platform->acquired, NULL);
    }
    if (platform->surface) {
        vkDestroySurfaceKHR(vkd3d_instance_get_vk_instance(platform->instance), platform->surface,
                            NULL);
    }
}

void platform_destroy(Gpu *gpu)
{
    if (gpu->platform->instance) {
        vkd3d_instance_decref(gpu->platform->instance);
    }
    vkd3d_destroy_event(gpu->platform->event);
    free(gpu->platform);
}
