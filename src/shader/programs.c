#include "shader/programs.h"

#include <assert.h>

enum {
    COSTLY = FEATURE_MAPS | FEATURE_PBR | FEATURE_SHADOWS | FEATURE_SKY | FEATURE_LIGHT_LIST,
    LIGHTING = FEATURE_UV | FEATURE_EXTRAS | COSTLY
};

static const struct {
    const char *file, *entry;
    ShaderStage stage;
    uint32_t optional, always;
    const char *defines;
} programs[] = {
    [PROGRAM_MESH_VERTEX] = {"mesh_vertex.hlsl", "vertex_main", STAGE_VERTEX,
                             FEATURE_UV | FEATURE_TREE, 0, ""},
    [PROGRAM_MESH_COLOR] = {"mesh_color.hlsl", "color_main", STAGE_PIXEL, LIGHTING, 0, ""},
    [PROGRAM_MESH_TERM] = {"mesh_color.hlsl", "term_main", STAGE_PIXEL, 0, LIGHTING,
                           "ANY_SHADING "},
    [PROGRAM_MESH_PROBE] = {"mesh_color.hlsl", "probe_main", STAGE_PIXEL, 0, LIGHTING,
                            "ANY_SHADING PROBE "},
    [PROGRAM_MESH_IDENTITY] = {"mesh_identity.hlsl", "identity_main", STAGE_PIXEL, 0, FEATURE_UV,
                               ""},
    [PROGRAM_MESH_CUTOUT] = {"mesh_identity.hlsl", "cutout_main", STAGE_PIXEL, 0, FEATURE_UV, ""},
    [PROGRAM_PARENTS] = {"parents.hlsl", "parents_main", STAGE_COMPUTE, 0, FEATURE_TREE, ""},
    [PROGRAM_CULL_CLASSIFY] = {"cull.hlsl", "classify_main", STAGE_COMPUTE, FEATURE_TREE, 0, ""},
    [PROGRAM_CULL_SUM] = {"cull.hlsl", "sum_main", STAGE_COMPUTE, 0, 0, ""},
    [PROGRAM_CULL_COMPACT] = {"cull.hlsl", "compact_main", STAGE_COMPUTE, 0, 0, ""},
    [PROGRAM_PYRAMID_BASE] = {"pyramid.hlsl", "base_main", STAGE_COMPUTE, FEATURE_MSAA, 0, ""},
    [PROGRAM_PYRAMID_REDUCE] = {"pyramid.hlsl", "reduce_main", STAGE_COMPUTE, 0, 0, ""},
    [PROGRAM_CLUSTERS] = {"clusters.hlsl", "clusters_main", STAGE_COMPUTE, 0, 0, ""},
    [PROGRAM_SCREEN_VERTEX] = {"screen.hlsl", "screen_main", STAGE_VERTEX, 0, 0, ""},
    [PROGRAM_SKY] = {"sky.hlsl", "sky_main", STAGE_PIXEL, 0, 0, ""},
    [PROGRAM_GUIDE_VERTEX] = {"guides.hlsl", "vertex_main", STAGE_VERTEX, 0, 0, ""},
    [PROGRAM_GUIDE_PIXEL] = {"guides.hlsl", "pixel_main", STAGE_PIXEL, 0, 0, ""},
    [PROGRAM_RESOLVE] = {"finish.hlsl", "resolve_main", STAGE_PIXEL, FEATURE_MSAA, 0, ""},
    [PROGRAM_BLOOM_DOWN] = {"bloom.hlsl", "down_main", STAGE_PIXEL, 0, 0, ""},
    [PROGRAM_BLOOM_UP] = {"bloom.hlsl", "up_main", STAGE_PIXEL, 0, 0, ""},
    [PROGRAM_USER_POST] = {"user_post.hlsl", "post_main", STAGE_PIXEL, 0, 0, ""},
    [PROGRAM_FINISH] = {"finish.hlsl", "finish_main", STAGE_PIXEL, FEATURE_MSAA, 0, ""},
    [PROGRAM_AVERAGE] = {"finish.hlsl", "average_main", STAGE_PIXEL, FEATURE_MSAA, 0, ""},
    [PROGRAM_NANS] = {"nans.hlsl", "nans_main", STAGE_COMPUTE, FEATURE_MSAA, 0, ""},
    [PROGRAM_PRESENT] = {"overlay.hlsl", "present_main", STAGE_PIXEL, 0, 0, ""},
    [PROGRAM_OVERLAY_VERTEX] = {"overlay.hlsl", "vertex_main", STAGE_VERTEX, 0, 0, ""},
    [PROGRAM_OVERLAY_PIXEL] = {"overlay.hlsl", "pixel_main", STAGE_PIXEL, 0, 0, ""},
};
static_assert(COUNT_OF(programs) == PROGRAM_COUNT, "every program has a row");

uint32_t program_features(Program program, uint32_t wanted)
{
    wanted |= wanted & FEATURE_MAPS ? FEATURE_UV : 0;
    wanted |= wanted & COSTLY ? FEATURE_EXTRAS : 0; /* Beside those, it is not worth a variant. */
    return (wanted & programs[program].optional) | programs[program].always;
}

uint64_t variant_key(Variant variant)
{
    return hash_string(variant.program * FEATURE_END +
                           program_features(variant.program, variant.features),
                       variant.user_file);
}

ShaderDesc program_describe(Arena *arena, Variant variant)
{
    static const char *const names[] = {"UV",         "MAPS", "PBR",  "SHADOWS", "SKY",
                                        "LIGHT_LIST", "TREE", "MSAA", "EXTRAS"};
    static_assert(1 << COUNT_OF(names) == FEATURE_END, "every feature has a name");
    Text defines = {0};
    text_add(&defines, programs[variant.program].defines);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (program_features(variant.program, variant.features) >> i & 1) {
            text_format(&defines, "HAS_%s ", names[i]);
        }
    }
    const char *own_defines = arena_take_text(arena, &defines);
    const char *user_define = variant.user_file ? "HAS_USER_SHADER " : "";
    return (ShaderDesc){.file = programs[variant.program].file,
                        .entry = programs[variant.program].entry,
                        .stage = programs[variant.program].stage,
                        .defines = arena_format(arena, "%s%s", own_defines, user_define),
                        .defines_without_user =
                            variant.program == PROGRAM_USER_POST ? NULL : own_defines,
                        .user_file = variant.user_file,
                        .user_signature = variant.program == PROGRAM_USER_POST
                                              ? "void post(PostInput i, inout float3 color)"
                                          : variant.program == PROGRAM_MESH_VERTEX
                                              ? "void deform(DeformInput i, inout Vertex v)"
                                              : "void surface(SurfaceInput i, inout Surface s)"};
}
