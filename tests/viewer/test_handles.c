/* What the handles that rotate and scale write, and those that aim and size a light. */
#include "support/drags.h"
#include "support/near.h"
#include "support/stages.h"

#define WITH_ENTITIES(list) "{" FLAT ", 'entities': [" list "]}"
#define WITH_LAMP(members) "{" FLAT ", 'lights': [{'name': 'a', " members "}]}"
#define PAIR "{'name': 'a', 'position': [-1, 0, 0]}, {'name': 'b', 'position': [1, 0, 0]}"

enum { ARROW = HANDLE_ARROW_POINTS };

/* Anticlockwise from the right. */
static ScreenPoint on_circle(float radius, float degrees)
{
    return from_center(radius * cosf(glm_rad(degrees)), radius * sinf(glm_rad(degrees)));
}

/* Of the ring that faces the eye. */
static Stroke turn_of(const char *path, float degrees)
{
    return (Stroke){.path = path,
                    .tool.tool = TOOL_ROTATE,
                    .from = on_circle(ARROW, 45),
                    .to = on_circle(ARROW, 45 + degrees)};
}

static void a_ring_turns_as_far_as_the_mouse_goes_round_in_whole_degrees(void **state)
{
    const Stroke stroke = turn_of("entities.box", 37.2F);
    assert_stroke(stages_load(state, WITH_ENTITIES(BOX)), &stroke,
                  "entities.box.rotation=[0, 0, 37]");
}

static void ctrl_snaps_a_turn_to_fifteen_degrees(void **state)
{
    Stroke stroke = turn_of("entities.box", -40);
    stroke.snapping = SNAP_TO_STEPS;
    assert_stroke(stages_load(state, WITH_ENTITIES(BOX)), &stroke,
                  "entities.box.rotation=[0, 0, -45]");
}

static void a_ring_that_is_seen_edge_on_is_pulled_along(void **state)
{
    /* A positive turn about +Y takes the near side, -Z, to the left. Half the radius is 0.5 rad. */
    const Stroke stroke = {.path = "entities.box",
                           .tool.tool = TOOL_ROTATE,
                           .from = from_center(-30, 0),
                           .to = from_center(-30 - ARROW / 2.0F, 0)};
    assert_stroke(stages_load(state, WITH_ENTITIES(BOX)), &stroke,
                  "entities.box.rotation=[0, 29, 0]");
}

static void a_turn_about_the_worlds_axis_changes_the_angle_that_lies_along_it(void **state)
{
    /* Its own +X points at the eye. */
    const Stroke stroke = turn_of("entities.box", 30);
    assert_stroke(stages_load(state, WITH_ENTITIES("{'name': 'box', 'rotation': [0, 90, 0]}")),
                  &stroke, "entities.box.rotation=[-30, 90, 0]");
}

static void angles_go_on_past_half_a_turn(void **state)
{
    const Stroke stroke = turn_of("entities.box", 30);
    assert_stroke(stages_load(state, WITH_ENTITIES("{'name': 'box', 'rotation': [0, 0, 170]}")),
                  &stroke, "entities.box.rotation=[0, 0, 200]");
}

static void a_child_of_a_mirrored_parent_still_follows_the_mouse(void **state)
{
    const Stroke stroke = turn_of("entities.a.children.box", 30);
    assert_stroke(
        stages_load(state,
                    WITH_ENTITIES("{'name': 'a', 'scale': [-1, 1, 1], 'children': [" BOX "]}")),
        &stroke, "entities.a.children.box.rotation=[0, 0, -30]");
}

static void several_turn_about_their_middle(void **state)
{
    Stroke stroke = turn_of("entities.a", 90);
    stroke.also = "entities.b";
    assert_stroke(stages_load(state, WITH_ENTITIES(PAIR)), &stroke,
                  "entities.a.position=[0, -1, 0] entities.a.rotation=[0, 0, 90] "
                  "entities.b.position=[0, 1, 0] entities.b.rotation=[0, 0, 90]");
}

static void a_shaft_pulled_to_three_times_its_length_makes_a_wall_of_a_cube(void **state)
{
    const Stroke stroke = {.path = "entities.box",
                           .tool.tool = TOOL_SCALE,
                           .from = from_center(ARROW, 0),
                           .to = from_center(3 * ARROW, 20)};
    assert_stroke(stages_load(state, WITH_ENTITIES(BOX)), &stroke, "entities.box.scale=[3, 1, 1]");
}

static void a_scale_never_reaches_zero(void **state)
{
    const Stroke stroke = {.path = "entities.box",
                           .tool.tool = TOOL_SCALE,
                           .snapping = SNAP_TO_STEPS,
                           .from = from_center(0, ARROW),
                           .to = from_center(0, -ARROW)};
    assert_stroke(stages_load(state, WITH_ENTITIES(BOX)), &stroke,
                  "entities.box.scale=[1, 0.1, 1]");
}

static void the_centre_doubles_several_and_their_distances_in_a_hundred_points(void **state)
{
    const Stroke stroke = {.path = "entities.a",
                           .also = "entities.b",
                           .tool.tool = TOOL_SCALE,
                           .from = from_center(0, 0),
                           .to = from_center(100, 0)};
    assert_stroke(stages_load(state, WITH_ENTITIES(PAIR)), &stroke,
                  "entities.a.position=[-2, 0, 0] entities.a.scale=2 entities.b.position=[2, 0, 0] "
                  "entities.b.scale=2");
}

static void a_spot_is_aimed_at_where_its_knob_is_dragged(void **state)
{
    const Stroke stroke = {
        .path = "lights.a", .from = from_center(0, -1.6F * ARROW), .to = from_center(90, -120)};
    assert_stroke(stages_load(state, WITH_LAMP("'type': 'spot', 'direction': [0, -1, 0]")), &stroke,
                  "lights.a.direction=[0.6, -0.8, 0]");
}

static void a_light_that_has_a_target_is_aimed_by_that(void **state)
{
    const Stroke stroke = {
        .path = "lights.a", .from = from_center(0, -UNIT), .to = from_center(UNIT, -UNIT)};
    assert_stroke(stages_load(state, WITH_LAMP("'type': 'spot', 'target': [0, -1, 0]")), &stroke,
                  "lights.a.target=[1, -1, 0]");
}

static void a_spots_cone_opens_to_the_mouse_and_its_inner_one_keeps_pace(void **state)
{
    const Stage *stage = stages_load(
        state,
        WITH_LAMP("'type': 'spot', 'direction': [0, -1, 0], 'outer_angle': 30, 'inner_angle': 20"));
    const Stroke stroke = {
        .path = "lights.a", .from = on_circle(2.2F * ARROW, -120), .to = on_circle(100, -150)};
    assert_stroke(stage, &stroke, "lights.a.outer_angle=60 lights.a.inner_angle=40");
}

static void an_area_light_grows_on_both_sides(void **state)
{
    const Stage *stage =
        stages_load(state, WITH_LAMP("'type': 'area', 'direction': [0, 0, 1], 'size': 1"));
    const Stroke stroke = {
        .path = "lights.a", .from = from_center(-UNIT / 2.0F, 0), .to = from_center(-UNIT, 0)};
    assert_stroke(stage, &stroke, "lights.a.size=[2, 1]");
}

static void a_bulbs_radius_and_its_range_are_pulled(void **state)
{
    const Stage *stage =
        stages_load(state, WITH_LAMP("'type': 'point', 'radius': 0.5, 'range': 1"));
    Stroke stroke = {
        .path = "lights.a", .from = from_center(-UNIT / 2.0F, 0), .to = from_center(-30, 0)};
    assert_stroke(stage, &stroke, "lights.a.radius=0.2");
    stroke =
        (Stroke){.path = "lights.a", .from = on_circle(UNIT, 135), .to = on_circle(2 * UNIT, 135)};
    assert_stroke(stage, &stroke, "lights.a.range=2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_turns_as_far_as_the_mouse_goes_round_in_whole_degrees),
        cmocka_unit_test(ctrl_snaps_a_turn_to_fifteen_degrees),
        cmocka_unit_test(a_ring_that_is_seen_edge_on_is_pulled_along),
        cmocka_unit_test(a_turn_about_the_worlds_axis_changes_the_angle_that_lies_along_it),
        cmocka_unit_test(angles_go_on_past_half_a_turn),
        cmocka_unit_test(a_child_of_a_mirrored_parent_still_follows_the_mouse),
        cmocka_unit_test(several_turn_about_their_middle),
        cmocka_unit_test(a_shaft_pulled_to_three_times_its_length_makes_a_wall_of_a_cube),
        cmocka_unit_test(a_scale_never_reaches_zero),
        cmocka_unit_test(the_centre_doubles_several_and_their_distances_in_a_hundred_points),
        cmocka_unit_test(a_spot_is_aimed_at_where_its_knob_is_dragged),
        cmocka_unit_test(a_light_that_has_a_target_is_aimed_by_that),
        cmocka_unit_test(a_spots_cone_opens_to_the_mouse_and_its_inner_one_keeps_pace),
        cmocka_unit_test(an_area_light_grows_on_both_sides),
        cmocka_unit_test(a_bulbs_radius_and_its_range_are_pulled),
    };
    return cmocka_run_group_tests(tests, stages_set_up, stages_tear_down);
}
