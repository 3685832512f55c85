/* Compiles the shaders that a stage draws with, and binds "params" to the user's own. */
#include "stage/staging.h"
#include "syntax/suggest.h"

#include <string.h>

const Shader *stage_shader(const Stage *stage, Variant variant, Error *error)
{
    const Shader *shader = shared_retain(map_get(&stage->shaders, variant_key(variant)));
    Diagnostics diagnostics = {0};
    if (!shader && !(shader = shader_library_get(stage->library, variant, NULL, &diagnostics))) {
        const Diagnostic *first = diagnostics_first_error(&diagnostics);
        error_fill(error, diagnostics.blames_machine ? FAULT_MACHINE : FAULT_INPUT, "%s:%u: %s",
                   first->file, first->line, first->message);
    }
    diagnostics_release(&diagnostics);
    return shader;
}

Variant batch_vertex_variant(const Batch *batch, bool needs_uv)
{
    return (Variant){PROGRAM_MESH_VERTEX,
                     batch->material->features | (needs_uv ? FEATURE_UV : 0) |
                         (batch->needs_tree ? FEATURE_TREE : 0),
                     batch->material->deform.file};
}

Variant batch_pixel_variant(const Stage *stage, const Batch *batch, Program program)
{
    const GpuMaterial *look = batch->material;
    return (Variant){program,
                     look->features | (look->values.shading == SHADING_UNLIT ? 0 : stage->features),
                     look->surface.file};
}

Program stage_color_program(const Stage *stage)
{
    return stage->scene.file.render.view == VIEW_COLOR ? PROGRAM_MESH_COLOR : PROGRAM_MESH_TERM;
}

/* After one failure, other variants of the same source would only repeat its errors, slowly. */
static const Shader *need(Staging *staging, Variant variant, const Node *named_at)
{
    const uint64_t source =
        hash_string(variant.user_file ? PROGRAM_COUNT : variant.program, variant.user_file);
    const Shader *shader = map_get(&staging->stage->shaders, variant_key(variant));
    if (shader || map_get(&staging->missing_shaders, source)) {
        return shader;
    }
    shader =
        shader_library_get(staging->stage->library, variant, staging->watch, staging->diagnostics);
    if (shader) {
        map_put(&staging->stage->shaders, variant_key(variant), staging_hold(staging, shader));
    } else {
        map_put(&staging->missing_shaders, source, staging);
        if (named_at) {
            node_note(staging->diagnostics, named_at, "the shader is named here");
        }
    }
    shared_release(shader);
    return shader;
}

static void read_numbers(Staging *staging, const ShaderParam *param, const Node *node, uint8_t *out)
{
    const Reader reader = document_reader(&staging->scene->document, staging->diagnostics);
    const bool color = param->type == SCALAR_FLOAT && param->components >= 3 &&
                       node->type == NODE_STRING && node->string[0] == '#';
    const FieldType single = param->type == SCALAR_BOOL ? FIELD_BOOL : FIELD_FLOAT;
    Color read = {{0}, 0};
    bool truth = false;
    const Field field = {.type = color                   ? FIELD_COLOR
                                 : param->components > 1 ? FIELD_SCALE
                                                         : single,
                         .count = param->components};
    if (!field_read(&reader, &field, node, field.type == FIELD_BOOL ? (void *)&truth : &read)) {
        return;
    }
    memcpy(read.value, color_linear(read, staging->scene->raw).raw, sizeof(Vec3));
    for (size_t i = 0; i < param->components; i++) {
        const double value = field.type == FIELD_BOOL ? truth : read.value[i];
        if (param->type != SCALAR_FLOAT && (value != floor(value) || fabs(value) > 1 << 24 ||
                                            (param->type != SCALAR_INT && value < 0))) {
            node_expected(staging->diagnostics, node,
                          param->type == SCALAR_INT ? "a whole number within 16,777,216 of 0"
                                                    : "a whole number from 0 to 16,777,216");
            return;
        }
        const int32_t whole = param->type == SCALAR_FLOAT ? 0 : (int32_t)value;
        memcpy(out + 4 * i, param->type == SCALAR_FLOAT ? (const void *)&read.value[i] : &whole, 4);
    }
}

static void read_param(Staging *staging, const ShaderParam *param, const Node *node, uint8_t *block)
{
    if (param->type == SCALAR_OTHER) {
        node_error(staging->diagnostics, node,
                   "only scalars, vectors and arrays of them can be set");
    } else if (!param->elements) {
        read_numbers(staging, param, node, block + param->offset);
    } else if (node->type != NODE_LIST || node->count != param->elements) {
        node_expected(staging->diagnostics, node,
                      arena_format(&staging->stage->arena, "a list of %u", param->elements));
    } else {
        uint8_t *out = block + param->offset;
        for (const Node *item = node->first; item; item = item->next, out += 16) {
            read_numbers(staging, param, item, out);
        }
    }
}

static void prepare_user(Staging *staging, UserShader *user, const Shader *shader,
                         const Node *named_at)
{
    Arena *arena = &staging->stage->arena;
    user->params = arena_copy(arena, (const char *)shader->param_defaults, shader->params_size);
    user->params_size = shader->params_size;
    user->shader = shader;
    user->textures = ARENA_NEW(arena, UserTexture, MAX_USER_TEXTURES);
    for (size_t i = 0; i < shader->bindings.count; i++) {
        const ShaderBinding *b = &shader->bindings.items[i];
        const bool texture = b->kind == BINDING_RESOURCE && b->shape == SHAPE_TEXTURE &&
                             b->slot < MAX_USER_TEXTURES && user->texture_count < MAX_USER_TEXTURES;
        const bool params =
            b->kind == BINDING_CONSTANTS && strcmp(b->name, "Params") == 0 && b->slot == 0;
        if (b->space == BUILTIN_SPACE) {
            continue;
        }
        if (b->space || !(texture || params || (b->kind == BINDING_SAMPLER && b->slot < 4))) {
            node_error(
                staging->diagnostics, named_at,
                "the shader's \"%s\" cannot be supplied: put values in cbuffer Params (or make "
                "them static), with at most 8 Texture2D and 4 SamplerState, and no register()",
                b->name);
        } else if (texture) {
            user->textures[user->texture_count++].name = b->name;
        }
    }
}

/* Returns whether the shader has something of that name. */
static bool set_param(Staging *staging, UserShader *user, const Shader *shader, const Node *node,
                      Suggestion *near)
{
    for (size_t i = 0; i < shader->params.count; i++) {
        suggest_consider(near, shader->params.items[i].name);
        if (strcmp(shader->params.items[i].name, node->key) == 0) {
            read_param(staging, &shader->params.items[i], node, (uint8_t *)user->params);
            return true;
        }
    }
    for (uint32_t i = 0; i < user->texture_count; i++) {
        suggest_consider(near, user->textures[i].name);
        if (strcmp(user->textures[i].name, node->key) == 0) {
            FileRef file;
            const bool srgb = !staging->scene->raw && !string_ends_with(node->key, "_data");
            const Reader reader = document_reader(&staging->scene->document, staging->diagnostics);
            if (field_read(&reader, &(Field){.type = FIELD_FILE}, node, &file)) {
                ARRAY_PUSH(staging->images, (ImageRequest){.source.path = file.path,
                                                           .srgb = srgb,
                                                           .node = node,
                                                           .out = &user->textures[i].image});
            }
            return true;
        }
    }
    return false;
}

typedef struct ParamTargets {
    UserShader *users[2];
    const Shader *shaders[2];
    Map seen;
} ParamTargets;

static void set_params(Staging *staging, ParamTargets *targets, const Node *params, bool inherited)
{
    for (const Node *node = node_first(params); node; node = node->next) {
        if (map_get(&targets->seen, hash_string(0, node->key))) {
            continue;
        }
        map_put(&targets->seen, hash_string(0, node->key), node);
        Suggestion near = {.wanted = node->key};
        bool found = inherited, mentioned = false;
        for (int i = 0; i < 2; i++) {
            found |= targets->shaders[i] &&
                     set_param(staging, targets->users[i], targets->shaders[i], node, &near);
            mentioned |=
                targets->shaders[i] && map_get(&targets->shaders[i]->user_words,
                                               hash_bytes(0, node->key, strlen(node->key)));
        }
        if (!found && mentioned) {
            node_warning(staging->diagnostics, node,
                         "this has no effect: the shader does not use \"%s\" as a member of Params "
                         "or a texture",
                         node->key);
        } else if (!found) {
            node_key_error(staging->diagnostics, node, "%s \"%s\"%s",
                           targets->shaders[0] || targets->shaders[1]
                               ? "the shader uses no member of Params and no texture named"
                               : "there is no shader to take",
                           node->key, suggest_hint(&near));
        }
    }
}

static void bind_look(Staging *staging, GpuMaterial *look)
{
    const Material *material = &look->values;
    const Batch batch = {.material = look};
    ParamTargets targets = {.users = {&look->surface, &look->deform}};
    const Node *sites[] = {material->shader.node, material->deform_shader.node};
    const Variant variants[] = {batch_pixel_variant(staging->stage, &batch, PROGRAM_MESH_COLOR),
                                batch_vertex_variant(&batch, true)};
    for (int i = 0; i < 2; i++) {
        if (sites[i] && !(targets.shaders[i] = need(staging, variants[i], sites[i]))) {
            return;
        }
        if (sites[i]) {
            prepare_user(staging, targets.users[i], targets.shaders[i], sites[i]);
        }
        staging->stage->animated |= sites[i] != NULL;
    }
    set_params(staging, &targets, material->params,
               material->params && material->params->parent != material->record.node);
    for (const Material *base = material->base; base && (sites[0] || sites[1]); base = base->base) {
        set_params(staging, &targets, base->params, true);
    }
    map_release(&targets.seen);
}

static void bind_post(Staging *staging)
{
    Stage *stage = staging->stage;
    const RenderSettings *render = &stage->scene.file.render;
    ParamTargets targets = {.users = {&stage->post}};
    stage->post.file = render->post_shader.path;
    if (stage->post.file) {
        if (!(targets.shaders[0] = need(staging, (Variant){PROGRAM_USER_POST, 0, stage->post.file},
                                        render->post_shader.node))) {
            return;
        }
        prepare_user(staging, &stage->post, targets.shaders[0], render->post_shader.node);
        stage->animated = true;
    }
    set_params(staging, &targets, render->params, false);
    map_release(&targets.seen);
}

static void need_range(Staging *staging, bool wanted, Program first, Program last,
                       uint32_t features)
{
    for (Program program = first; wanted && program <= last; program++) {
        need(staging, (Variant){program, features, NULL}, NULL);
    }
}

/* What a window would otherwise have to compile while it draws. */
static void need_window_shaders(Staging *staging)
{
    Stage *stage = staging->stage;
    const Loader *loader = staging->loader;
    need_range(staging, true, PROGRAM_PRESENT, PROGRAM_OVERLAY_PIXEL, 0);
    bool all_are_shipped = !loader->has_own_shaders;
    for (size_t i = 0; i < stage->batches.count; i++) {
        const Batch *batch = &stage->batches.items[i];
        all_are_shipped &= !batch->material->surface.file && !batch->material->deform.file;
        if (loader->inspects) {
            need(staging, batch_vertex_variant(batch, true), NULL);
            need(staging, batch_pixel_variant(stage, batch, PROGRAM_MESH_IDENTITY), NULL);
            need(staging, batch_pixel_variant(stage, batch, PROGRAM_MESH_PROBE), NULL);
        }
    }
    stage->is_inspectable = loader->inspects || all_are_shipped;
}

void staging_shaders(Staging *staging)
{
    Stage *stage = staging->stage;
    const SceneFile *file = &stage->scene.file;
    for (size_t i = 0; i < stage->looks.count; i++) {
        bind_look(staging, stage->looks.items[i]);
    }
    bind_post(staging);
    const uint32_t msaa = file->render.msaa > 1 ? FEATURE_MSAA : 0;
    for (size_t i = 0; i < stage->batches.count; i++) {
        const Batch *batch = &stage->batches.items[i];
        const bool cuts_shadow =
            (stage->features & FEATURE_SHADOWS) && look_cuts_out(batch->material);
        need(staging, batch_vertex_variant(batch, stage_color_program(stage) != PROGRAM_MESH_COLOR),
             NULL);
        need(staging, batch_pixel_variant(stage, batch, stage_color_program(stage)), NULL);
        if (cuts_shadow) {
            need(staging, batch_pixel_variant(stage, batch, PROGRAM_MESH_CUTOUT), NULL);
        }
        need_range(staging, batch_is_large(batch), PROGRAM_CULL_CLASSIFY, PROGRAM_PYRAMID_REDUCE,
                   msaa | (batch->needs_tree ? FEATURE_TREE : 0));
    }
    need_range(staging, stage->scene.expansion->parent_count, PROGRAM_PARENTS, PROGRAM_PARENTS, 0);
    need_range(staging, stage->features & FEATURE_LIGHT_LIST, PROGRAM_CLUSTERS, PROGRAM_CLUSTERS,
               0);
    need_range(staging, stage->sky || stage->needs_hdr, PROGRAM_SCREEN_VERTEX, PROGRAM_SKY, 0);
    need_range(staging, file->guides.axes || file->guides.grid.record.node, PROGRAM_GUIDE_VERTEX,
               PROGRAM_GUIDE_PIXEL, 0);
    need_range(staging, file->render.bloom > 0 || stage->post.file, PROGRAM_RESOLVE,
               PROGRAM_BLOOM_UP, msaa);
    need_range(staging, stage->needs_hdr, PROGRAM_FINISH, PROGRAM_FINISH,
               stage->post.file ? 0 : msaa);
    need_range(staging, !stage->needs_hdr, PROGRAM_SCREEN_VERTEX, PROGRAM_SCREEN_VERTEX, 0);
    need_range(staging, !stage->needs_hdr, PROGRAM_AVERAGE, PROGRAM_AVERAGE, msaa);
    need_range(staging, stage->marks_nans, PROGRAM_NANS, PROGRAM_NANS, msaa);
    need_range(staging, stage->post.file, PROGRAM_NANS, PROGRAM_NANS, 0);
    if (staging->loader->serves_window) {
        need_window_shaders(staging);
    }
}
