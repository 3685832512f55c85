/* Sends the lights to the GPU, and sorts many of them into clusters. */
#include "render/passes.h"

#include <stdlib.h>
#include <string.h>

enum { CLUSTERS_ACROSS = 32, CLUSTERS_DOWN = 18, CLUSTERS_DEEP = 24, LIGHTS_WORTH_CLUSTERS = 16 };

static LightConstants describe_light(const Renderer *renderer, const Light *light)
{
    const Scene *scene = &renderer->stage->scene;
    const LightDef *def = light->def;
    const LightPose pose = light_pose(scene, light, &renderer->shot.moment);
    const float edge = cosf(glm_rad(def->outer_degrees));
    return (LightConstants){
        glms_vec3_sub(pose.position, renderer->view.eye),
        def->range > 0 && def->type != LIGHT_DIRECTIONAL ? 1 / def->range : 0, pose.direction,
        (float)def->type,
        /* Equal angles would divide by zero; the floor makes that a hard edge. */
        glms_vec3_mul(light->color, color_linear(def->diffuse, scene->raw)),
        1 / fmaxf(cosf(glm_rad(def->inner_degrees)) - edge, 1e-9F),
        glms_vec3_mul(light->color, color_linear(def->specular, scene->raw)), edge,
        glms_vec3_mul(light->color, color_linear(def->ambient, scene->raw)), -1};
}

static LightingConstants describe_environment(const Renderer *renderer)
{
    const Scene *scene = &renderer->stage->scene;
    const Environment *environment = &scene->file.environment;
    const Fog *fog = &environment->fog;
    const View *view = &renderer->view;
    const float turn = glm_rad(environment->sky_rotation), depth = view->farthest - view->nearest;
    const float offset = view->orthographic ? depth : fmaxf(view->nearest, depth / 50);
    return (LightingConstants){
        .ambient = color_linear(environment->ambient, scene->raw),
        .fog_color = color_linear(fog->color, scene->raw),
        .term = scene->file.render.view,
        .fog_start = fog->start,
        .fog_scale = fog->record.node ? 1 / (fog->end - fog->start) : 0,
        .sky_turn = {cosf(turn), sinf(turn)},
        .sky_intensity = environment->sky_intensity,
        .sky_light = renderer->stage->features & FEATURE_SKY ? environment->sky_intensity : 0,
        .cluster_offset = offset,
        .cluster_scale = (CLUSTERS_DEEP - 1) / log2f(depth / offset + 1)};
}

static void assign_clusters(Renderer *renderer, uint32_t words)
{
    const uint64_t size =
        sizeof(uint32_t[CLUSTERS_DEEP][CLUSTERS_DOWN][CLUSTERS_ACROSS]) * (4 + words);
    GpuBindings bindings = renderer->bindings;
    bindings.writable[0] = renderer->bindings.resources[SLOT_CLUSTERS] =
        keep_buffer(renderer, KEPT_CLUSTERS, "clusters", GPU_R32U, size);
    run_compute(renderer, (Variant){.program = PROGRAM_CLUSTERS}, &bindings, 1,
                CLUSTERS_DOWN * CLUSTERS_DEEP / 2);
}

void pass_lights(Renderer *renderer, bool inspecting)
{
    const Scene *scene = &renderer->stage->scene;
    LightingConstants constants = describe_environment(renderer);
    LightConstants *lights = NEW(LightConstants, MAX(scene->lights.count, MAX_SUNS));
    bool states_emissive = false;
    for (size_t i = 0; i < scene->lights.count; i++) {
        const LightDef *def = scene->lights.items[i].def;
        if (def->enabled) {
            lights[constants.count++] = describe_light(renderer, &scene->lights.items[i]);
            if (def->type == LIGHT_DIRECTIONAL && GIVEN(light_table, def, emissive)) {
                constants.emissive =
                    glms_vec3_add(constants.emissive, color_linear(def->emissive, scene->raw));
                states_emissive = true;
            }
        }
    }
    constants.emissive = states_emissive ? constants.emissive : VEC3(1, 1, 1);
    const bool every_feature =
        inspecting || stage_color_program(renderer->stage) != PROGRAM_MESH_COLOR;
    if (every_feature || (renderer->stage->features & FEATURE_SHADOWS)) {
        pass_shadows(renderer, lights);
    }
    memcpy(constants.suns, lights, sizeof constants.suns);
    constants.cluster_words =
        !inspecting && scene->file.render.culling && constants.count > LIGHTS_WORTH_CLUSTERS
            ? (constants.count + 31) / 32
            : 0;
    GpuBindings *bindings = &renderer->bindings;
    bindings->constants[CONSTANTS_LIGHTING] =
        gpu_transient(renderer->gpu, &constants, sizeof constants);
    if (every_feature || (renderer->stage->features & FEATURE_LIGHT_LIST)) {
        const size_t size = constants.count * sizeof *lights;
        bindings->resources[SLOT_LIGHTS] =
            keep_buffer(renderer, KEPT_LIGHTS, "lights", GPU_RGBA32F, size);
        bindings->resources[SLOT_CLUSTERS] =
            renderer->instances; /* Any integers, until there are clusters. */
        gpu_upload(renderer->gpu, bindings->resources[SLOT_LIGHTS], 0, lights, size);
    }
    if (constants.cluster_words) {
        assign_clusters(renderer, constants.cluster_words);
    }
    free(lights);
}
