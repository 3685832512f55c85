/* A model's lights obey the window's mask. render/test_gltf_extensions.py has how they shine. */
#include "support/near.h"
#include "support/stages.h"

#include <stdio.h>
#include <stdlib.h>

#define MODEL_FILE "model_lights.gltf"

/* One point, at the origin, and one light. */
static const char model_text[] =
    "{'asset': {'version': '2.0'},"
    " 'nodes': [{'mesh': 0, 'extensions': {'KHR_lights_punctual': {'light': 0}}}],"
    " 'meshes': [{'primitives': [{'mode': 0, 'attributes': {'POSITION': 0}}]}],"
    " 'accessors': [{'componentType': 5126, 'count': 1, 'type': 'VEC3'}],"
    " 'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point'}]}}}";

static const char scene_text[] =
    "{'lights': [{'name': 'sun', 'type': 'directional'}],"
    " 'entities': [{'mesh': {'file': '" MODEL_FILE "'}, 'model_lights': true}]}";

static bool models_light_is_on(const Mask *mask)
{
    char *model = stages_requote(model_text);
    char *scene = stages_requote(scene_text);
    Error error;
    assert_true(system_write_file(MODEL_FILE, model, strlen(model), WRITE_OUTPUT, &error));
    const Draft draft = {.path = "scene.json", .text = scene, .size = strlen(scene)};
    const DocumentDesc desc = {.path = draft.path, .drafts = &draft, .draft_count = 1};
    Loader *loader = loader_create(NULL, NULL);
    Diagnostics diagnostics = {0};
    const Stage *stage = loader_load(loader, &desc, mask, NULL, &diagnostics);
    assert_non_null(stage);
    assert_int_equal(stage->scene.lights.count, 2);
    const bool is_on = stage->scene.lights.items[1].def->enabled;

    shared_release(stage);
    diagnostics_release(&diagnostics);
    loader_destroy(loader);
    assert_int_equal(remove(MODEL_FILE), 0);
    free(scene);
    free(model);
    return is_on;
}

static void soloing_a_scenes_light_turns_a_models_off(void **unused)
{
    (void)unused;
    shader_prepare();
    assert_true(models_light_is_on(&(Mask){0}));
    assert_false(models_light_is_on(&(Mask){.solo = "lights.sun"}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(soloing_a_scenes_light_turns_a_models_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
