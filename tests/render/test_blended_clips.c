/* The player's two clips blend alike on the GPU and on the CPU. No command can show this. */
#define _POSIX_C_SOURCE 200809L
#include "studio/studio.h"

#include "support/fixture.h"
#include "support/near.h"

#include <stdlib.h>
#include <unistd.h>

enum { SIDE = 80, PIXELS_PER_UNIT = 10, BYTES_PER_PIXEL = 4 };

/* A triangle with its square corner at the origin. "idle" holds it at x = -3, and "walk" takes it
 * from x = 1 to x = 3 in two seconds. */
static const float numbers[] = {
    0,  0, 0, 1,  0, 0, 0, 3, 0, /* Corners. */
    0,  2,                       /* Times. */
    -3, 0, 0, -3, 0, 0,          /* Idle. */
    1,  0, 0, 3,  0, 0,          /* Walk. */
};
#define ACCESSOR(offset, count, type)                                                      \
    "{'bufferView': 0, 'componentType': 5126, 'byteOffset': " #offset ", 'count': " #count \
    ", 'type': '" type "'}"
#define CLIP(name, output)                                                    \
    "{'name': '" name "', 'samplers': [{'input': 1, 'output': " #output "}]," \
    " 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}"
// clang-format off
static const char model_text[] =
    "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
    " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
    " 'buffers': [{'uri': 'm.bin', 'byteLength': 92}],"
    " 'bufferViews': [{'buffer': 0, 'byteLength': 92}],"
    " 'accessors': [" ACCESSOR(0, 3, "VEC3") "," ACCESSOR(36, 2, "SCALAR") ","
                      ACCESSOR(44, 2, "VEC3") "," ACCESSOR(68, 2, "VEC3") "],"
    " 'animations': [" CLIP("idle", 2) "," CLIP("walk", 3) "]}";
// clang-format on
static const char scene_text[] =
    "{'camera': {'position': [0, 0, -10], 'projection': 'orthographic', 'height': 8},"
    " 'environment': {'background': 0},"
    " 'entities': [{'mesh': {'file': 'm.gltf'}, 'material': {'shading': 'unlit', 'diffuse': 1},"
    "               'player': {'idle': 'idle', 'walk': 'walk'}}]}";

/* Along the row just above the X axis. */
static double left_edge(const Picture *picture)
{
    const uint8_t *row = picture->pixels + (size_t)(SIDE / 2 - 1) * SIDE * BYTES_PER_PIXEL;
    size_t column = 0;
    while (column < SIDE && row[column * BYTES_PER_PIXEL] == 0) {
        column++;
    }
    return ((double)column - SIDE / 2.0) / PIXELS_PER_UNIT;
}

static void a_pose_lies_between_the_two_by_the_share_of_the_walk(void **unused)
{
    (void)unused;
    char folder[] = "/tmp/diorama-clips-XXXXXX";
    assert_int_equal(chdir(mkdtemp(folder)), 0);
    Error error;
    assert_true(system_write_file("m.bin", numbers, sizeof numbers, WRITE_OUTPUT, &error));
    write_scene("m.gltf", model_text);
    write_scene("s.json", scene_text);

    Studio studio;
    studio_init(&studio, &(StudioDesc){.gpu = &(GpuDesc){0}, .width = SIDE, .height = SIDE});
    Shot shot;
    assert_true(studio_open(&studio, "s.json", &error));
    assert_true(studio_make_shot(&studio, NULL, &shot, &error));
    shot.moment = (Moment){.time = 0.3, .walk_time = 1, .walk_share = 0.4F};
    const double expected_x = -3 + 0.4 * (2 - -3);

    Picture picture;
    assert_true(studio_take_picture(&studio, &shot, &picture, &error));
    assert_near(left_edge(&picture), expected_x, 0.01);
    const Batch *batch = studio.stage->batches.items;
    const Box box = stage_entity_box(studio.stage, batch, batch->first_range, 0, &shot.moment);
    assert_near(box.low.x, expected_x, 1e-5);

    free(picture.pixels);
    studio_release(&studio);
    unlink("m.bin");
    unlink("m.gltf");
    unlink("s.json");
    rmdir(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pose_lies_between_the_two_by_the_share_of_the_walk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
