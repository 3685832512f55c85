/* Folders of compiled shaders, by content. An entry keeps the compiler's warnings with the code. */
#ifndef SHADER_CACHE_H
#define SHADER_CACHE_H

#include "shader/compiler_wire.h"

uint64_t cache_key(const CompileRequest *request);

/* `folder` may be null. A damaged entry is only a miss, and a failed write one for next time. */
bool cache_read(const char *folder, uint64_t key, Compiled *out);
void cache_write(const char *folder, uint64_t key, const Compiled *compiled);

#endif
