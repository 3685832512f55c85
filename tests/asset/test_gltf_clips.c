/* A glTF file's clips are kept as data, in the scene's space. */
#include "asset/gltf/gltf.h"
#include "support/near.h"
#include "support/stages.h"

#include <stdlib.h>

/* The buffer holds the floats 0 and 2, and then (0, 0, 0), (1, 2, 3) and (0, 1, 0). */
static const char model_text[] =
    "{'asset': {'version': '2.0'},"
    " 'nodes': [{'name': 'top', 'children': [1]}, {'mesh': 0}],"
    " 'meshes': [{'primitives': [{'attributes': {'POSITION': 2}}]}],"
    " 'buffers': [{'uri': 'data:;base64,"
    "AAAAAAAAAEAAAAAAAAAAAAAAAAAAAIA/AAAAQAAAQEAAAAAAAACAPwAAAAA='}],"
    " 'bufferViews': [{'buffer': 0, 'byteLength': 44}],"
    " 'accessors': ["
    "  {'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'},"
    "  {'bufferView': 0, 'byteOffset': 8, 'componentType': 5126, 'count': 2, 'type': 'VEC3'},"
    "  {'bufferView': 0, 'byteOffset': 8, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
    " 'animations': [{'name': 'slide',"
    "  'samplers': [{'input': 0, 'output': 1, 'interpolation': 'STEP'}],"
    "  'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}]}]}";

static void a_clip_keeps_its_node_its_times_and_its_values_with_z_turned_round(void **unused)
{
    (void)unused;
    char *json = stages_requote(model_text);
    Text file = {0};
    text_add(&file, json);
    Model *model = model_create();
    gltf_read(model, "m.gltf", &file);
    text_release(&file);
    free(json);

    assert_int_equal(model->clips.count, 1);
    const Clip *clip = &model->clips.items[0];
    assert_string_equal(clip->name, "slide");
    assert_true(clip->duration == 2);
    assert_int_equal(clip->channel_count, 1);
    const Channel *channel = &clip->channels[0];
    assert_string_equal(model->nodes.items[channel->node].name, "nodes[1]");
    assert_int_equal(channel->path, PATH_TRANSLATION);
    assert_int_equal(channel->curve.ease, EASE_STEP);
    assert_int_equal(channel->curve.key_count, 2);
    const float second_value[] = {1, 2, -3};
    assert_memory_equal(channel->curve.values + channel->curve.width, second_value,
                        sizeof second_value);
    shared_release(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_keeps_its_node_its_times_and_its_values_with_z_turned_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
