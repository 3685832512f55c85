#include "asset/sky.h"

#include "asset/panorama.h"
#include "base/map.h"
#include "base/parallel.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* These are heights of panoramas. */
enum {
    IRRADIANCE_HEIGHT = 32,
    SMALLEST_SOURCE = 32,                   /* To blur: the lobe needs this many rows. */
    LARGEST_SOURCE = 4 * REFLECTION_HEIGHT, /* To shrink. A larger one only takes longer. */
};

/* The old texels that a new one covers along one axis: at least one. */
typedef struct Span {
    uint32_t first, end;
} Span;

static Span span_of(uint32_t index, uint32_t old_side, uint32_t new_side)
{
    const uint32_t first = index * old_side / new_side;
    const uint32_t end = (index + 1) * old_side / new_side;
    return (Span){.first = first, .end = MAX(end, first + 1)};
}

static void add_mean(const FloatImage *source, Span columns, Span rows, float *out)
{
    const float weight = 1 / (float)((columns.end - columns.first) * (rows.end - rows.first));
    for (uint32_t y = rows.first; y < rows.end; y++) {
        for (uint32_t x = columns.first; x < columns.end; x++) {
            glm_vec4_muladds(float_image_at(source, x, y), weight, out);
        }
    }
}

static FloatImage resize(const FloatImage *source, uint32_t height)
{
    const FloatImage result = panorama_create(height);
    for (uint32_t y = 0; y < result.height; y++) {
        const Span rows = span_of(y, source->height, result.height);
        for (uint32_t x = 0; x < result.width; x++) {
            const Span columns = span_of(x, source->width, result.width);
            add_mean(source, columns, rows, float_image_at(&result, x, y));
        }
    }
    return result;
}

/* Both widths are powers of two, and the source's is no less than the result's. */
typedef struct Blur {
    FloatImage source, result;
    uint32_t columns; /* To work out. If the sky is the same all around, one stands for the rest. */
    float alpha;      /* GGX's; 1 makes the lobe a plain cosine. */
} Blur;

/* To each texel of a row, adds that of the source's row which lies `shift` further around. */
static inline void add_shifted(const Blur *blur, uint32_t source_y, uint32_t shift, float weight,
                               float *row)
{
    const uint32_t width = blur->source.width;
    const uint32_t step = width / blur->result.width;
    float *source_row = float_image_at(&blur->source, 0, source_y);
    for (size_t x = 0; x < blur->columns; x++) {
        const size_t source_x = (x * step + shift) & (width - 1); /* It wraps around. */
        glm_vec4_muladds(source_row + source_x * IMAGE_CHANNELS, weight, row + x * IMAGE_CHANNELS);
    }
}

/* The lobe along one row of the source: the cosine to a texel is along + across * yaw_cosines[]. */
typedef struct Sweep {
    const float *yaw_cosines;
    float along, across;
    float area; /* Texels are smaller toward the poles. */
} Sweep;

/* These two add a row of the source to one of the result, and return its weight. */
static float add_row(const Blur *blur, const Sweep *sweep, uint32_t source_y, float *row)
{
    float weight = 0;
    for (uint32_t shift = 0; shift < blur->source.width; shift++) {
        const float lobe =
            ggx_lobe(sweep->along + sweep->across * sweep->yaw_cosines[shift], blur->alpha);
        if (lobe > FAINTEST_LOBE) {
            weight += lobe * sweep->area;
            add_shifted(blur, source_y, shift, lobe * sweep->area, row);
        }
    }
    return weight;
}

/* A row of one colour needs only the lobe's sum. That is the same either way from its peak. */
static float add_even_row(const Blur *blur, const Sweep *sweep, uint32_t source_y, float *row)
{
    const uint32_t step = blur->source.width / blur->result.width;
    const uint32_t half_turn = blur->source.width / 2;
    const uint32_t count = step == 1 ? half_turn + 1 : half_turn;
    float sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float cosine = sweep->along + sweep->across * sweep->yaw_cosines[step / 2 + i];
        const float lobe = ggx_lobe(cosine, blur->alpha);
        if (lobe <= FAINTEST_LOBE) {
            break;
        }
        const bool is_on_axis = step == 1 && (i == 0 || i == half_turn); /* It has no twin. */
        sum += is_on_axis ? lobe : 2 * lobe;
    }
    add_shifted(blur, source_y, 0, sum * sweep->area, row);
    return sum * sweep->area;
}

static void finish_row(const Blur *blur, float total_weight, float *row)
{
    for (size_t i = 0; i < (size_t)blur->columns * IMAGE_CHANNELS; i++) {
        row[i] /= total_weight;
    }
    for (size_t x = blur->columns; x < blur->result.width; x++) {
        memcpy(row + x * IMAGE_CHANNELS, row, IMAGE_CHANNELS * sizeof *row);
    }
}

/* The lobe's weights are the same all along a row, so it is summed outright, and a sun leaves no
 * noise. The cosine between two directions comes from the spherical law of cosines. */
static void blur_row(void *context, size_t y)
{
    const Blur *blur = context;
    const FloatImage *source = &blur->source;
    const uint32_t step = source->width / blur->result.width;
    float yaw_cosines[2 * REFLECTION_HEIGHT]; /* From the middle of a result's texel, by shift. */
    assert(source->width <= COUNT_OF(yaw_cosines));
    for (uint32_t shift = 0; shift < source->width; shift++) {
        const float texels = (float)shift + 0.5F - (float)step / 2;
        yaw_cosines[shift] = cosf(2 * GLM_PIf * texels / (float)source->width);
    }

    const float polar = panorama_angle(&blur->result, (uint32_t)y);
    float *row = float_image_at(&blur->result, 0, (uint32_t)y);
    float total_weight = 0;
    for (uint32_t source_y = 0; source_y < source->height; source_y++) {
        const float source_polar = panorama_angle(source, source_y);
        const Sweep sweep = {.yaw_cosines = yaw_cosines,
                             .along = cosf(polar) * cosf(source_polar),
                             .across = sinf(polar) * sinf(source_polar),
                             .area = sinf(source_polar)};
        total_weight += blur->columns == 1 ? add_even_row(blur, &sweep, source_y, row)
                                           : add_row(blur, &sweep, source_y, row);
    }
    finish_row(blur, total_weight, row);
}

/* What the blurred copies are made from. */
typedef struct Original {
    FloatImage sharp;
    Vec4 soft_boxes; /* They are not in `sharp`. */
    float scale;
} Original;

static Image *create_copy(uint64_t key, const Original *original, uint32_t height)
{
    Image *image = image_create(key, IMAGE_HALF, 2 * height, height);
    image->scale = original->scale;
    return image;
}

/* As the image's next mip. */
static void add_blurred(Image *image, const Original *original, float roughness)
{
    const FloatImage *sharp = &original->sharp;
    const uint32_t height = image->height >> image->mip_count;
    Blur blur = {
        .source = resize(sharp, MAX(height, SMALLEST_SOURCE)),
        .result = panorama_create(height),
        .columns = sharp->width == 1 ? 1 : 2 * height,
        .alpha = roughness * roughness,
    };
    parallel_for(height, blur_row, &blur);
    if (glms_vec4_max(original->soft_boxes) > 0) {
        soft_boxes_add_blurred(&blur.result, original->soft_boxes, blur.alpha);
    }
    image_add_mip(image, &blur.result);
    free(blur.source.texels);
    free(blur.result.texels);
}

static Image *make_reflections(uint64_t key, const Original *original)
{
    Image *image = create_copy(key, original, REFLECTION_HEIGHT);
    for (uint32_t level = 1; level <= SKY_ROUGHNESS_LEVELS; level++) {
        add_blurred(image, original, (float)level / SKY_ROUGHNESS_LEVELS);
    }
    return image;
}

static Image *make_irradiance(uint64_t key, const Original *original)
{
    Image *image = create_copy(key, original, IRRADIANCE_HEIGHT);
    const float matte = 1; /* As a roughness. */
    add_blurred(image, original, matte);
    return image;
}

static void destroy_sky(void *object)
{
    const Sky *sky = object;
    shared_release(sky->panorama);
    shared_release(sky->reflections);
    shared_release(sky->irradiance);
}

Sky *sky_create(uint64_t key, const SkyDesc *desc)
{
    const Image *panorama = desc->panorama;
    Sky *sky = shared_create(sizeof *sky, key, destroy_sky);
    if (glms_vec4_max(desc->soft_boxes) > 0) {
        sky->panorama = soft_boxes_in_front(hash_string(key, "studio"), panorama, desc->soft_boxes);
    } else {
        sky->panorama = shared_retain(panorama);
    }
    if (!desc->lights_scene && !desc->is_seen_blurred) {
        return sky;
    }
    const uint32_t mip = image_first_mip_within(panorama, LARGEST_SOURCE);
    const Original original = {.sharp = image_to_floats(panorama, mip),
                               .soft_boxes = desc->soft_boxes,
                               .scale = sky->panorama->scale};
    sky->reflections = make_reflections(hash_string(key, "reflections"), &original);
    if (desc->lights_scene) {
        sky->irradiance = make_irradiance(hash_string(key, "irradiance"), &original);
    }
    free(original.sharp.texels);
    return sky;
}
