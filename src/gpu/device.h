/* The objects behind gpu.h. Private to this folder and its tests. */
#ifndef GPU_DEVICE_H
#define GPU_DEVICE_H

#include "gpu/gpu.h"
#include "shader/direct3d.h"

enum { FRAMES_IN_FLIGHT = 3, SAMPLER_CAPACITY = 512, MAX_VIEW_CAPACITY = 1 << 19 };

enum {
    TIMESTAMP_START,
    TIMESTAMP_END,
    TIMESTAMP_FIRST_SPAN, /* Where each one ends. */
    TIMESTAMP_COUNT = TIMESTAMP_FIRST_SPAN + GPU_MAX_SPANS
};
enum { STREAM_VERTICES, STREAM_INSTANCES };

#define SHADER_READ_STATE \
    (D3D12_RESOURCE_STATE_NON_PIXEL_SHADER_RESOURCE | D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE)

/* The tables of the root signature. Each has GPU_TABLE_SLOTS slots. */
enum {
    TABLE_RESOURCES = 0,                               /* As many as GpuBindings.resources fills. */
    TABLE_USER = GPU_RESOURCE_SLOTS / GPU_TABLE_SLOTS, /* One for each stage. */
    TABLE_WRITABLE = TABLE_USER + GPU_USER_STAGES,
    TABLE_SAMPLERS,
    TABLE_COUNT,
};

/* Its parameters: constant buffers, and then the tables. */
enum {
    ROOT_CONSTANTS = 0,
    ROOT_USER_CONSTANTS = GPU_CONSTANT_SLOTS, /* One for each stage. */
    ROOT_TABLES = ROOT_USER_CONSTANTS + GPU_USER_STAGES,
    ROOT_COUNT = ROOT_TABLES + TABLE_COUNT,
};

/* vkd3d may make a descriptor for every slot at every draw. So there is a second signature, with
 * the same parameters, whose tables of rare slots are one slot long. A compute shader cannot tell
 * the stages' user bindings apart, so one that has any takes a third. */
typedef enum RootKind { ROOT_NARROW, ROOT_WHOLE, ROOT_USER_COMPUTE, ROOT_KIND_COUNT } RootKind;

static inline bool table_is_rare(uint32_t table)
{
    return table >= GPU_RARE_SLOTS_START / GPU_TABLE_SLOTS &&
           table < GPU_RARE_SLOTS_END / GPU_TABLE_SLOTS;
}

#define RESULT_DEVICE_REMOVED ((HRESULT)0x887a0005)

typedef enum Memory { MEMORY_DEVICE, MEMORY_UPLOAD, MEMORY_READBACK } Memory;

struct GpuResource {
    Shared shared;
    Gpu *gpu;
    ID3D12Resource *handle;
    ID3D12DescriptorHeap *target_view;
    D3D12_CPU_DESCRIPTOR_HANDLE view, read_only_view; /* In `target_view`. */
    const char *label;
    Memory memory;
    GpuFormat format;
    BindingShape shape;
    uint32_t width, height, samples, mip_count, layer_count;
    uint64_t size, address;
    uint8_t *mapped;
    bool writable, is_target, is_back_buffer;
    float clear_color[4];
    D3D12_RESOURCE_STATES state;
    uint64_t used_in; /* The last submission that touched it. */
};

struct GpuPipeline {
    Shared shared;
    Gpu *gpu;
    ID3D12PipelineState *handle;
    const char *label;
    GpuState state;
    RootKind root;
    bool compute, reads_vertices, reads_instances;
    uint32_t constants_used;                      /* A bit for each root parameter. */
    uint8_t slots_used[TABLE_COUNT];              /* A bit for each slot. */
    uint8_t shapes[TABLE_COUNT][GPU_TABLE_SLOTS]; /* Each a BindingShape. */
};

/* What one of the submissions in flight records with. */
typedef struct GpuFrame {
    ID3D12CommandAllocator *allocator;
    uint64_t submission;          /* The last one recorded with the allocator. */
    ARRAY(GpuResource *) uploads; /* Blocks of upload memory, filled in order. */
    size_t upload_index;          /* The block being filled. */
    uint64_t upload_used;         /* Bytes of that block. */
    uint64_t upload_total;        /* Bytes of them all. */
} GpuFrame;

/* A COM object that waits for the GPU to finish with it. */
typedef struct Retired {
    void *object;
    uint64_t submission;
} Retired;

typedef struct Heap {
    ID3D12DescriptorHeap *handle;
    D3D12_CPU_DESCRIPTOR_HANDLE cpu;
    D3D12_GPU_DESCRIPTOR_HANDLE gpu;
    uint32_t stride, capacity, used;
} Heap;

/* What the open command list already has, so that it is not set again. */
typedef struct Bound {
    const GpuPipeline *pipeline; /* Valid during a command; null when the root must be set. */
    const ID3D12PipelineState *state;
    uint64_t color_key, depth_key;
    GpuRect viewport, scissor;
    bool heaps, compute;
    RootKind root;
    uint32_t new_views;         /* Written for this submission. */
    uint64_t roots[ROOT_COUNT]; /* Addresses, and hashes of tables. */
} Bound;

typedef struct SpanNames {
    const char *names[GPU_MAX_SPANS];
    uint32_t count;
} SpanNames;

struct Gpu {
    GpuAdapter adapter;
    struct Platform *platform;
    ID3D12Device *device;
    ID3D12InfoQueue *debug_messages; /* Null without the debug layer. */
    void (*warn)(const char *message);
    ID3D12CommandQueue *queue;
    ID3D12GraphicsCommandList *list;
    ID3D12Fence *fence;
    ID3D12RootSignature *roots[ROOT_KIND_COUNT];
    GpuFixedSampler fixed_samplers[GPU_MAX_FIXED_SAMPLERS];
    uint32_t fixed_sampler_count;
    ID3D12CommandSignature *indirect_draw, *indirect_dispatch;
    ID3D12QueryHeap *timestamps;
    GpuResource *timestamp_buffer;
    bool times_spans;
    SpanNames open_spans, submitted_spans;
    GpuFrame frames[FRAMES_IN_FLIGHT];
    uint64_t submission; /* The one being recorded; the fence reaches it when it is done. */
    uint64_t resource_serial, memory_in_use;
    uint32_t lose_at_submit;
    const char *lose_at_label;
    Heap views, samplers;
    Map view_tables; /* From the hash of a table's resources to where it starts in `views`. */
    Arena view_starts;
    uint64_t sampler_keys[SAMPLER_CAPACITY / GPU_TABLE_SLOTS];
    Bound bound;
    ARRAY(GpuResource *) writable_in_use;
    ARRAY(Retired) retired;
    Error error;
    bool lost;
};

/* device.c. The first three return whether the GPU is still in order. */
bool gpu_check(Gpu *gpu, HRESULT result, const char *action);   /* Keeps the first failure. */
bool gpu_rule(Gpu *gpu, const char *broken, const char *label); /* `broken` is null, or the rule. */
bool gpu_report(const Gpu *gpu, Error *error);                  /* Copies out the failure. */
void gpu_label(void *object, const char *label);

/* debug.c */
void gpu_listen_to_debug_layer(Gpu *gpu);
void gpu_pass_on_debug_messages(Gpu *gpu); /* Those since the last call. */

/* submit.c */
GpuFrame *gpu_frame(Gpu *gpu);
void gpu_open_list(Gpu *gpu);            /* Begins the next submission. */
void gpu_retire(Gpu *gpu, void *object); /* Releases it once the current submission is done. */
void gpu_release_retired(Gpu *gpu, uint64_t completed);
uint64_t gpu_wait_for(Gpu *gpu, uint64_t submission); /* Returns the last that is done. */
void gpu_drain(Gpu *gpu);                             /* Waits for all that the queue was given. */

/* timing.c. One opens each command list, and the other ends it. */
void gpu_start_clock(Gpu *gpu);
void gpu_stop_clock(Gpu *gpu);

/* resources.c */
DXGI_FORMAT gpu_native_format(GpuFormat format);
uint32_t gpu_format_size(GpuFormat format);
/* The largest resource that Direct3D requires of an adapter with so much memory. */
uint64_t gpu_promised_size(uint64_t adapter_memory);
GpuResource *gpu_buffer_in(Gpu *gpu, Memory memory, const GpuBufferDesc *desc);
GpuResource *gpu_wrap_back_buffer(Gpu *gpu, ID3D12Resource *handle, uint32_t width,
                                  uint32_t height);
void gpu_release_back_buffer(GpuResource *resource); /* At once; drain first. Accepts null. */

/* barriers.c */
void gpu_use(Gpu *gpu, GpuResource *resource, D3D12_RESOURCE_STATES state);
bool gpu_use_slice(Gpu *gpu, GpuSlice slice, D3D12_RESOURCE_STATES state, uint64_t alignment);

/* transfer.c */
void gpu_upload_mip(Gpu *gpu, GpuResource *texture, uint32_t mip, const uint8_t *texels);

/* descriptors.c. The last two return where in its heap the table starts. */
D3D12_TEXTURE_ADDRESS_MODE gpu_native_wrap(GpuWrap wrap);
bool heap_init(Gpu *gpu, Heap *heap, D3D12_DESCRIPTOR_HEAP_TYPE type, uint32_t capacity);
void gpu_make_room_for_tables(Gpu *gpu); /* For those of one draw. Clears `bound.heaps` if new. */
uint32_t gpu_view_table(Gpu *gpu, uint32_t table, uint64_t key, GpuResource *const *resources);
uint32_t gpu_sampler_table(Gpu *gpu, uint64_t key, const GpuSampler *samplers);

/* bindings.c. `target` is null for a dispatch. */
bool gpu_bind(Gpu *gpu, const GpuPipeline *pipeline, const GpuBindings *bindings,
              const GpuTarget *target);

static inline bool pipeline_uses_slot(const GpuPipeline *pipeline, uint32_t table, uint32_t slot)
{
    return (pipeline->slots_used[table] & (1U << slot)) != 0;
}

/* One file a platform. `platform_create` sets the device and the adapter. */
bool platform_create(Gpu *gpu, const GpuDesc *desc, Error *error);
void platform_release_surface(Gpu *gpu); /* While the queue still exists. */
void platform_destroy(Gpu *gpu);
void platform_wait(Gpu *gpu, ID3D12Fence *fence, uint64_t value);
void platform_present(Gpu *gpu);

#endif
