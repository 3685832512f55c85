/* Instantiates stb_image and stb_image_write, the second with libdeflate as its compressor. */
#include "base/system.h"

#include <libdeflate.h>
#include <stdlib.h>

#ifndef __clang_analyzer__     /* The libraries are not ours to lint. */
enum { FAST_COMPRESSION = 1 }; /* Of libdeflate's levels, from 1 to 12. */

/* Returns null if memory ran out. */
static unsigned char *compress_fast(unsigned char *data, int size, int *out_size, int quality)
{
    (void)quality;
    *out_size = 0;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(FAST_COMPRESSION);
    if (!compressor) {
        return NULL;
    }
    const size_t bound = libdeflate_zlib_compress_bound(NULL, (size_t)size);
    unsigned char *out = malloc(bound);
    if (out) {
        *out_size = (int)libdeflate_zlib_compress(compressor, data, (size_t)size, out, bound);
    }
    libdeflate_free_compressor(compressor);
    return out;
}

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif

#define STBI_MALLOC(size) system_expect_filled(malloc(size), size)
#define STBI_REALLOC realloc
#define STBI_FREE free
#define STBI_NO_STDIO
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_ONLY_HDR
#include <stb_image.h>

#define STBIW_ZLIB_COMPRESS compress_fast
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, (size_t)(size))
#include <stb_image_write.h>
