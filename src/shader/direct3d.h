/* Direct3D 12 and its compiler, from DirectX-Headers on Windows and from vkd3d elsewhere. */
#ifndef SHADER_DIRECT3D_H
#define SHADER_DIRECT3D_H

#define COBJMACROS
#define CONST_VTABLE

#ifdef _WIN32
#include <windows.h>

#include <directx/d3d12.h>
#include <directx/d3d12sdklayers.h>

#include <d3d12shader.h>
#include <d3dcompiler.h>
#else
#define VKD3D_UTILS_API_VERSION VKD3D_API_VERSION_2_1
#include <vkd3d_utils.h>

#include <vkd3d_d3d12sdklayers.h>
#include <vkd3d_d3d12shader.h>
#include <vkd3d_d3dcompiler.h>
#endif

/* Calls a COM method. The headers' own macros break on compound literals. */
#define COM(object, method, ...) (object)->lpVtbl->method(object, __VA_ARGS__)
#define COM0(object, method) (object)->lpVtbl->method(object)

void direct3d_release(void *object); /* Any COM object; accepts null. */

/* Call once, before any other use and before starting threads. */
void direct3d_prepare(void);
extern const char direct3d_provider[];

#endif
