/* The three soft boxes of a studio sky: bright rectangles, for metal and glass to reflect. */
#include "asset/panorama.h"

#include <stdlib.h>

enum {
    BOX_COUNT = 3,
    STUDIO_HEIGHT = 256, /* Of its panorama. The boxes' edges are soft, so this is enough. */
    MOST_STEPS = 8,      /* Along a side of a box, to sum it. */
    LOBE_STEPS = 512,    /* To integrate a lobe. */
};
#define LONGEST_NEAR_STEP 0.25F
#define EDGE_SHARE 0.12F /* An edge fades over this share of half a box, either way. */

/* A rectangle that faces the origin from a distance of 1. */
typedef struct SoftBox {
    Vec3 middle, right, up; /* Of unit length. */
    float half_width, half_height;
    float solid_angle;
    float least_cosine; /* From its middle, to a direction in which it shows at all. */
} SoftBox;

/* They suit a camera with no position: a key over its left shoulder, a strip on its right, and one
 * above and beyond the scene, which level surfaces reflect. */
static SoftBox soft_box(size_t index, float blur_radians)
{
    static const SoftBox boxes[BOX_COUNT] = {
        {.middle = {{-0.4F, 0.6F, -0.7F}}, .half_width = 0.4F, .half_height = 0.3F},
        {.middle = {{1, 0.25F, 0.1F}}, .half_width = 0.14F, .half_height = 0.5F},
        {.middle = {{-0.35F, 0.9F, 0.5F}}, .half_width = 0.45F, .half_height = 0.12F},
    };
    SoftBox box = boxes[index];
    box.middle = glms_vec3_normalize(box.middle);
    box.right = glms_vec3_crossn(VEC3(0, 1, 0), box.middle);
    box.up = glms_vec3_cross(box.middle, box.right);
    box.solid_angle = 4 * asinf(sinf(atanf(box.half_width)) * sinf(atanf(box.half_height)));
    const float radius = atanf(hypotf(box.half_width, box.half_height) * (1 + EDGE_SHARE));
    box.least_cosine = cosf(MIN(radius + blur_radians, GLM_PIf));
    return box;
}

/* Of the whole sphere, weighed by the lobe. */
static float integrate_lobe(float alpha)
{
    const float step = GLM_PI_2f / LOBE_STEPS;
    float sum = 0;
    for (int i = 0; i < LOBE_STEPS; i++) {
        const float angle = ((float)i + 0.5F) * step;
        sum += ggx_lobe(cosf(angle), alpha) * 2 * GLM_PIf * sinf(angle) * step;
    }
    return sum;
}

/* The angle at which the lobe becomes too faint to count. It solves ggx_lobe, but for its N.L. */
static float lobe_reach(float alpha)
{
    const float half_sine = alpha / sqrtf(sqrtf(FAINTEST_LOBE));
    return MIN(2 * asinf(MIN(half_sine, 1)), GLM_PI_2f);
}

static float inside_edges(float offset, float half_size)
{
    return glm_smoothstep(-EDGE_SHARE, EDGE_SHARE, 1 - fabsf(offset) / half_size);
}

/* From 0 to 1. */
static float sharp_cover(const SoftBox *box, Vec3 direction)
{
    const float toward = glms_vec3_dot(direction, box->middle);
    return inside_edges(glms_vec3_dot(direction, box->right) / toward, box->half_width) *
           inside_edges(glms_vec3_dot(direction, box->up) / toward, box->half_height);
}

/* Steps are about as long as the lobe is wide, or longer far from the box, where it is smooth. */
static int count_steps(float half_size, float distance, float alpha)
{
    const float length = MAX(MIN(2 * alpha, LONGEST_NEAR_STEP), distance / 2);
    return (int)MIN(2 * half_size / length + 1, MOST_STEPS);
}

/* The box's solid angle, weighed by a lobe around this direction. */
static float weighed_cover(const SoftBox *box, Vec3 direction, float alpha)
{
    const Vec3 local = VEC3(glms_vec3_dot(direction, box->right), glms_vec3_dot(direction, box->up),
                            glms_vec3_dot(direction, box->middle));
    const float reach = MAX(box->half_width, box->half_height);
    const float distance = glms_vec3_distance(direction, box->middle) - reach;
    const int columns = count_steps(box->half_width, distance, alpha);
    const int rows = count_steps(box->half_height, distance, alpha);
    const float width = 2 * box->half_width / (float)columns;
    const float height = 2 * box->half_height / (float)rows;
    float sum = 0;
    float total_weight = 0;
    for (int row = 0; row < rows; row++) {
        const float y = ((float)row + 0.5F) * height - box->half_height;
        for (int column = 0; column < columns; column++) {
            const float x = ((float)column + 0.5F) * width - box->half_width;
            const float nearness = 1 / sqrtf(1 + x * x + y * y);
            const float cosine = (x * local.x + y * local.y + local.z) * nearness;
            const float weight = nearness * nearness * nearness; /* As its solid angle is. */
            sum += cosine > 0 ? ggx_lobe(cosine, alpha) * weight : 0;
            total_weight += weight;
        }
    }
    return sum / total_weight * box->solid_angle;
}

/* Adds the boxes as a lobe of this alpha sees them, or sharp for 0. */
static void add_boxes(const FloatImage *panorama, Vec4 brightness, float alpha)
{
    const float blur = lobe_reach(alpha);
    const SoftBox boxes[BOX_COUNT] = {soft_box(0, blur), soft_box(1, blur), soft_box(2, blur)};
    const float factor = alpha > 0 ? 1 / integrate_lobe(alpha) : 1;
    Vec3 *level_directions = NEW(Vec3, panorama->width);
    for (uint32_t x = 0; x < panorama->width; x++) {
        const float yaw = panorama_angle(panorama, x) - GLM_PIf;
        level_directions[x] = VEC3(sinf(yaw), 0, cosf(yaw));
    }
    for (uint32_t y = 0; y < panorama->height; y++) {
        const float out = sinf(panorama_angle(panorama, y));
        const Vec3 up = VEC3(0, cosf(panorama_angle(panorama, y)), 0);
        for (uint32_t x = 0; x < panorama->width; x++) {
            const Vec3 direction = glms_vec3_muladds(level_directions[x], out, up);
            float cover = 0;
            for (size_t i = 0; i < BOX_COUNT; i++) {
                if (glms_vec3_dot(direction, boxes[i].middle) < boxes[i].least_cosine) {
                    continue;
                }
                cover += alpha > 0 ? weighed_cover(&boxes[i], direction, alpha)
                                   : sharp_cover(&boxes[i], direction);
            }
            float *texel = float_image_at(panorama, x, y);
            glm_vec4_muladds(brightness.raw, cover * factor, texel);
        }
    }
    free(level_directions);
}

Image *soft_boxes_in_front(uint64_t key, const Image *gradient, Vec4 brightness)
{
    const uint32_t mip = image_first_mip_within(gradient, STUDIO_HEIGHT);
    const FloatImage column = image_to_floats(gradient, mip);
    const FloatImage panorama = panorama_create(column.height);
    for (uint32_t y = 0; y < panorama.height; y++) {
        for (uint32_t x = 0; x < panorama.width; x++) {
            glm_vec4_copy(float_image_at(&column, 0, y), float_image_at(&panorama, x, y));
        }
    }
    free(column.texels);
    add_boxes(&panorama, brightness, 0);
    return panorama_finish(key, panorama);
}

void soft_boxes_add_blurred(const FloatImage *blurred, Vec4 brightness, float alpha)
{
    add_boxes(blurred, brightness, alpha);
}
