#include "stage/stage.h"

#include "frame/view.h"
#include "stage/staging.h"
#include "syntax/suggest.h"

#include <stdlib.h>
#include <string.h>

Loader *loader_create(const char *shader_folder,
                      void (*progress)(const char *label, size_t done, size_t total))
{
    Loader *loader = NEW(Loader, 1);
    loader->shaders = shader_library_create(shader_folder);
    loader->has_own_shaders = shader_folder != NULL;
    loader->progress = progress;
    return loader;
}

void loader_destroy(Loader *loader)
{
    if (loader) {
        store_release(&loader->assets);
        shared_release(loader->expansion);
        shader_library_destroy(loader->shaders);
        free(loader);
    }
}

ShaderLibrary *loader_shaders(const Loader *loader)
{
    return loader->shaders;
}

static void destroy_stage(void *object)
{
    Stage *stage = object;
    free(stage->looks.items);
    free(stage->batches.items);
    free(stage->parts.items);
    map_release(&stage->shaders);
    map_release(&stage->models);
    store_release(&stage->held);
    arena_release(&stage->arena);
    scene_release(&stage->scene);
}

/* A model opened alone stands in a studio: a key light, a fill, and an unseen sky for metals. */
Draft loader_model_scene(Arena *arena, const char *path)
{
    Text name = {0}, file = {0}, text = {0};
    for (const char *c = path_name(path); *c; c++) {
        text_add_bytes(&name, *c == '$' ? "$$" : c, *c == '$' ? 2 : 1);
    }
    text_add_json(&file, text_string(&name));
    text_format(&text,
                "{\"environment\": {\"sky_visible\": false, \"sky\": {\"zenith\": 0.62, "
                "\"horizon\": 0.45, \"ground\": 0.14}},"
                "\"lights\": [{\"name\": \"key\", \"type\": \"directional\", \"direction\": [0.25, "
                "-0.7, 1], \"intensity\": 0.65},"
                "{\"name\": \"fill\", \"type\": \"directional\", \"direction\": [-1, -0.3, -0.6], "
                "\"intensity\": 0.25}],"
                "\"entities\": [{\"name\": \"model\", \"mesh\": {\"file\": %s}}]}",
                file.data);
    text_release(&name);
    text_release(&file);
    const size_t size = text.size;
    return (Draft){path, arena_take_text(arena, &text), size, true};
}

static void choose_features(Stage *stage)
{
    const Scene *scene = &stage->scene;
    const RenderSettings *render = &scene->file.render;
    size_t enabled = 0;
    for (size_t i = 0; i < scene->lights.count; i++) {
        const Light *light = &scene->lights.items[i];
        if (light->def->enabled &&
            (++enabled > MAX_SUNS || light->def->type != LIGHT_DIRECTIONAL)) {
            stage->features |= FEATURE_LIGHT_LIST;
        }
        stage->features |= light->casts_shadows ? FEATURE_SHADOWS : 0;
        stage->animated |=
            (light->parent != NO_ENTITY && entity_placement(scene, light->parent)->spins) ||
            (light->target != NO_ENTITY && entity_placement(scene, light->target)->spins);
    }
    stage->features |= stage->sky && stage->sky->irradiance ? FEATURE_SKY : 0;
    stage->features |= enabled > 1 || render->wireframe || scene->file.environment.fog.record.node
                           ? FEATURE_EXTRAS
                           : 0;
}

static void choose_target(Stage *stage)
{
    const RenderSettings *render = &stage->scene.file.render;
    stage->needs_hdr = render->transparent;
    if (render_shows_data(render)) {
        return;
    }
    stage->needs_hdr |= render->exposure != 0 || render->tone_map != TONE_MAP_NONE ||
                        render->bloom > 0 || render->post_shader.path;
    for (size_t i = 0; i < stage->batches.count; i++) {
        const GpuMaterial *look = stage->batches.items[i].material;
        /* An 8-bit target holds neither the linear light that blending needs, nor its NaN marks. */
        stage->needs_hdr |=
            look->values.alpha_mode == ALPHA_BLEND && (!stage->scene.raw || look->surface.file);
        stage->marks_nans |= look->surface.file && render->view == VIEW_COLOR;
    }
}

static void check_cameras(const Staging *staging)
{
    const Stage *stage = staging->stage;
    const Scene *scene = staging->scene;
    for (size_t i = 0; i <= scene->cameras.count && stage->batches.count; i++) {
        const Camera *camera = i ? &scene->cameras.items[i - 1] : &scene->file.camera;
        const View view = view_make(stage, camera, scene->file.render.size[0],
                                    scene->file.render.size[1], &(Moment){0});
        size_t batch = 0;
        while (batch < stage->batches.count &&
               !view_sees(&view, stage->batches.items[batch].bounds)) {
            batch++;
        }
        if (batch == stage->batches.count && camera->record.node) {
            node_warning(staging->diagnostics, camera->record.node,
                         "this camera sees nothing: every entity is outside its view");
        }
        if (view_depth_is_coarse(&view)) {
            node_warning(staging->diagnostics, camera->record.node,
                         "the scene is too deep for this orthographic camera to tell what is in "
                         "front; give it \"near\" and \"far\"");
        }
        if (camera->control == CONTROL_FOLLOW && !scene->player) {
            node_warning(staging->diagnostics, camera->record.node,
                         "this camera follows the player, and no entity has \"player\": true");
        }
    }
    for (size_t i = 0; i < scene->tests.count; i++) {
        const Test *test = &scene->tests.items[i];
        Camera camera;
        Error error;
        if (test->camera && !test->set && !stage_camera(stage, test->camera, &camera, &error)) {
            node_error(staging->diagnostics, node_member(test->record.node, "camera"), "%s",
                       error.message);
        }
    }
}

/* What no entity uses is still checked, so that a shared library of materials can be. */
static void stage_unused(Staging *staging)
{
    const Scene *scene = staging->scene;
    for (size_t i = 0; i < scene->materials.count; i++) {
        const Material *material = scene->materials.items[i];
        bool names_files = material->shader.path || material->deform_shader.path;
        for (int map = 0; map < MAP_COUNT; map++) {
            names_files |= material->maps[map].path != NULL;
        }
        if (names_files) {
            staging_look(staging, material, NULL, &(Mesh){0}, material->record.node);
        }
    }
}

static void build(Staging *staging)
{
    Stage *stage = staging->stage;
    shared_release(staging->loader->expansion);
    staging->loader->expansion = shared_retain(stage->scene.expansion);
    staging_sky(staging);
    staging_batches(staging);
    if (staging->loader->thorough) {
        stage_unused(staging);
    }
    choose_features(stage);
    choose_target(stage);
    staging_shaders(staging);
    staging_load_images(staging);
    check_cameras(staging);
}

const Stage *loader_load(Loader *loader, const DocumentDesc *desc, const Mask *mask, Watch *watch,
                         Diagnostics *diagnostics)
{
    Stage *stage = shared_create(sizeof *stage, 0, destroy_stage);
    stage->library = loader->shaders;
    stage->is_inspectable = true;
    DocumentDesc actual = *desc;
    Draft draft;
    if (model_has_extension(desc->path) && !desc->draft_count) {
        draft = loader_model_scene(&stage->arena, desc->path);
        actual.drafts = &draft;
        actual.draft_count = 1;
    }
    const size_t errors_before = diagnostics->errors;
    Staging staging = {.loader = loader,
                       .stage = stage,
                       .scene = &stage->scene,
                       .watch = &stage->scene.document.watch,
                       .diagnostics = diagnostics};
    if (scene_init(&stage->scene, &actual, loader->expansion, diagnostics)) {
        if (mask) {
            mask_apply(mask, &stage->scene);
        }
        build(&staging);
    }
    if (watch) {
        watch_merge(watch, staging.watch);
    }
    diagnostics_sort(diagnostics);
    map_release(&staging.looks);
    map_release(&staging.missing_shaders);
    free(staging.images.items);
    if (diagnostics->errors > errors_before) {
        shared_release(stage);
        return NULL;
    }
    store_sweep(&loader->assets);
    return stage;
}

void loader_check_unused(Loader *loader)
{
    loader->thorough = true;
}

void loader_prepare_for_window(Loader *loader, bool inspects)
{
    loader->serves_window = true;
    loader->inspects = inspects;
}

static bool model_camera(const Stage *stage, const Placement *placement, Suggestion *near,
                         Camera *out)
{
    const Model *model = stage_model(stage, placement->mesh);
    for (size_t i = 0; model && i < model->cameras.count; i++) {
        const Camera *camera = &model->cameras.items[i];
        suggest_consider(near, camera->name);
        if (strcmp(camera->name, near->wanted) == 0) {
            const Mat4 transform =
                glms_mat4_mul(entity_transform(&stage->scene, placement->first, &(Moment){0}),
                              model_fit(model, placement->mesh));
            *out = *camera;
            out->position = transform_point(transform, camera->position);
            out->target = transform_point(transform, camera->target);
            out->up = transform_vector(transform, camera->up);
            out->height *= transform_stretch(transform);
            return true;
        }
    }
    return false;
}

bool stage_camera(const Stage *stage, const char *name, Camera *out, Error *error)
{
    const Scene *scene = &stage->scene;
    if (!name) {
        *out = scene->file.camera;
        return true;
    }
    Suggestion near = {.wanted = name};
    for (size_t i = 0; i < scene->cameras.count; i++) {
        if (strcmp(scene->cameras.items[i].name, name) == 0) {
            *out = scene->cameras.items[i];
            return true;
        }
    }
    for (size_t i = 0; i < scene->placements.count; i++) {
        if (model_camera(stage, scene->placements.items[i], &near, out)) {
            return true;
        }
    }
    for (size_t i = 0; i < scene->cameras.count; i++) {
        suggest_consider(&near, scene->cameras.items[i].name);
    }
    return FAIL(error, FAULT_INPUT, "there is no camera \"%s\"%s", name,
                near.best ? suggest_hint(&near) : "; diorama dump lists them");
}
