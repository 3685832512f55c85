/* Makes a panorama from the faces of a cube, or from a gradient. */
#include "asset/panorama.h"

#include "asset/sky.h"
#include "format/limits.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_CUBE_PANORAMA = MAX_TEXTURE_SIDE / 4, /* Its height. As floats, that is 512 MiB. */
    GRADIENT_ROWS = 1024,
    /* As in air, the horizon's colour gives way quickly, and more so toward the ground. */
    ZENITH_EXPONENT = 4,
    GROUND_EXPONENT = 12,
};

enum { FACE_PLUS_X, FACE_MINUS_X, FACE_PLUS_Y, FACE_MINUS_Y, FACE_PLUS_Z, FACE_MINUS_Z };

/* Where a direction meets the cube. Divided by `depth`, the other two run from -1 to 1. */
typedef struct CubePoint {
    int face;
    float across, down, depth;
} CubePoint;

/* Direct3D's cube layout: each side is seen from the inside, upright. */
static CubePoint project_on_cube(Vec3 d)
{
    const Vec3 size = glms_vec3_abs(d);
    if (size.x >= size.y && size.x >= size.z) {
        if (d.x < 0) {
            return (CubePoint){.face = FACE_MINUS_X, .across = d.z, .down = -d.y, .depth = size.x};
        }
        return (CubePoint){.face = FACE_PLUS_X, .across = -d.z, .down = -d.y, .depth = size.x};
    }
    if (size.y >= size.z) {
        if (d.y < 0) {
            return (CubePoint){.face = FACE_MINUS_Y, .across = d.x, .down = -d.z, .depth = size.y};
        }
        return (CubePoint){.face = FACE_PLUS_Y, .across = d.x, .down = d.z, .depth = size.y};
    }
    if (d.z < 0) {
        return (CubePoint){.face = FACE_MINUS_Z, .across = -d.x, .down = -d.y, .depth = size.z};
    }
    return (CubePoint){.face = FACE_PLUS_Z, .across = d.x, .down = -d.y, .depth = size.z};
}

/* From -1 to 1 across a face, to texels from the middle of the first to that of the last. */
static float to_texels(float coordinate, const FloatImage *face)
{
    const float side = (float)face->width;
    return glm_clamp((coordinate + 1) / 2 * side - 0.5F, 0, side - 1);
}

static void sample_bilinear(const FloatImage *image, float x, float y, float *out)
{
    const uint32_t left = (uint32_t)x;
    const uint32_t top = (uint32_t)y;
    const uint32_t right = MIN(left + 1, image->width - 1);
    const uint32_t bottom = MIN(top + 1, image->height - 1);
    const float *top_left = float_image_at(image, left, top);
    const float *top_right = float_image_at(image, right, top);
    const float *bottom_left = float_image_at(image, left, bottom);
    const float *bottom_right = float_image_at(image, right, bottom);
    for (int channel = 0; channel < IMAGE_CHANNELS; channel++) {
        const float upper = glm_lerp(top_left[channel], top_right[channel], x - (float)left);
        const float lower = glm_lerp(bottom_left[channel], bottom_right[channel], x - (float)left);
        out[channel] = glm_lerp(upper, lower, y - (float)top);
    }
}

static void sample_cube(const FloatImage faces[CUBE_FACE_COUNT], Vec3 direction, float *out)
{
    const CubePoint point = project_on_cube(direction);
    const FloatImage *face = &faces[point.face];
    const float x = to_texels(point.across / point.depth, face);
    const float y = to_texels(point.down / point.depth, face);
    sample_bilinear(face, x, y, out);
}

Image *panorama_finish(uint64_t key, FloatImage floats)
{
    Image *image = image_from_floats(key, &floats);
    image_make_mips(image);
    free(floats.texels);
    return image;
}

Image *sky_from_faces(uint64_t key, const Image *const faces[CUBE_FACE_COUNT])
{
    FloatImage sides[CUBE_FACE_COUNT];
    for (int i = 0; i < CUBE_FACE_COUNT; i++) {
        sides[i] = image_to_floats(faces[i], 0);
    }
    /* From pole to pole is as far as across two faces. */
    const uint32_t height = CLAMP(2 * faces[0]->width, REFLECTION_HEIGHT, LARGEST_CUBE_PANORAMA);
    const FloatImage panorama = panorama_create(height);
    for (uint32_t y = 0; y < panorama.height; y++) {
        const float out = sinf(panorama_angle(&panorama, y));
        const float up = cosf(panorama_angle(&panorama, y));
        for (uint32_t x = 0; x < panorama.width; x++) {
            const float yaw = panorama_angle(&panorama, x) - GLM_PIf;
            const Vec3 direction = VEC3(out * sinf(yaw), up, out * cosf(yaw));
            sample_cube(sides, direction, float_image_at(&panorama, x, y));
        }
    }
    for (int i = 0; i < CUBE_FACE_COUNT; i++) {
        free(sides[i].texels);
    }
    return panorama_finish(key, panorama);
}

/* It is the same all around, so it is one column wide. */
Image *sky_from_gradient(uint64_t key, Vec4 zenith, Vec4 horizon, Vec4 ground)
{
    const FloatImage column = float_image_create(1, GRADIENT_ROWS);
    for (uint32_t y = 0; y < GRADIENT_ROWS; y++) {
        const float up = cosf(panorama_angle(&column, y));
        const Vec4 pole = up > 0 ? zenith : ground;
        const float horizon_share = powf(1 - fabsf(up), up > 0 ? ZENITH_EXPONENT : GROUND_EXPONENT);
        const Vec4 color = glms_vec4_lerp(pole, horizon, horizon_share);
        memcpy(float_image_at(&column, 0, y), &color, sizeof color);
    }
    return panorama_finish(key, column);
}
