/* Adapters and presenting through DXGI. */
#include "gpu/device.h"

#include <dxgi1_6.h>
#include <stdlib.h>

typedef struct Platform {
    IDXGIFactory4 *factory;
    IDXGISwapChain3 *swapchain;
    HWND window;
    HANDLE event;
    GpuResource *images[FRAMES_IN_FLIGHT];
    bool vsync, can_tear;
} Platform;

/* Returns null past the last. DXGI lists WARP last, so it is first only when there is no GPU. */
static IDXGIAdapter1 *adapter_at(IDXGIFactory4 *factory, uint32_t index, GpuAdapter *out)
{
    IDXGIFactory6 *newer = NULL;
    IDXGIAdapter1 *adapter = NULL;
    if (SUCCEEDED(COM(factory, QueryInterface, &IID_IDXGIFactory6, (void **)&newer))) {
        COM(newer, EnumAdapterByGpuPreference, index, DXGI_GPU_PREFERENCE_HIGH_PERFORMANCE,
            &IID_IDXGIAdapter1, (void **)&adapter);
    } else {
        COM(factory, EnumAdapters1, index, &adapter);
    }
    direct3d_release(newer);
    DXGI_ADAPTER_DESC1 desc;
    if (adapter && SUCCEEDED(COM(adapter, GetDesc1, &desc))) {
        *out = (GpuAdapter){.memory = desc.DedicatedVideoMemory,
                            .software = desc.Flags & DXGI_ADAPTER_FLAG_SOFTWARE};
        WideCharToMultiByte(CP_UTF8, 0, desc.Description, -1, out->name, sizeof out->name - 1, NULL,
                            NULL);
    }
    return adapter;
}

size_t gpu_adapters(GpuAdapter out[GPU_MAX_ADAPTERS], Error *error)
{
    IDXGIFactory4 *factory = NULL;
    uint32_t count = 0;
    if (SUCCEEDED(CreateDXGIFactory1(&IID_IDXGIFactory4, (void **)&factory))) {
        for (; count < GPU_MAX_ADAPTERS; count++) {
            IDXGIAdapter1 *adapter = adapter_at(factory, count, &out[count]);
            if (!adapter) {
                break;
            }
            direct3d_release(adapter);
        }
    }
    direct3d_release(factory);
    if (!count) {
        error_fill(error, FAULT_MACHINE,
                   "no graphics adapter was found; install your GPU's driver");
    }
    return count;
}

/* It is optional. gpu_listen_to_debug_layer says so if it is missing. */
static void enable_debug_layer(void)
{
    ID3D12Debug *debug = NULL;
    if (SUCCEEDED(D3D12GetDebugInterface(&IID_ID3D12Debug, (void **)&debug))) {
        COM0(debug, EnableDebugLayer);
    }
    direct3d_release(debug);
}

/* Without tearing, a window's frames wait for the display even when vsync is off. */
static bool can_tear(IDXGIFactory4 *factory)
{
    IDXGIFactory5 *newer = NULL;
    BOOL is_allowed = FALSE;
    if (SUCCEEDED(COM(factory, QueryInterface, &IID_IDXGIFactory5, (void **)&newer))) {
        COM(newer, CheckFeatureSupport, DXGI_FEATURE_PRESENT_ALLOW_TEARING, &is_allowed,
            sizeof is_allowed);
    }
    direct3d_release(newer);
    return is_allowed;
}

static bool create_device(Gpu *gpu, IDXGIAdapter1 *adapter)
{
    const bool ok =
        adapter && SUCCEEDED(D3D12CreateDevice((IUnknown *)adapter, D3D_FEATURE_LEVEL_11_0,
                                               &IID_ID3D12Device, (void **)&gpu->device));
    direct3d_release(adapter);
    return ok;
}

bool platform_create(Gpu *gpu, const GpuDesc *desc, Error *error)
{
    Platform *platform = NEW(Platform, 1);
    gpu->platform = platform;
    platform->event = CreateEventW(NULL, FALSE, FALSE, NULL);
    platform->window = desc->surface ? desc->surface->native_window : NULL;
    if (desc->debug_layer) {
        enable_debug_layer();
    }
    if (FAILED(CreateDXGIFactory1(&IID_IDXGIFactory4, (void **)&platform->factory))) {
        return FAIL(error, FAULT_MACHINE,
                    "Direct3D 12 is not available; it needs Windows 10 or later");
    }
    platform->can_tear = can_tear(platform->factory);
    if (create_device(gpu, adapter_at(platform->factory, desc->adapter, &gpu->adapter))) {
        return true;
    }
    IDXGIAdapter1 *warp = NULL;
    if (desc->adapter == 0) {
        COM(platform->factory, EnumWarpAdapter, &IID_IDXGIAdapter1, (void **)&warp);
    }
    gpu->adapter = (GpuAdapter){.name = "WARP", .software = true};
    if (!create_device(gpu, warp)) {
        return FAIL(error, FAULT_MACHINE,
                    "adapter %u is missing or cannot run Direct3D 12; diorama info lists them",
                    desc->adapter);
    }
    return true;
}

void platform_wait(Gpu *gpu, ID3D12Fence *fence, uint64_t value)
{
    if (SUCCEEDED(COM(fence, SetEventOnCompletion, value, gpu->platform->event))) {
        WaitForSingleObject(gpu->platform->event, INFINITE);
    }
}

static void release_images(Platform *platform)
{
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
        gpu_release_back_buffer(platform->images[i]);
        platform->images[i] = NULL;
    }
}

/* They cannot change once the swap chain is made, so they do not follow vsync. */
static UINT swapchain_flags(const Platform *platform)
{
    return platform->can_tear ? DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING : 0;
}

static void create_swapchain(Gpu *gpu, uint32_t width, uint32_t height)
{
    Platform *platform = gpu->platform;
    const DXGI_SWAP_CHAIN_DESC1 desc = {.Width = width,
                                        .Height = height,
                                        .Format = DXGI_FORMAT_B8G8R8A8_UNORM,
                                        .SampleDesc.Count = 1,
                                        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                        .BufferCount = FRAMES_IN_FLIGHT,
                                        .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD,
                                        .Flags = swapchain_flags(platform)};
    IDXGISwapChain1 *swapchain = NULL;
    HRESULT result = COM(platform->factory, CreateSwapChainForHwnd, (IUnknown *)gpu->queue,
                         platform->window, &desc, NULL, NULL, &swapchain);
    if (SUCCEEDED(result)) {
        result =
            COM(swapchain, QueryInterface, &IID_IDXGISwapChain3, (void **)&platform->swapchain);
    }
    gpu_check(gpu, result, "create a swap chain");
    direct3d_release(swapchain);
    COM(platform->factory, MakeWindowAssociation, platform->window, DXGI_MWA_NO_ALT_ENTER);
}

static void resize(Gpu *gpu, uint32_t width, uint32_t height)
{
    Platform *platform = gpu->platform;
    gpu_drain(gpu);
    release_images(platform);
    if (platform->swapchain) {
        const HRESULT result = COM(platform->swapchain, ResizeBuffers, FRAMES_IN_FLIGHT, width,
                                   height, DXGI_FORMAT_B8G8R8A8_UNORM, swapchain_flags(platform));
        gpu_check(gpu, result, "resize the swap chain");
    } else {
        create_swapchain(gpu, width, height);
    }
    for (UINT i = 0; i < FRAMES_IN_FLIGHT && !gpu->error.fault; i++) {
        ID3D12Resource *handle = NULL;
        if (gpu_check(gpu,
                      COM(platform->swapchain, GetBuffer, i, &IID_ID3D12Resource, (void **)&handle),
                      "get a back buffer")) {
            platform->images[i] = gpu_wrap_back_buffer(gpu, handle, width, height);
        }
    }
}

GpuResource *gpu_acquire(Gpu *gpu, uint32_t *width, uint32_t *height, bool vsync)
{
    Platform *platform = gpu->platform;
    const GpuResource *first = platform->images[0];
    platform->vsync = vsync;
    if (!gpu->error.fault && (!first || first->width != *width || first->height != *height)) {
        resize(gpu, *width, *height);
    }
    if (gpu->error.fault) {
        return NULL;
    }
    return platform->images[COM0(platform->swapchain, GetCurrentBackBufferIndex)];
}

void platform_present(Gpu *gpu)
{
    const Platform *platform = gpu->platform;
    const UINT flags = platform->can_tear && !platform->vsync ? DXGI_PRESENT_ALLOW_TEARING : 0;
    gpu_check(gpu, COM(platform->swapchain, Present, platform->vsync, flags), "present");
}

void platform_release_surface(Gpu *gpu)
{
    release_images(gpu->platform);
    direct3d_release(gpu->platform->swapchain);
}

void platform_destroy(Gpu *gpu)
{
    direct3d_release(gpu->platform->factory);
    CloseHandle(gpu->platform->event);
    free(gpu->platform);
}
