/* The shaders' constant buffers and resource slots, as C sees them. view.hlsli says why some
 * begin with a spare row. */
#ifndef RENDER_CONSTANTS_H
#define RENDER_CONSTANTS_H

#include "base/geometry.h"
#include "format/format.h"
#include "shader/programs.h"

#include <assert.h>

enum { CONSTANTS_VIEW, CONSTANTS_PASS, CONSTANTS_LIGHTING, CONSTANTS_SHADOWS, CONSTANTS_INSPECT };
enum {
    SLOT_ENTITIES,
    SLOT_PARENTS,
    SLOT_PARTS,
    SLOT_LIGHTS,
    SLOT_CLUSTERS,
    SLOT_SHADOWS,
    SLOT_REFLECTIONS,
    SLOT_IRRADIANCE,
    SLOT_MAPS,
    SLOT_PANORAMA = SLOT_MAPS + MAP_COUNT,
    SLOT_INPUT,
    SLOT_SECOND_INPUT
};

typedef struct ViewConstants {
    Vec4 spare;
    Mat4 clip_rows;
    Vec3 eye;
    float time;
    Vec3 forward;
    uint32_t orthographic;
    Vec3 right;
    float nearest;
    Vec3 up;
    float farthest;
    Vec3 player_offset;
    float player_yaw;
    float size[2];
    uint32_t player, encodes;
    float spin_time, padding[3];
} ViewConstants;
static_assert(offsetof(ViewConstants, size) == 160 && sizeof(ViewConstants) == 192, "view.hlsli");

typedef struct MaterialConstants {
    Vec4 spare;
    Vec3 diffuse;
    float opacity;
    Vec3 ambient;
    float cutoff;
    Vec3 specular;
    float shininess;
    Vec3 emissive;
    uint32_t rim;
    float metallic, roughness, ao_strength, height_scale, normal_scale[2];
    uint32_t shading, alpha_mode, maps, ambient_given, padding[2];
    Vec4 uv_rows[MAP_COUNT][2];
} MaterialConstants;
static_assert(offsetof(MaterialConstants, uv_rows) == 128, "mesh.hlsli");

typedef struct LightConstants {
    Vec3 relative;
    float inverse_range;
    Vec3 direction;
    float type;
    Vec3 diffuse;
    float cone_scale;
    Vec3 specular;
    float cone_edge;
    Vec3 ambient;
    float first_shadow;
} LightConstants;

typedef struct LightingConstants {
    Vec4 spare;
    Vec3 ambient;
    uint32_t count;
    Vec3 emissive;
    uint32_t cluster_words;
    Vec3 fog_color;
    uint32_t term;
    float fog_start, fog_scale, sky_turn[2], sky_intensity, sky_light, cluster_offset,
        cluster_scale;
    LightConstants suns[MAX_SUNS];
} LightingConstants;
static_assert(offsetof(LightingConstants, suns) == 96 && sizeof(LightConstants) == 80,
              "lights.hlsli");

typedef struct ShadowConstants {
    Mat4 tile_rows;
    Vec4 tile;
    float world_texel, tile_texel, position_error, is_cube;
} ShadowConstants;
static_assert(sizeof(ShadowConstants) == 96, "shadows.hlsli");

enum { MAX_PYRAMID_LEVELS = 14 };

typedef struct CullConstants {
    Vec4 spare;
    Vec3 box_center;
    uint32_t first_instance;
    Vec3 box_half;
    uint32_t instance_count;
    float level_errors[4];
    uint32_t level_firsts[4], level_counts[4], phase, reversed, tests_frustum;
    float edge_margin;
    uint32_t count_starts[3], word_count, sum_tier, pyramid_taps, tallies, padding;
    uint32_t pyramid_levels[MAX_PYRAMID_LEVELS][4];
} CullConstants;
static_assert(offsetof(CullConstants, pyramid_levels) == 144, "cull.hlsl");

typedef struct FinishConstants {
    Vec4 spare;
    Vec3 background;
    float exposure;
    uint32_t sample_count, tone_kind;
    float bloom_strength;
    uint32_t transparent, encodes, softens_edges;
} FinishConstants;
static_assert(offsetof(FinishConstants, encodes) == 48, "finish.hlsl");

typedef struct NanConstants {
    Vec4 spare;
    uint32_t size[2], sample_count, is_float;
} NanConstants;

#endif
