/* What a stage and a shot become, before any GPU sees them. */
#include "frame/frame.h"

#include "support/near.h"
#include "support/stages.h"

#include <stdio.h>

enum { SIDE = 100 };

static FrameData *frame_at(const Stage *stage, double time)
{
    const Shot shot = {
        .camera = stage->scene.file.camera, .width = SIDE, .height = SIDE, .moment.time = time};
    return frame_create(stage, &shot, NULL);
}

/* The camera stands at z = -10, and looks at the origin. */
static const Stage *load(void **state, const char *members)
{
    char text[2048];
    snprintf(text, sizeof text, "{'camera': {'position': [0, 0, -10]}, %s}", members);
    return stages_load(state, text);
}

static FrameData *frame_of(void **state, const char *members)
{
    return frame_at(load(state, members), 0);
}

static uint32_t first_entity(DrawItem item)
{
    return item.group->batches->first_range->first_entity;
}

#define SEEN_AND_UNSEEN \
    "'entities': [{'mesh': 'cube'}, {'mesh': 'sphere', 'position': [0, 0, -20]}]"

static void a_batch_outside_the_view_is_not_listed(void **state)
{
    FrameData *frame = frame_of(state, SEEN_AND_UNSEEN);
    assert_int_equal(frame->opaque.count, 1);
    assert_int_equal(first_entity(frame->opaque.items[0]), 0);
    frame_destroy(frame);
}

static void without_culling_every_batch_is_listed(void **state)
{
    FrameData *frame = frame_of(state, "'render': {'culling': false}, " SEEN_AND_UNSEEN);
    assert_int_equal(frame->opaque.count, 2);
    frame_destroy(frame);
}

static void each_batch_is_in_the_one_list_that_its_material_asks_for(void **state)
{
    FrameData *frame = frame_of(state, "'entities': ["
                                       "{'mesh': 'cube', 'material': {'depth_test': false}},"
                                       "{'mesh': 'cube', 'material': {'opacity': 0.5}},"
                                       "{'mesh': 'cube'}]");
    assert_int_equal(frame->on_top.count, 1);
    assert_int_equal(first_entity(frame->on_top.items[0]), 0);
    assert_int_equal(frame->blended.instances.count, 1);
    assert_int_equal(frame->blended.instances.items[0].entity, 1);
    assert_int_equal(frame->opaque.count, 1);
    assert_int_equal(first_entity(frame->opaque.items[0]), 2);
    frame_destroy(frame);
}

static void blended_instances_go_from_far_to_near_across_batches(void **state)
{
    FrameData *frame =
        frame_of(state, "'materials': {'glass': {'opacity': 0.5}}, 'entities': ["
                        "{'mesh': 'cube', 'material': 'glass', 'position': [0, 0, 0]},"
                        "{'mesh': 'cube', 'material': 'glass', 'position': [0, 0, 4]},"
                        "{'mesh': 'cube', 'material': 'glass', 'position': [0, 0, 6]},"
                        "{'mesh': 'sphere', 'material': 'glass', 'position': [0, 0, 2]}]");
    const uint32_t entities[] = {2, 1, 3, 0};
    const uint32_t range_sizes[] = {2, 1, 1};
    assert_int_equal(frame->blended.instances.count, COUNT_OF(entities));
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        assert_int_equal(frame->blended.instances.items[i].entity, entities[i]);
    }
    assert_int_equal(frame->blended.ranges.count, COUNT_OF(range_sizes));
    for (size_t i = 0; i < COUNT_OF(range_sizes); i++) {
        assert_int_equal(frame->blended.ranges.items[i].count, range_sizes[i]);
    }
    frame_destroy(frame);
}

static void a_large_grid_is_drawn_from_its_nearer_end(void **state)
{
#define GRID "'entities': [{'mesh': 'cube', 'grid': {'count': [11, 11, 11], 'spacing': 3}}]"
    FrameData *front =
        frame_at(stages_load(state, "{'camera': {'position': [0, 0, -99]}," GRID "}"), 0);
    FrameData *back =
        frame_at(stages_load(state, "{'camera': {'position': [0, 0, 99]}," GRID "}"), 0);
    assert_false(front->opaque.items[0].from_far_end);
    assert_true(back->opaque.items[0].from_far_end);
    frame_destroy(front);
    frame_destroy(back);
}

static void a_material_row_holds_linear_light(void **state)
{
    FrameData *frame = frame_of(state, "'entities': [{'mesh': 'cube', 'material': "
                                       "{'emissive': '#ff8000', 'emissive_intensity': 2}}]");
    const double half_level = pow((128 / 255.0 + 0.055) / 1.055, 2.4);
    assert_near3(frame->scenery->material_constants[0].row.emissive.raw, 2, 2 * half_level, 0,
                 1e-5);
    frame_destroy(frame);
}

static void light_rows_are_the_enabled_lights_as_seen_from_the_eye(void **state)
{
    FrameData *frame = frame_of(state, "'lights': [{'type': 'point', 'enabled': false},"
                                       "{'type': 'point', 'position': [1, 2, 3], 'range': 4}]");
    assert_int_equal(frame->lights.constants.light_count, 1);
    assert_near3(frame->lights.rows.items[0].relative.raw, 1, 2, 13, 1e-6);
    assert_near(frame->lights.rows.items[0].inverse_range, 0.25, 0);
    frame_destroy(frame);
}

#define THREE_SHADOWS                                                       \
    "'lights': [{'type': 'point', 'position': [0, 3, 0], 'shadows': true}," \
    "{'type': 'point', 'enabled': false, 'shadows': true},"                 \
    "{'type': 'directional', 'shadows': true}, {'type': 'point'},"          \
    "{'type': 'spot', 'position': [0, 3, 0], 'shadows': true}],"            \
    "'entities': [{'mesh': 'cube'}, {'mesh': 'plane', 'scale': 200, 'cast_shadows': false}]"

static void each_lights_shadow_tiles_follow_those_of_the_light_before(void **state)
{
    FrameData *frame = frame_of(state, THREE_SHADOWS);
    const double firsts[] = {0, SHADOW_CUBE_FACES, -1, SHADOW_CUBE_FACES + SHADOW_CASCADES};
    assert_int_equal(frame->lights.rows.count, COUNT_OF(firsts));
    for (size_t i = 0; i < COUNT_OF(firsts); i++) {
        assert_near(frame->lights.rows.items[i].first_shadow, firsts[i], 0);
    }
    assert_true(frame->shadows.constants.tiles[SHADOW_CUBE_FACES - 1].is_cube_face);
    assert_false(frame->shadows.constants.tiles[SHADOW_CUBE_FACES].is_cube_face);
    frame_destroy(frame);
}

static bool tiles_overlap(const ShadowView *a, const ShadowView *b)
{
    const bool across = a->x < b->x + b->side && b->x < a->x + a->side;
    const bool down = a->y < b->y + b->side && b->y < a->y + a->side;
    return across && down;
}

static void shadow_tiles_lie_apart_inside_the_atlas(void **state)
{
    FrameData *frame = frame_of(state, THREE_SHADOWS);
    const FrameShadows *shadows = &frame->shadows;
    assert_true(shadows->views.count > SHADOW_CUBE_FACES + 1);
    for (size_t i = 0; i < shadows->views.count; i++) {
        const ShadowView *view = &shadows->views.items[i];
        assert_true(view->x + view->side <= shadows->atlas_width);
        assert_true(view->y + view->side <= shadows->atlas_height);
        for (size_t other = 0; other < i; other++) {
            assert_false(tiles_overlap(view, &shadows->views.items[other]));
        }
    }
    frame_destroy(frame);
}

static void a_shadow_lists_only_the_casters_in_its_own_view(void **state)
{
    enum { FACE_UP = 2, FACE_DOWN = 3 };
    FrameData *frame = frame_of(state, THREE_SHADOWS);
    const ShadowView *faces = frame->shadows.views.items;
    assert_int_equal(faces[FACE_UP].casters.count, 0);
    assert_int_equal(faces[FACE_DOWN].casters.count, 1);
    assert_int_equal(first_entity(faces[FACE_DOWN].casters.items[0]), 0);
    frame_destroy(frame);
}

static void a_view_of_data_is_finished_with_nothing_that_changes_light(void **state)
{
    FrameData *frame = frame_of(
        state, "'render': {'view': 'normal', 'exposure': 2, 'bloom': 1, 'tone_map': 'aces'}");
    assert_near(frame->finish.exposure, 1, 0);
    assert_near(frame->finish.bloom, 0, 0);
    assert_int_equal(frame->finish.tone_map, TONE_MAP_NONE);
    assert_false(frame->finish.encodes);
    frame_destroy(frame);
}

static void at_a_late_time_the_gpu_has_little_spin_left_to_add(void **state)
{
    const double time = 1e7 + 0.25;
    const Stage *stage = load(state, "'entities': [{'mesh': 'cube', 'spin': [0, 7, 0]}]");
    FrameData *frame = frame_at(stage, time);
    Entity entity;
    frame_copy_entities(frame, (EntityRange){.count = 1}, &entity);
    const double spin_time = frame->camera.constants.spin_time;
    assert_true(fabs(spin_time) <= 256);
    assert_near(remainder(entity.rotation.y + 7 * spin_time - 7 * time, 360), 0, 1e-3);
    frame_destroy(frame);
}

static void frames_share_their_scenery_only_within_one_stage(void **state)
{
    const Stage *stage = load(state, SEEN_AND_UNSEEN);
    const Shot shot = {.camera = stage->scene.file.camera, .width = SIDE, .height = SIDE};
    FrameData *first = frame_create(stage, &shot, NULL);
    FrameData *second = frame_create(stage, &shot, first);
    FrameData *other = frame_create(load(state, "'entities': []"), &shot, second);
    assert_ptr_equal(second->scenery, first->scenery);
    assert_int_equal(other->scenery->batch_count, 0);
    frame_destroy(first);
    frame_destroy(second);
    frame_destroy(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_outside_the_view_is_not_listed),
        cmocka_unit_test(without_culling_every_batch_is_listed),
        cmocka_unit_test(each_batch_is_in_the_one_list_that_its_material_asks_for),
        cmocka_unit_test(blended_instances_go_from_far_to_near_across_batches),
        cmocka_unit_test(a_large_grid_is_drawn_from_its_nearer_end),
        cmocka_unit_test(a_material_row_holds_linear_light),
        cmocka_unit_test(light_rows_are_the_enabled_lights_as_seen_from_the_eye),
        cmocka_unit_test(each_lights_shadow_tiles_follow_those_of_the_light_before),
        cmocka_unit_test(shadow_tiles_lie_apart_inside_the_atlas),
        cmocka_unit_test(a_shadow_lists_only_the_casters_in_its_own_view),
        cmocka_unit_test(a_view_of_data_is_finished_with_nothing_that_changes_light),
        cmocka_unit_test(at_a_late_time_the_gpu_has_little_spin_left_to_add),
        cmocka_unit_test(frames_share_their_scenery_only_within_one_stage),
    };
    return cmocka_run_group_tests(tests, stages_set_up, stages_tear_down);
}
