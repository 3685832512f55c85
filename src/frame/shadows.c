/* Gives each shadow of each light a view, and a tile of one atlas. */
#include "format/limits.h"
#include "frame/framing.h"

#include <assert.h>

enum {
    LARGEST_CELL = 2048,
    LARGEST_ATLAS = 8192,
    QUARTERS = 4,
    WIDEST_SPOT_DEGREES = 60, /* A wider spot gets a cube, or its middle would be a blur. */
    FILTER_TEXELS = 12,       /* A view is so much wider than its light needs, for the filter. */
};
static_assert(MAX_SHADOW_TILES >= MAX_SHADOW_LIGHTS * SHADOW_CUBE_FACES, "every shadow has a tile");

ShadowShape shadow_shape(const Light *light)
{
    const LightDef *def = light->def;
    if (!light->casts_shadows) {
        return SHADOW_NONE;
    }
    if (def->type == LIGHT_DIRECTIONAL) {
        return SHADOW_CASCADED;
    }
    const Track *cone = TRACK_OF(light_table, def, outer_degrees);
    const float widest_degrees = cone ? track_range(cone, false).high.x : def->outer_degrees;
    const bool is_narrow = def->type == LIGHT_SPOT && widest_degrees <= WIDEST_SPOT_DEGREES;
    /* A soft edge is read from outside the cone too. */
    return is_narrow && !light_has_size(def) ? SHADOW_SPOT : SHADOW_CUBE;
}

uint32_t shadow_tile_count(ShadowShape shape)
{
    static const uint32_t counts[] = {[SHADOW_NONE] = 0,
                                      [SHADOW_CASCADED] = SHADOW_CASCADES,
                                      [SHADOW_SPOT] = 1,
                                      [SHADOW_CUBE] = SHADOW_CUBE_FACES};
    return counts[shape];
}

typedef struct Tile {
    const struct GpuLight *light;
    Vec3 position; /* Of the light. Its row has that only as seen from the camera. */
    ShadowShape shape;
    uint32_t index; /* Among its light's. */
    uint32_t x, y, side;
    View view;
} Tile;

static bool is_soft(const Tile *tile)
{
    return tile->light->size > 0;
}

static Vec3 light_position(const Framing *framing, const Light *light)
{
    LightDef storage;
    const Light now = stage_light_at(framing->stage, light, framing->moment, &storage);
    return light_pose(framing->scene, &now, framing->moment).position;
}

/* In the order that lights_describe numbered them. Returns how many there are. */
static size_t list_tiles(const Framing *framing, const FrameLights *lights, Tile *tiles)
{
    const Scene *scene = framing->scene;
    size_t count = 0;
    size_t row = 0;
    for (size_t i = 0; i < scene->lights.count; i++) {
        const Light *light = &scene->lights.items[i];
        if (!light->def->enabled) {
            continue;
        }
        const ShadowShape shape = shadow_shape(light);
        for (uint32_t index = 0; index < shadow_tile_count(shape); index++) {
            assert(count < MAX_SHADOW_TILES);
            tiles[count] = (Tile){.light = &lights->rows.items[row],
                                  .position = light_position(framing, light),
                                  .shape = shape,
                                  .index = index};
            count++;
        }
        row++;
    }
    return count;
}

/* The atlas is a grid of cells. A tile takes a whole one; but cube faces take a quarter each, and
 * come after the rest. If any light has a size, a second grid below is for the casters' backs. */
static void lay_out(Tile *tiles, size_t count, FrameShadows *shadows)
{
    uint32_t face_count = 0;
    bool has_backs = false;
    for (size_t i = 0; i < count; i++) {
        face_count += tiles[i].shape == SHADOW_CUBE ? 1 : 0;
        has_backs = has_backs || is_soft(&tiles[i]);
    }
    const uint32_t whole_count = (uint32_t)count - face_count;
    const uint32_t cell_count = whole_count + (face_count + QUARTERS - 1) / QUARTERS;
    const uint32_t across = (uint32_t)ceilf(sqrtf((float)cell_count));
    uint32_t cell_side = LARGEST_CELL;
    while (across * cell_side > LARGEST_ATLAS) {
        cell_side /= 2;
    }
    shadows->atlas_width = across * cell_side;
    shadows->atlas_height = (cell_count + across - 1) / across * cell_side;
    shadows->atlas_height *= has_backs ? 2 : 1;

    uint32_t next_cell = 0;
    uint32_t next_face = 0;
    for (size_t i = 0; i < count; i++) {
        Tile *tile = &tiles[i];
        uint32_t cell = next_cell;
        uint32_t quarter = 0;
        if (tile->shape == SHADOW_CUBE) {
            cell = whole_count + next_face / QUARTERS;
            quarter = next_face % QUARTERS;
            tile->side = cell_side / 2;
            next_face++;
        } else {
            tile->side = cell_side;
            next_cell++;
        }
        tile->x = cell % across * cell_side + quarter % 2 * tile->side;
        tile->y = cell / across * cell_side + quarter / 2 * tile->side;
    }
}

static Vec3 tile_direction(const Tile *tile)
{
    if (tile->shape != SHADOW_CUBE) {
        return tile->light->direction;
    }
    Vec3 direction = VEC3(0, 0, 0);
    direction.raw[tile->index / 2] = tile->index % 2 ? -1 : 1;
    return direction;
}

static void fit_perspective(const View *camera, Sphere scene, const Tile *tile, View *view)
{
    const struct GpuLight *light = tile->light;
    float half_width = 1;
    if (tile->shape == SHADOW_SPOT) {
        const float narrowest_cone = 0.999999F; /* The cosine of an angle that is not 0. */
        half_width = tanf(acosf(fminf(light->cone_edge, narrowest_cone)));
    }
    view->half_width = half_width * (1 + FILTER_TEXELS / (float)view->width);
    view->half_height = view->half_width;

    /* One distant thing must not push the near plane past what is in view. */
    float size = fminf(scene.radius, 100 * camera->focus);
    if (light->inverse_range > 0) {
        const float just_past = 1.01F;
        view->far_plane = just_past / light->inverse_range;
        size = fminf(view->far_plane, size);
    }
    view->near_plane = size * 1e-4F;
}

static View fit_view(const View *camera, Sphere scene, const Tile *tile)
{
    View view = {.eye = tile->position, .width = tile->side, .height = tile->side};
    view_aim(&view, tile_direction(tile), VEC3(0, 1, 0));
    if (tile->shape == SHADOW_CASCADED) {
        cascade_fit(camera, scene, tile->index, &view);
    } else {
        fit_perspective(camera, scene, tile, &view);
    }
    view_project(&view);
    return view;
}

/* A few steps of a float, at the largest coordinate that takes part. */
float shadow_position_error(const View *camera, Sphere scene)
{
    const float largest =
        4 * scene.radius + glms_vec3_norm(scene.center) + glms_vec3_norm(camera->eye);
    return largest * 4e-7F;
}

static struct ShadowTile describe_tile(const View *camera, Sphere scene, const Tile *tile,
                                       const FrameShadows *shadows)
{
    const View *view = &tile->view;
    const Mat4 light_from_camera = glms_translate_make(glms_vec3_sub(camera->eye, view->eye));
    const Mat4 clip_from_camera = glms_mat4_mul(view->clip_from_relative, light_from_camera);
    const Mat4 tile_from_clip =
        transform_make(VEC3(0.5F, 0.5F, 0), VEC3(0, 0, 0), VEC3(0.5F, -0.5F, 1));
    const Mat4 rows = glms_mat4_transpose(glms_mat4_mul(tile_from_clip, clip_from_camera));
    const float width = (float)shadows->atlas_width;
    const float height = (float)shadows->atlas_height;
    const float side = (float)tile->side;
    return (struct ShadowTile){
        .rows = {rows.col[0], rows.col[1], rows.col[2], rows.col[3]},
        .corner = {.x = (float)tile->x / width, .y = (float)tile->y / height},
        .extent = {.x = side / width, .y = side / height},
        .world_texel = 2 * view->half_width / side,
        .tile_texel = 1 / side,
        .position_error = shadow_position_error(camera, scene),
        .is_cube_face = tile->shape == SHADOW_CUBE,
        .penumbra_layer = is_soft(tile) ? shadows->soft_count : 0,
    };
}

/* A cascade that covers the whole scene leaves nothing for the next to draw. */
static bool repeats_finer_cascade(const Tile *tiles, size_t index)
{
    const Tile *tile = &tiles[index];
    if (tile->shape != SHADOW_CASCADED || tile->index == 0) {
        return false;
    }
    const View *finer = &tiles[index - 1].view;
    return finer->half_width == tile->view.half_width && glms_vec3_eqv(finer->eye, tile->view.eye);
}

static bool has_picked_casters(const Stage *stage, const ShadowView *shadow)
{
    for (size_t i = 0; i < shadow->casters.count; i++) {
        if (stage->sections.items[shadow->casters.items[i].group->section].is_picked) {
            return true;
        }
    }
    return false;
}

/* A cascade that covers the whole of a still scene is drawn in full, since it can then be kept
 * wherever the camera goes. */
static bool is_worth_a_region(const Framing *framing, Sphere scene, const Tile *tile,
                              const ShadowView *shadow)
{
    /* A soft shadow is read far outside the view. */
    if (tile->shape != SHADOW_CASCADED || is_soft(tile) ||
        !has_picked_casters(framing->stage, shadow)) {
        return false;
    }
    return cascade_follows_camera(&framing->camera->view, scene, tile->index) ||
           shadow_casters_move(shadow);
}

static ShadowView describe_view(const Framing *framing, Sphere scene, const Tile *tiles,
                                size_t index)
{
    const Tile *tile = &tiles[index];
    ShadowView shadow = {.tile = (uint32_t)index,
                         .x = tile->x,
                         .y = tile->y,
                         .side = tile->side,
                         .view = frame_view_make(&tile->view, &framing->camera->constants),
                         .casters = list_casters(framing, &tile->view)};
    if (is_worth_a_region(framing, scene, tile, &shadow)) {
        const View *finer = tile->index > 0 ? &tiles[index - 1].view : NULL;
        shadow.view.region = cascade_region(&framing->camera->view, &tile->view, finer, scene);
    }
    return shadow;
}

void shadows_describe(const Framing *framing, FrameData *frame)
{
    FrameShadows *out = &frame->shadows;
    Tile tiles[MAX_SHADOW_TILES];
    const size_t count = list_tiles(framing, &frame->lights, tiles);
    if (!count) {
        return;
    }
    lay_out(tiles, count, out);
    const View *camera = &framing->camera->view;
    Sphere scene = box_sphere(stage_bounds(framing->stage, framing->moment));
    scene.radius = fmaxf(scene.radius, 1e-9F); /* A scene may be a single point. */
    out->constants.longest_shadow = fminf(2 * scene.radius, camera->focus);
    for (size_t i = 0; i < count; i++) {
        Tile *tile = &tiles[i];
        tile->view = fit_view(camera, scene, tile);
        if (repeats_finer_cascade(tiles, i)) {
            out->constants.tiles[i] = out->constants.tiles[i - 1];
            continue;
        }
        out->soft_count += is_soft(tile) && tile->index == 0 ? 1 : 0;
        out->constants.tiles[i] = describe_tile(camera, scene, tile, out);
        ShadowView shadow = describe_view(framing, scene, tiles, i);
        shadow.backs_offset = is_soft(tile) ? out->atlas_height / 2 : 0;
        shadow.key = shadow_key(frame, &shadow);
        ARRAY_PUSH(out->views, shadow);
    }
}
