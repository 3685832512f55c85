/* Answers questions about the last frame by drawing parts of it again. */
#include "render/passes.h"

#include <stdlib.h>
#include <string.h>

enum { TILE = 1024, PROBE_HEADER_ROWS = 6 };

typedef struct Identity {
    uint32_t entity_plus_one, part, batch, depth_bits;
} Identity;

/* A pass whose target holds just `area` of the picture. */
static MeshPass area_pass(Renderer *renderer, Program program, GpuRect area)
{
    GpuTextureDesc desc = {.label = "identity",
                           .width = (uint32_t)area.width,
                           .height = (uint32_t)area.height,
                           .format = GPU_RGBA32U};
    MeshPass pass = {.view = &renderer->view,
                     .state.format = GPU_RGBA32U,
                     .program = program,
                     .bindings = renderer->bindings};
    pass.target = (GpuTarget){.color = keep_target(renderer, KEPT_IDENTITY, &desc),
                              .viewport = {-area.x, -area.y, (int32_t)renderer->shot.width,
                                           (int32_t)renderer->shot.height}};
    desc.format = GPU_DEPTH;
    pass.target.depth = keep_target(renderer, KEPT_IDENTITY_DEPTH, &desc);
    gpu_clear(renderer->gpu, pass.target.color, NULL);
    gpu_clear(renderer->gpu, pass.target.depth, NULL);
    return pass;
}

static bool read_identities(Renderer *renderer, GpuRect area, Identity *out, Error *error)
{
    pass_bind_scene(renderer);
    pass_parents(renderer);
    MeshPass pass = area_pass(renderer, PROGRAM_MESH_IDENTITY, area);
    for (uint32_t i = 0; i < renderer->stage->batches.count; i++) {
        pass.bindings.constants[CONSTANTS_INSPECT] = gpu_transient(renderer->gpu, &i, sizeof i);
        draw_batch(renderer, &pass, &renderer->stage->batches.items[i], NULL);
    }
    return renderer_result(renderer, error) &&
           gpu_read(renderer->gpu, pass.target.color, out,
                    (size_t)area.width * (size_t)area.height * sizeof *out, error);
}

bool renderer_identify(Renderer *renderer, GpuRect area, uint32_t *entities, Error *error)
{
    Identity *found = NEW(Identity, (size_t)MIN(area.width, TILE) * (size_t)MIN(area.height, TILE));
    bool ok = true;
    for (int32_t top = 0; ok && top < area.height; top += TILE) {
        for (int32_t left = 0; ok && left < area.width; left += TILE) {
            const GpuRect tile = {area.x + left, area.y + top, MIN(area.width - left, TILE),
                                  MIN(area.height - top, TILE)};
            ok = read_identities(renderer, tile, found, error);
            for (int32_t i = 0; i < tile.width * tile.height; i++) {
                entities[(top + i / tile.width) * area.width + left + i % tile.width] =
                    found[i].entity_plus_one - 1;
            }
        }
    }
    free(found);
    return ok;
}

bool find_look_at(Renderer *renderer, GpuRect pixel, const GpuMaterial **out, Error *error)
{
    Identity identity;
    if (!read_identities(renderer, pixel, &identity, error)) {
        return false;
    }
    *out =
        identity.entity_plus_one ? renderer->stage->batches.items[identity.batch].material : NULL;
    return true;
}

static const Material *material_of(const Batch *batch, Identity identity)
{
    const InstanceRange *run = batch->first_range;
    while (run->next && (identity.entity_plus_one - 1 - run->first_entity >= run->entity_count ||
                         identity.part - run->first_part >= run->part_count)) {
        run = run->next;
    }
    return run->material;
}

/* Draws the one instance with the picture's own lighting code, which writes down each term. */
static bool run_probe(Renderer *renderer, GpuRect quad, const uint32_t request[3],
                      Identity identity, Vec4 *rows, size_t size, Error *error)
{
    const Batch *batch = &renderer->stage->batches.items[identity.batch];
    GpuResource *buffer = keep_buffer(renderer, KEPT_PROBE, "probe", GPU_RGBA32F, size);
    gpu_upload(renderer->gpu, buffer, 0, rows, size);
    pass_bind_scene(renderer);
    pass_parents(renderer);
    pass_lights(renderer, true);
    MeshPass pass = {.view = &renderer->view,
                     .state.format = GPU_RGBA8,
                     .program = PROGRAM_MESH_PROBE,
                     .bindings = renderer->bindings};
    pass.target = (GpuTarget){
        .color = keep_target(
            renderer, KEPT_PROBE_TARGET,
            &(GpuTextureDesc){.label = "probe", .width = 2, .height = 2, .format = GPU_RGBA8}),
        .viewport = {-quad.x, -quad.y, (int32_t)renderer->shot.width,
                     (int32_t)renderer->shot.height}};
    pass.bindings.constants[CONSTANTS_INSPECT] =
        gpu_transient(renderer->gpu, request, 3 * sizeof *request);
    pass.bindings.writable[1] = buffer;
    const PipelineRequest pipeline = mesh_request(renderer->stage, &pass, batch);
    /* The level of detail that culling chose is the one at the same depth; any other writes
     * nothing. */
    for (uint32_t level = batch->mesh->level_count; level--;) {
        GpuDraw draw = mesh_draw(renderer, &pass, batch, &pipeline);
        draw.instances =
            gpu_transient(renderer->gpu, &(Instance){identity.entity_plus_one - 1, identity.part},
                          sizeof(Instance));
        draw.instance_count = 1;
        draw.first = batch->mesh->levels[level].first_index;
        draw.count = batch->mesh->levels[level].index_count;
        gpu_draw(renderer->gpu, &draw);
    }
    return renderer_result(renderer, error) && gpu_read(renderer->gpu, buffer, rows, size, error) &&
           (rows[2].w == 1 ||
            FAIL(error, FAULT_MACHINE, "the GPU did not draw the probed surface again"));
}

static void unpack(const Renderer *renderer, const GpuMaterial *look, const Vec4 *rows,
                   Probe *probe)
{
    const Scene *scene = &renderer->stage->scene;
    const float clear = 1 - rows[0].w;
    probe->position = glms_vec3(rows[0]);
    probe->normal = glms_vec3(rows[1]);
    probe->opacity = rows[1].w;
    probe->ambient = glms_vec3_scale(glms_vec3(rows[2]), clear);
    probe->emissive = glms_vec3_scale(glms_vec3(rows[3]), clear);
    probe->sky = glms_vec3_scale(glms_vec3(rows[4]), clear);
    probe->fog =
        glms_vec3_scale(color_linear(scene->file.environment.fog.color, scene->raw), rows[0].w);
    probe->linear = glms_vec3(rows[5]);
    rows += PROBE_HEADER_ROWS;
    for (size_t i = 0; i < scene->lights.count; i++) {
        LightShare *share = &probe->lights[i];
        share->reason = scene->lights.items[i].def->enabled ? LIGHT_UNLIT : LIGHT_DISABLED;
        if (share->reason == LIGHT_UNLIT && look->values.shading != SHADING_UNLIT) {
            *share = (LightShare){glms_vec3_scale(glms_vec3(rows[0]), clear),
                                  glms_vec3_scale(glms_vec3(rows[1]), clear), (Dimming)rows[0].w};
            share->reason =
                !share->reason && vec3_is_zero(share->diffuse) && vec3_is_zero(share->specular)
                    ? LIGHT_BLACK
                    : share->reason;
            rows += 2;
        }
    }
}

bool renderer_probe(Renderer *renderer, uint32_t x, uint32_t y, Probe *out, Error *error)
{
    const Scene *scene = &renderer->stage->scene;
    /* The pixel's whole quad, so that textures are filtered as they were in the picture. */
    const GpuRect quad = {(int32_t)(x & ~1U), (int32_t)(y & ~1U), 2, 2};
    Identity identities[2][2];
    Picture picture;
    if (!read_identities(renderer, quad, identities[0], error) ||
        !renderer_read(renderer, &picture, error)) {
        return false;
    }
    const Identity identity = identities[y % 2][x % 2];
    Probe probe = {.entity = identity.entity_plus_one - 1,
                   .opacity = 1,
                   .lights = NEW(LightShare, scene->lights.count)};
    memcpy(probe.srgb, picture_at(&picture, x, y), sizeof probe.srgb);
    free(picture.pixels);
    bool ok = true;
    if (probe.entity == NO_ENTITY) {
        for (int i = 0; i < 3; i++) {
            probe.linear.raw[i] =
                scene->raw ? (float)probe.srgb[i] / 255 : srgb_decode((float)probe.srgb[i] / 255);
        }
        probe.sky =
            renderer->stage->sky && scene->file.environment.sky_visible ? probe.linear : probe.sky;
    } else {
        const Batch *batch = &renderer->stage->batches.items[identity.batch];
        const size_t count = PROBE_HEADER_ROWS + 2 * scene->lights.count;
        Vec4 *rows = NEW(Vec4, count);
        ok = run_probe(renderer, quad, (const uint32_t[]){x % 2, y % 2, identity.depth_bits},
                       identity, rows, count * sizeof *rows, error);
        probe.material = material_of(batch, identity);
        unpack(renderer, batch->material, rows, &probe);
        free(rows);
    }
    if (ok) {
        *out = probe;
    } else {
        free(probe.lights);
    }
    return ok;
}
