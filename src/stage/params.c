/* Gives a user's shader the values and textures of "params", checked against its reflection. */
#include "stage/staging.h"

#include <string.h>

enum {
    COMPONENT_SIZE = 4,
    ELEMENT_STRIDE = 16,
    LARGEST_WHOLE = 1 << 24, /* Numbers are read as floats, which skip whole ones past this. */
};

#define BRIGHTEST_KEY 1e15F /* Beside a key in hex, one in numbers may still pass white. */

static bool has_hex(const Node *node)
{
    for (const Node *key = node_first(track_node_keys(node)); key; key = key->next) {
        if (node_is(key, NODE_LIST) && key->last && has_hex(key->last)) {
            return true;
        }
    }
    return node->type == NODE_STRING && node->string[0] == '#';
}

static Field field_for(const ShaderParam *param, const Node *node)
{
    const bool is_hex = has_hex(node);
    Field field = {.type = FIELD_FLOAT, .count = param->components};
    if (is_hex && param->type == SCALAR_FLOAT && param->components >= 3) {
        field.type = FIELD_COLOR;
        field.max = node_is_track(node) ? BRIGHTEST_KEY : 0;
    } else if (param->components > 1) {
        field.type = FIELD_SCALE; /* A list, or one number for every component. */
    } else if (param->type == SCALAR_BOOL) {
        field.type = FIELD_BOOL;
    }
    return field;
}

static bool read_components(Staging *staging, const ShaderParam *param, const Node *node, Vec4 *out)
{
    const Reader reader = document_reader(&staging->scene->document, staging->diagnostics);
    const Field field = field_for(param, node);
    if (field.type == FIELD_BOOL) {
        bool truth = false;
        const bool ok = field_read(&reader, &field, node, &truth);
        *out = VEC4(truth ? 1 : 0, 0, 0, 0);
        return ok;
    }
    Color read = {0}; /* It begins with four floats, so it can take any of the other types. */
    const bool ok = field_read(&reader, &field, node, &read);
    *out = glms_vec4(color_linear(read, staging->scene->raw), read.value[3]);
    return ok;
}

static bool check_whole(Staging *staging, const ShaderParam *param, const Node *node, float value)
{
    const bool is_signed = param->type == SCALAR_INT;
    const float least = is_signed ? -LARGEST_WHOLE : 0;
    if (value == floorf(value) && value >= least && value <= LARGEST_WHOLE) {
        return true;
    }
    node_expected(staging->diagnostics, node,
                  is_signed ? "a whole number within 16,777,216 of 0"
                            : "a whole number from 0 to 16,777,216");
    return false;
}

static void read_keyed_element(Staging *staging, UserShader *user, const ShaderParam *param,
                               const Node *node, uint32_t offset)
{
    if (param->type == SCALAR_BOOL) {
        node_error(staging->diagnostics, node, "a bool cannot be keyed; make it an int");
        return;
    }
    Field field = field_for(param, node);
    const bool is_whole = param->type != SCALAR_FLOAT;
    if (is_whole) {
        field.min = param->type == SCALAR_INT ? -LARGEST_WHOLE : 0;
        field.max = LARGEST_WHOLE;
    }
    const Reader reader = document_reader(&staging->scene->document, staging->diagnostics);
    Color first_key;
    const Track *track = track_read(&reader, &field, node, &first_key);
    if (track) {
        KeyedParam *keyed = ARENA_NEW(&staging->stage->arena, KeyedParam, 1);
        *keyed = (KeyedParam){.track = track,
                              .offset = offset,
                              .components = param->components,
                              .is_whole = is_whole,
                              .next = user->keyed_params};
        user->keyed_params = keyed;
    }
}

static void read_element(Staging *staging, UserShader *user, const ShaderParam *param,
                         const Node *node, uint32_t offset)
{
    if (node_resembles_track(node)) {
        read_keyed_element(staging, user, param, node, offset);
        return;
    }
    uint8_t *out = user->params + offset;
    Vec4 values;
    if (!read_components(staging, param, node, &values)) {
        return;
    }
    if (param->type == SCALAR_FLOAT) {
        memcpy(out, values.raw, (size_t)COMPONENT_SIZE * param->components);
        return;
    }
    for (size_t i = 0; i < param->components; i++) {
        if (!check_whole(staging, param, node, values.raw[i])) {
            return;
        }
        const int32_t whole = (int32_t)values.raw[i];
        memcpy(out + COMPONENT_SIZE * i, &whole, COMPONENT_SIZE);
    }
}

static void read_param(Staging *staging, UserShader *user, const ShaderParam *param,
                       const Node *node)
{
    uint32_t offset = param->offset;
    if (param->type == SCALAR_OTHER) {
        node_error(staging->diagnostics, node,
                   "only scalars, vectors and arrays of them can be set");
    } else if (!param->elements) {
        read_element(staging, user, param, node, offset);
    } else if (node->type != NODE_LIST || node->count != param->elements) {
        const char *list = arena_format(&staging->stage->arena, "a list of %u", param->elements);
        node_expected(staging->diagnostics, node, list);
    } else {
        for (const Node *item = node->first; item; item = item->next) {
            read_element(staging, user, param, item, offset);
            offset += ELEMENT_STRIDE;
        }
    }
}

static void read_texture(Staging *staging, UserTexture *texture, const Node *node)
{
    const Reader reader = document_reader(&staging->scene->document, staging->diagnostics);
    FileRef file;
    if (field_read(&reader, &(Field){.type = FIELD_FILE}, node, &file)) {
        const bool holds_color = !string_ends_with(texture->name, "_data");
        const ImageRequest request = {.source.path = file.path,
                                      .srgb = holds_color && !staging->scene->raw,
                                      .node = node,
                                      .out = &texture->image};
        ARRAY_PUSH(staging->images, request);
    }
}

static bool can_supply(const UserShader *user, const ShaderBinding *binding)
{
    if (binding->space != USER_SPACE) {
        return false;
    }
    switch (binding->kind) {
    case BINDING_CONSTANTS:
        return binding->slot == 0 && strcmp(binding->name, "Params") == 0;
    case BINDING_RESOURCE:
        return binding->shape == SHAPE_TEXTURE && binding->slot < MAX_USER_TEXTURES &&
               user->texture_count < MAX_USER_TEXTURES;
    case BINDING_SAMPLER:
        return binding->slot < MAX_USER_SAMPLERS;
    default:
        return false;
    }
}

/* Compiles the shader, and gives it its defaults. It is true if there is none to compile. */
static bool prepare(Staging *staging, UserShader *user, Variant variant, const Node *named_at)
{
    if (!user->file) {
        return true;
    }
    const Shader *shader = staging_shader(staging, variant, named_at);
    if (!shader) {
        return false;
    }
    Arena *arena = &staging->stage->arena;
    user->shader = shader;
    user->params_size = shader->params_size;
    user->params =
        (uint8_t *)arena_copy(arena, (const char *)shader->param_defaults, shader->params_size);
    user->textures = ARENA_NEW(arena, UserTexture, MAX_USER_TEXTURES);
    for (size_t i = 0; i < shader->bindings.count; i++) {
        const ShaderBinding *binding = &shader->bindings.items[i];
        if (binding->space == BUILTIN_SPACE) {
            continue;
        }
        if (!can_supply(user, binding)) {
            node_error(
                staging->diagnostics, named_at,
                "the shader's \"%s\" cannot be supplied: put values in cbuffer Params (or make "
                "them static), with at most 8 Texture2D and 4 SamplerState, and no register()",
                binding->name);
        } else if (binding->kind == BINDING_RESOURCE) {
            user->textures[user->texture_count++].name = binding->name;
        }
    }
    staging->stage->animated = true; /* It may read the time. */
    return true;
}

/* Returns whether the shader has something of that name. */
static bool set_param(Staging *staging, UserShader *user, const Node *node, Suggestion *search)
{
    for (size_t i = 0; i < user->shader->params.count; i++) {
        const ShaderParam *param = &user->shader->params.items[i];
        suggest_consider(search, param->name);
        if (strcmp(param->name, node->key) == 0) {
            read_param(staging, user, param, node);
            return true;
        }
    }
    for (uint32_t i = 0; i < user->texture_count; i++) {
        UserTexture *texture = &user->textures[i];
        suggest_consider(search, texture->name);
        if (strcmp(texture->name, node->key) == 0) {
            read_texture(staging, texture, node);
            return true;
        }
    }
    return false;
}

/* The shaders that one "params" object is for. */
typedef struct Receivers {
    UserShader *users[2];
    size_t count;
    Map names_set; /* The first value for a name wins. */
} Receivers;

static void add_receiver(Receivers *receivers, UserShader *user)
{
    if (user->file) {
        receivers->users[receivers->count++] = user;
    }
}

static bool any_mentions(const Receivers *receivers, const char *word)
{
    const uint64_t key = hash_bytes(0, word, strlen(word));
    for (size_t i = 0; i < receivers->count; i++) {
        if (map_get(&receivers->users[i]->shader->user_words, key)) {
            return true;
        }
    }
    return false;
}

static void report_unused(Staging *staging, const Receivers *receivers, const Node *node,
                          Suggestion *search)
{
    if (any_mentions(receivers, node->key)) {
        node_warning(staging->diagnostics, node,
                     "this has no effect: the shader does not use \"%s\" as a member of Params "
                     "or a texture",
                     node->key);
        return;
    }
    const char *fault = receivers->count
                            ? "the shader uses no member of Params and no texture named"
                            : "there is no shader to take";
    node_key_error(staging->diagnostics, node, "%s \"%s\"%s", fault, node->key,
                   suggest_hint(search));
}

/* An inherited param may have been meant for another shader, so it need not be used. */
typedef enum ParamOrigin { PARAMS_OWN, PARAMS_INHERITED } ParamOrigin;

static void set_params(Staging *staging, Receivers *receivers, const Node *params,
                       ParamOrigin origin)
{
    for (const Node *node = node_first(params); node; node = node->next) {
        const uint64_t key = hash_string(0, node->key);
        if (map_get(&receivers->names_set, key)) {
            continue;
        }
        map_put(&receivers->names_set, key, node);
        Suggestion search = {.wanted = node->key};
        bool is_used = false;
        for (size_t i = 0; i < receivers->count; i++) {
            is_used |= set_param(staging, receivers->users[i], node, &search);
        }
        if (!is_used && origin == PARAMS_OWN) {
            report_unused(staging, receivers, node, &search);
        }
    }
}

static void bind_material(Staging *staging, GpuMaterial *material)
{
    const Material *values = &material->values;
    const Batch batch = {.material = material};
    const Variant surface =
        batch_pixel_variant(&batch, PROGRAM_MESH_COLOR, staging->stage->lighting_features);
    const Variant deform = batch_vertex_variant(&batch, PROGRAM_MESH_COLOR);
    if (!prepare(staging, &material->surface, surface, values->shader.node) ||
        !prepare(staging, &material->deform, deform, values->deform_shader.node)) {
        return;
    }
    Receivers receivers = {0};
    add_receiver(&receivers, &material->surface);
    add_receiver(&receivers, &material->deform);
    const bool is_own = values->params && values->params->parent == values->record.node;
    set_params(staging, &receivers, values->params, is_own ? PARAMS_OWN : PARAMS_INHERITED);
    for (const Material *base = values->base; base && receivers.count; base = base->base) {
        set_params(staging, &receivers, base->params, PARAMS_INHERITED);
    }
    map_release(&receivers.names_set);
    if (material->surface.keyed_params || material->deform.keyed_params) {
        stage_note_keyed_material(staging->stage, material);
    }
}

static void bind_post(Staging *staging)
{
    const RenderSettings *render = &staging->scene->file.render;
    UserShader *post = &staging->stage->post;
    post->file = render->post_shader.path;
    const Variant variant = {.program = PROGRAM_USER_POST, .user_file = post->file};
    if (!prepare(staging, post, variant, render->post_shader.node)) {
        return;
    }
    Receivers receivers = {0};
    add_receiver(&receivers, post);
    set_params(staging, &receivers, render->params, PARAMS_OWN);
    map_release(&receivers.names_set);
}

void staging_bind_params(Staging *staging)
{
    for (size_t i = 0; i < staging->stage->materials.count; i++) {
        bind_material(staging, staging->stage->materials.items[i]);
    }
    bind_post(staging);
}
