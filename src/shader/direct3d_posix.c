#define _POSIX_C_SOURCE 200809L
#include "shader/direct3d.h"

#include <stdlib.h>

const char direct3d_provider[] = "vkd3d " VKD3D_VERSION;

void direct3d_release(void *object)
{
    if (object) {
        COM0((IUnknown *)object, Release);
    }
}

static void drop_message(const char *format, va_list arguments)
{
    (void)format;
    (void)arguments;
}

void direct3d_prepare(void)
{
    if (!getenv("VKD3D_DEBUG")) {
        vkd3d_utils_set_log_callback(drop_message);
    }
    /* Mesa's device-selection layer asks Wayland, which complains when this is unset. */
    if (!getenv("XDG_RUNTIME_DIR")) {
        const int overwrite = 0;
        setenv("NODEVICE_SELECT", "1", overwrite);
    }
}
