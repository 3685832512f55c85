#include "asset/sky.h"

#include "base/map.h"
#include "base/parallel.h"
#include "format/limits.h"

#include <stdlib.h>
#include <string.h>

enum { BLUR_HEIGHT = 128, SMALLEST_SOURCE = 32 };

static FloatImage create_panorama(uint32_t height)
{
    return (FloatImage){2 * height, height, NEW(float, (size_t)8 * height * height)};
}

static float *texel(const FloatImage *image, uint32_t x, uint32_t y)
{
    return image->texels + 4 * ((size_t)y * image->width + x);
}

static float polar_angle(const FloatImage *image, uint32_t y)
{
    return GLM_PIf * ((float)y + 0.5F) / (float)image->height;
}

static Image *finish_panorama(uint64_t key, FloatImage *floats)
{
    Image *image = image_create(key, IMAGE_HALF, floats->width, floats->height);
    image_add_mip(image, floats);
    image_make_mips(image);
    free(floats->texels);
    return image;
}

/* Direct3D's cube layout: each side is seen from the inside, upright. */
static void sample_cube(const FloatImage faces[6], Vec3 d, float *out)
{
    const int axis = fabsf(d.x) >= fmaxf(fabsf(d.y), fabsf(d.z)) ? 0
                     : fabsf(d.y) >= fabsf(d.z)                  ? 1
                                                                 : 2;
    const int face = 2 * axis + (d.raw[axis] < 0);
    const float across[6] = {-d.z, d.z, d.x, d.x, d.x, -d.x},
                down[6] = {-d.y, -d.y, d.z, -d.z, -d.y, -d.y};
    const FloatImage *image = &faces[face];
    const float side = (float)image->width, depth = fabsf(d.raw[axis]);
    const float x = glm_clamp((across[face] / depth + 1) / 2 * side - 0.5F, 0, side - 1),
                y = glm_clamp((down[face] / depth + 1) / 2 * side - 0.5F, 0, side - 1);
    const uint32_t x0 = (uint32_t)x, y0 = (uint32_t)y, x1 = MIN(x0 + 1, image->width - 1),
                   y1 = MIN(y0 + 1, image->width - 1);
    for (int c = 0; c < 4; c++) {
        out[c] = glm_lerp(glm_lerp(texel(image, x0, y0)[c], texel(image, x1, y0)[c], x - (float)x0),
                          glm_lerp(texel(image, x0, y1)[c], texel(image, x1, y1)[c], x - (float)x0),
                          y - (float)y0);
    }
}

Image *sky_from_faces(uint64_t key, const Image *const faces[6])
{
    FloatImage sides[6],
        panorama = create_panorama(CLAMP(2 * faces[0]->width, BLUR_HEIGHT, MAX_TEXTURE_SIDE / 4));
    for (int i = 0; i < 6; i++) {
        sides[i] = image_to_floats(faces[i], 0);
    }
    for (uint32_t y = 0; y < panorama.height; y++) {
        const float out = sinf(polar_angle(&panorama, y)), up = cosf(polar_angle(&panorama, y));
        for (uint32_t x = 0; x < panorama.width; x++) {
            const float yaw = polar_angle(&panorama, x) - GLM_PIf;
            sample_cube(sides, VEC3(out * sinf(yaw), up, out * cosf(yaw)), texel(&panorama, x, y));
        }
    }
    for (int i = 0; i < 6; i++) {
        free(sides[i].texels);
    }
    return finish_panorama(key, &panorama);
}

Image *sky_from_gradient(uint64_t key, Vec3 zenith, Vec3 horizon, Vec3 ground)
{
    enum { ROWS = 1024 };
    FloatImage column = {1, ROWS, NEW(float, (size_t)4 * ROWS)};
    for (uint32_t y = 0; y < ROWS; y++) {
        /* As in air, the horizon's colour gives way quickly, and more so toward the ground. */
        const float up = cosf(polar_angle(&column, y));
        const Vec3 color =
            glms_vec3_lerp(up > 0 ? zenith : ground, horizon, powf(1 - fabsf(up), up > 0 ? 4 : 12));
        memcpy(texel(&column, 0, y), glms_vec4(color, 1).raw, sizeof(Vec4));
    }
    return finish_panorama(key, &column);
}

/* Averages the texels that each new one covers. */
static FloatImage shrink(const FloatImage *source, uint32_t height)
{
    FloatImage small = create_panorama(height);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < small.width; x++) {
            const uint32_t left = x * source->width / small.width,
                           right = MAX((x + 1) * source->width / small.width, left + 1);
            const uint32_t top = y * source->height / height,
                           bottom = MAX((y + 1) * source->height / height, top + 1);
            for (uint32_t j = top; j < bottom; j++) {
                for (uint32_t i = left; i < right; i++) {
                    glm_vec4_muladds(texel(source, i, j),
                                     1 / (float)((right - left) * (bottom - top)),
                                     texel(&small, x, y));
                }
            }
        }
    }
    return small;
}

typedef struct Blur {
    FloatImage source, result;
    bool level;  /* The sky is the same all around, so one column stands for the rest. */
    float alpha; /* GGX's; 1 makes the lobe a plain cosine. */
} Blur;

/* The lobe is N.L D(H) with the eye along N (Karis, "Real Shading in Unreal Engine 4", 2013). Its
 * weights are the same all along a row, so it is summed outright, and a sun leaves no noise. */
static void blur_row(void *context, size_t row)
{
    const Blur *blur = context;
    const FloatImage *source = &blur->source;
    const uint32_t width = source->width, step = width / blur->result.width;
    const float polar = polar_angle(&blur->result, (uint32_t)row),
                alpha2 = blur->alpha * blur->alpha;
    float total = 0, turns[2 * BLUR_HEIGHT], *out = texel(&blur->result, 0, (uint32_t)row);
    for (uint32_t i = 0; i < width; i++) {
        turns[i] = cosf(2 * GLM_PIf * ((float)i + 0.5F - (float)step / 2) / (float)width);
    }
    for (uint32_t y = 0; y < source->height; y++) {
        const float area = sinf(polar_angle(source, y)),
                    along = cosf(polar) * cosf(polar_angle(source, y)), across = sinf(polar) * area;
        const float *line = texel(source, 0, y);
        for (uint32_t shift = 0; shift < width; shift++) {
            const float cosine = along + across * turns[shift],
                        falloff = alpha2 / ((1 + cosine) / 2 * (alpha2 - 1) + 1);
            const float lobe = cosine * falloff * falloff; /* 1 at its peak. */
            if (lobe > 1e-4F) {
                total += lobe * area;
                for (size_t x = 0; x < (blur->level ? 1 : blur->result.width); x++) {
                    glm_vec4_muladds((float *)line + 4 * ((x * step + shift) & (width - 1)),
                                     lobe * area, out + 4 * x);
                }
            }
        }
    }
    for (uint32_t i = 0; i < 4 * blur->result.width; i++) {
        out[i] = blur->level && i >= 4 ? out[i % 4] : out[i] / total;
    }
}

static void add_blurred(Image *image, const FloatImage *sharp, uint32_t height, float roughness)
{
    Blur blur = {shrink(sharp, MAX(height, SMALLEST_SOURCE)), create_panorama(height),
                 sharp->width == 1, roughness * roughness};
    parallel_for(height, blur_row, &blur);
    image_add_mip(image, &blur.result);
    free(blur.source.texels);
    free(blur.result.texels);
}

static void destroy_sky(void *object)
{
    const Sky *sky = object;
    shared_release(sky->panorama);
    shared_release(sky->reflections);
    shared_release(sky->irradiance);
}

Sky *sky_create(uint64_t key, const Image *panorama, bool lights_scene)
{
    Sky *sky = shared_create(sizeof *sky, key, destroy_sky);
    sky->panorama = shared_retain(panorama);
    if (lights_scene) {
        uint32_t mip = 0;
        while (panorama->height >> mip > 4 * BLUR_HEIGHT) {
            mip++;
        }
        const FloatImage sharp = image_to_floats(panorama, mip);
        Image *reflections =
            image_create(hash_string(key, "reflections"), IMAGE_HALF, 2 * BLUR_HEIGHT, BLUR_HEIGHT);
        Image *irradiance = image_create(hash_string(key, "irradiance"), IMAGE_HALF,
                                         2 * SMALLEST_SOURCE, SMALLEST_SOURCE);
        for (uint32_t i = 0; i < SKY_ROUGHNESS_LEVELS; i++) {
            add_blurred(reflections, &sharp, BLUR_HEIGHT >> i,
                        (float)(i + 1) / SKY_ROUGHNESS_LEVELS);
        }
        add_blurred(irradiance, &sharp, SMALLEST_SOURCE, 1);
        sky->reflections = reflections;
        sky->irradiance = irradiance;
        free(sharp.texels);
    }
    return sky;
}
