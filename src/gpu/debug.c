/* Passes on what Microsoft's debug layer says, which otherwise only a debugger would show. */
#include "gpu/device.h"

#include <stdlib.h>

void gpu_listen_to_debug_layer(Gpu *gpu)
{
    const HRESULT result =
        COM(gpu->device, QueryInterface, &IID_ID3D12InfoQueue, (void **)&gpu->debug_messages);
    if (FAILED(result)) {
        gpu->debug_messages = NULL;
        gpu->warn("there is no debug layer; it is a part of Windows' optional Graphics Tools");
    }
}

/* Null for a message that only says what has happened, such as that an object was made. */
static const char *name_of_severity(D3D12_MESSAGE_SEVERITY severity)
{
    switch (severity) {
    case D3D12_MESSAGE_SEVERITY_CORRUPTION:
    case D3D12_MESSAGE_SEVERITY_ERROR:
        return "error";
    case D3D12_MESSAGE_SEVERITY_WARNING:
        return "warning";
    default:
        return NULL;
    }
}

static void pass_on(Gpu *gpu, UINT64 index)
{
    SIZE_T size = 0;
    COM(gpu->debug_messages, GetMessage, index, NULL, &size);
    if (size < sizeof(D3D12_MESSAGE)) {
        return;
    }
    D3D12_MESSAGE *message = memory_alloc(1, size); /* Its text follows it. */
    const HRESULT result = COM(gpu->debug_messages, GetMessage, index, message, &size);
    const char *severity = SUCCEEDED(result) ? name_of_severity(message->Severity) : NULL;
    if (severity) {
        Text line = {0};
        text_format(&line, "debug layer %s %d: %s", severity, (int)message->ID,
                    message->pDescription);
        gpu->warn(line.data);
        text_release(&line);
    }
    free(message);
}

void gpu_pass_on_debug_messages(Gpu *gpu)
{
    if (!gpu->debug_messages) {
        return;
    }
    for (UINT64 i = 0; i < COM0(gpu->debug_messages, GetNumStoredMessages); i++) {
        pass_on(gpu, i);
    }
    COM0(gpu->debug_messages, ClearStoredMessages);
}
