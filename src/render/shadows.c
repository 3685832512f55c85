/* Fits a view to each shadow of each light, and draws them into one atlas. */
#include "format/limits.h"
#include "render/passes.h"

#include <float.h>
#include <stdlib.h>

enum {
    CASCADES = 4,
    CUBE_FACES = 6,
    MAX_VIEWS = MAX_SHADOW_LIGHTS * CUBE_FACES,
    LARGE_TILE = 2048,
    ATLAS_SIDE = 8192,
    WIDEST_SPOT_DEGREES = 60,
    FAR_PLANE_IN_HALF_WIDTHS = 8
};

typedef struct ShadowView {
    View view;
    const LightConstants *light;
    uint32_t index; /* Among its light's. */
    bool cube;
    GpuRect tile;
} ShadowView;

/* The smallest sphere around a slice of the view. Its size does not change as the camera turns. */
static Sphere slice_sphere(const View *view, float from, float to)
{
    const float spread2 =
        view->half_width * view->half_width + view->half_height * view->half_height;
    const float depth =
        view->orthographic ? (from + to) / 2 : fminf((from + to) / 2 * (1 + spread2), to);
    return (Sphere){
        vec3_along(view->eye, view->forward, depth),
        sqrtf((to - depth) * (to - depth) + spread2 * (view->orthographic ? 1 : to * to))};
}

/* Each cascade ends the same number of times farther off than the last. In a very deep scene that
 * would leave nothing sharp, so the nearer ones have limits, and the last takes what is left. */
static Sphere perspective_slice(const View *camera, uint32_t cascade)
{
    static const float longest_steps[CASCADES] = {4, 8, 32, INFINITY};
    float from = camera->nearest;
    float to = fmaxf(camera->nearest, fminf(camera->focus / 2, camera->farthest / 4));
    for (uint32_t i = 0; i <= cascade; i++) {
        const float even_step = powf(camera->farthest / to, 1.0F / (float)(CASCADES - i));
        from = i ? to : from;
        to *= fminf(even_step, longest_steps[i]);
    }
    return slice_sphere(camera, from, to);
}

/* Even slices, unless the scene is so deep that those would be blurs. Then the cascades lie one
 * inside another, around what the camera looks at. */
static Sphere orthographic_slice(const View *camera, uint32_t cascade)
{
    enum { DEEPEST_EVEN_SLICE = 32, NESTING_STEP = 8 }; /* In half diagonals of the picture. */
    const float half_diagonal = hypotf(camera->half_width, camera->half_height);
    const float depth = (camera->farthest - camera->nearest) / CASCADES;
    if (depth <= DEEPEST_EVEN_SLICE * half_diagonal) {
        const float from = camera->nearest + depth * (float)cascade;
        return slice_sphere(camera, from, from + depth);
    }
    if (cascade + 1 == CASCADES) {
        return slice_sphere(camera, camera->nearest, camera->farthest);
    }
    const float reach = half_diagonal * powf(NESTING_STEP, (float)cascade);
    return slice_sphere(camera, camera->focus - reach, camera->focus + reach);
}

static double exact_dot(Vec3 a, Vec3 b)
{
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

/* Moves a point along an axis to a whole number of texels. */
static Vec3 snap(Vec3 point, Vec3 axis, float texel)
{
    return vec3_along(point, axis, (float)-remainder(exact_dot(point, axis), texel));
}

/* Sizes come in steps, and centres in whole texels, so that edges hold still as the camera moves.
 */
static void fit_cascade(const View *camera, Sphere scene, uint32_t cascade, View *view)
{
    Sphere sphere = camera->orthographic ? orthographic_slice(camera, cascade)
                                         : perspective_slice(camera, cascade);
    sphere = sphere.radius < scene.radius ? sphere : scene;
    const float radius = sphere.radius * 1.02F + glms_vec3_norm(sphere.center) * FLT_EPSILON;
    view->orthographic = true;
    view->half_width = view->half_height = exp2f(ceilf(log2f(radius) * 4) / 4);
    const float texel = 2 * view->half_width / (float)view->width;
    view->eye = snap(snap(sphere.center, view->right, texel), view->up, texel);
    /* Casters anywhere in the scene count, with room for what a deform shader moves. Depth is
     * finest toward the far plane, so that stays close behind what the cascade is for. */
    view->near_plane = -glms_vec3_distance(view->eye, scene.center) - 4 * scene.radius;
    view->far_plane = FAR_PLANE_IN_HALF_WIDTHS * view->half_width;
}

static void fit_view(const Renderer *renderer, Sphere scene, ShadowView *shadow)
{
    const LightConstants *light = shadow->light;
    View *view = &shadow->view;
    *view = (View){.eye = glms_vec3_add(light->relative, renderer->view.eye),
                   .width = (uint32_t)shadow->tile.width,
                   .height = (uint32_t)shadow->tile.width};
    Vec3 forward = shadow->cube ? VEC3(0, 0, 0) : light->direction;
    if (shadow->cube) {
        forward.raw[shadow->index / 2] = shadow->index % 2 ? -1 : 1;
    }
    view_aim(view, forward, VEC3(0, 1, 0));
    if (light->type == LIGHT_DIRECTIONAL) {
        fit_cascade(&renderer->view, scene, shadow->index, view);
    } else { /* A few texels wider than needed, for the filter. */
        view->half_width = view->half_height =
            (shadow->cube ? 1 : tanf(acosf(fminf(light->cone_edge, 0.999999F)))) *
            (1 + 12 / (float)view->width);
        view->far_plane = light->inverse_range > 0 ? 1.01F / light->inverse_range : 0;
        /* One distant thing must not push the near plane past what is in view. */
        const float size = fminf(scene.radius, 100 * renderer->view.focus);
        view->near_plane = (view->far_plane > 0 ? fminf(view->far_plane, size) : size) * 1e-4F;
    }
    view_project(view);
}

/* Cube faces are half the side of other tiles, and go four to a cell after them. */
static GpuRect lay_out(ShadowView *views, size_t count)
{
    int32_t large = 0, small = 0, side = LARGE_TILE;
    for (size_t i = 0; i < count; i++) {
        *(views[i].cube ? &small : &large) += 1;
    }
    const int32_t cells = large + (small + 3) / 4, across = (int32_t)ceilf(sqrtf((float)cells));
    while (across * side > ATLAS_SIDE) {
        side /= 2;
    }
    int32_t next_large = 0, next_small = 4 * large;
    for (size_t i = 0; i < count; i++) {
        const int32_t quarter = views[i].cube ? next_small++ : 4 * next_large++, cell = quarter / 4,
                      size = views[i].cube ? side / 2 : side;
        views[i].tile = (GpuRect){cell % across * side + quarter % 2 * size,
                                  cell / across * side + quarter / 2 % 2 * size, size, size};
    }
    return (GpuRect){0, 0, across * side, (cells + across - 1) / across * side};
}

static ShadowConstants describe_view(const Renderer *renderer, const ShadowView *shadow,
                                     GpuRect atlas, Sphere scene)
{
    const View *view = &shadow->view;
    const Mat4 tile_from_clip =
        transform_make(VEC3(0.5F, 0.5F, 0), VEC3(0, 0, 0), VEC3(0.5F, -0.5F, 1));
    const Mat4 from_camera = glms_translate_make(glms_vec3_sub(renderer->view.eye, view->eye));
    const GpuRect tile = shadow->tile;
    const float width = (float)atlas.width, height = (float)atlas.height;
    /* A few steps of a float, at the largest coordinate that took part. */
    const float error =
        (4 * scene.radius + glms_vec3_norm(scene.center) + glms_vec3_norm(renderer->view.eye)) *
        4e-7F;
    return (ShadowConstants){
        glms_mat4_transpose(
            glms_mat4_mul(tile_from_clip, glms_mat4_mul(view->clip_from_relative, from_camera))),
        VEC4((float)tile.x / width, (float)tile.y / height, (float)tile.width / width,
             (float)tile.height / height),
        2 * view->half_width / (float)tile.width,
        1 / (float)tile.width,
        error,
        shadow->cube};
}

static void draw_view(Renderer *renderer, const ShadowView *shadow, GpuResource *atlas)
{
    MeshPass pass = {.view = &shadow->view,
                     .target = {.depth = atlas, .viewport = shadow->tile, .scissor = shadow->tile},
                     .program = PROGRAM_MESH_CUTOUT,
                     .shadow = true,
                     .bindings = renderer->bindings};
    pass.bindings.constants[CONSTANTS_VIEW] = view_constants(renderer, &shadow->view);
    for (size_t i = 0; i < renderer->stage->batches.count; i++) {
        const Batch *batch = &renderer->stage->batches.items[i];
        if (batch->casts_shadows && !batch->mesh->lines) {
            draw_batch(renderer, &pass, batch, NULL);
        }
    }
}

void pass_shadows(Renderer *renderer, LightConstants *lights)
{
    const Scene *scene = &renderer->stage->scene;
    ShadowView *views = NEW(ShadowView, MAX_VIEWS);
    ShadowConstants constants[MAX_VIEWS] = {0};
    size_t count = 0;
    for (const Light *light = scene->lights.items;
         light < scene->lights.items + scene->lights.count;
         lights += light->def->enabled, light++) {
        const LightDef *def = light->def;
        const bool cube = def->type == LIGHT_POINT ||
                          (def->type == LIGHT_SPOT && def->outer_degrees > WIDEST_SPOT_DEGREES);
        const uint32_t needed = !light->casts_shadows     ? 0
                                : cube                    ? CUBE_FACES
                                : def->type == LIGHT_SPOT ? 1
                                                          : CASCADES;
        if (needed) {
            lights->first_shadow = (float)count;
        }
        for (uint32_t i = 0; i < needed; i++) {
            views[count++] = (ShadowView){.light = lights, .index = i, .cube = cube};
        }
    }
    if (count) {
        const GpuRect size = lay_out(views, count);
        GpuResource *atlas = keep_target(renderer, KEPT_SHADOWS,
                                         &(GpuTextureDesc){.label = "shadow atlas",
                                                           .width = (uint32_t)size.width,
                                                           .height = (uint32_t)size.height,
                                                           .format = GPU_DEPTH});
        Sphere bounds = box_sphere(stage_bounds(renderer->stage, &renderer->shot.moment));
        bounds.radius = fmaxf(bounds.radius, 1e-9F);
        gpu_clear(renderer->gpu, atlas, NULL);
        for (size_t i = 0; i < count; i++) {
            fit_view(renderer, bounds, &views[i]);
            constants[i] = describe_view(renderer, &views[i], size, bounds);
            /* A cascade that covers the whole scene leaves nothing for the next to draw. */
            const View *finer =
                views[i].index && views[i].view.orthographic ? &views[i - 1].view : NULL;
            if (finer && finer->half_width == views[i].view.half_width &&
                glms_vec3_eqv(finer->eye, views[i].view.eye)) {
                constants[i] = constants[i - 1];
            } else {
                draw_view(renderer, &views[i], atlas);
            }
        }
        renderer->bindings.resources[SLOT_SHADOWS] = atlas;
    } else { /* A comparison sampler needs a depth texture, even one that is never read. */
        renderer->bindings.resources[SLOT_SHADOWS] = keep_target(
            renderer, KEPT_SHADOWS,
            &(GpuTextureDesc){.label = "no shadows", .width = 1, .height = 1, .format = GPU_DEPTH});
    }
    renderer->bindings.constants[CONSTANTS_SHADOWS] =
        gpu_transient(renderer->gpu, constants, sizeof constants);
    free(views);
}
