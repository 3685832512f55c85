/* The checks that stand in for Direct3D's debug layer name the rule that would be broken. */
#include "gpu/rules.h"

#include "support/words.h"

static const GpuResource texture = {
    .state = D3D12_RESOURCE_STATE_COPY_DEST, .format = GPU_RGBA8, .shape = SHAPE_TEXTURE};

static void a_filled_texture_may_be_read(void **unused)
{
    (void)unused;
    assert_null(rule_transition(&texture, SHADER_READ_STATE));
}

static void a_transition_must_change_the_state(void **unused)
{
    (void)unused;
    assert_says(rule_transition(&texture, D3D12_RESOURCE_STATE_COPY_DEST), "must change");
}

static void only_a_target_is_drawn_to(void **unused)
{
    (void)unused;
    assert_says(rule_transition(&texture, D3D12_RESOURCE_STATE_RENDER_TARGET), "kind of target");
}

static void only_a_writable_resource_is_written_by_shaders(void **unused)
{
    (void)unused;
    assert_says(rule_transition(&texture, D3D12_RESOURCE_STATE_UNORDERED_ACCESS), "writable");
    assert_says(rule_table_entry(&texture, SHAPE_TEXTURE, true), "writable");
}

static void a_write_state_stands_alone(void **unused)
{
    (void)unused;
    const D3D12_RESOURCE_STATES both = D3D12_RESOURCE_STATE_COPY_DEST | SHADER_READ_STATE;
    assert_says(rule_transition(&texture, both), "combined");
}

static void upload_memory_keeps_its_state(void **unused)
{
    (void)unused;
    const GpuResource upload = {.memory = MEMORY_UPLOAD};
    assert_says(rule_transition(&upload, SHADER_READ_STATE), "upload");
}

static void rows_in_a_buffer_are_aligned(void **unused)
{
    (void)unused;
    const D3D12_PLACED_SUBRESOURCE_FOOTPRINT tight_rows = {.Footprint.RowPitch = 40};
    const D3D12_PLACED_SUBRESOURCE_FOOTPRINT odd_start = {.Offset = 4};
    assert_says(rule_footprint(&tight_rows), "256");
    assert_says(rule_footprint(&odd_start), "512");
}

static void a_texture_cannot_stand_for_a_buffer(void **unused)
{
    (void)unused;
    assert_says(rule_table_entry(&texture, SHAPE_BUFFER, false), "dimension");
}

static void nothing_is_reused_before_its_fence(void **unused)
{
    (void)unused;
    assert_null(rule_finished(5, 5));
    assert_says(rule_finished(5, 4), "fence");
}

static void a_dispatch_has_a_limit(void **unused)
{
    (void)unused;
    assert_null(rule_dispatch(65535, 1));
    assert_says(rule_dispatch(65536, 1), "65,535");
}

static void a_target_is_cleared_to_the_colour_that_it_declared(void **unused)
{
    (void)unused;
    const float red[] = {1, 0, 0, 1};
    assert_null(rule_clear(&(GpuResource){.clear_color = {1, 0, 0, 1}}, red));
    assert_null(rule_clear(&(GpuResource){.is_back_buffer = true}, red));
    assert_says(rule_clear(&(GpuResource){0}, red), "created with");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_filled_texture_may_be_read),
        cmocka_unit_test(a_transition_must_change_the_state),
        cmocka_unit_test(only_a_target_is_drawn_to),
        cmocka_unit_test(only_a_writable_resource_is_written_by_shaders),
        cmocka_unit_test(a_write_state_stands_alone),
        cmocka_unit_test(upload_memory_keeps_its_state),
        cmocka_unit_test(rows_in_a_buffer_are_aligned),
        cmocka_unit_test(a_texture_cannot_stand_for_a_buffer),
        cmocka_unit_test(nothing_is_reused_before_its_fence),
        cmocka_unit_test(a_dispatch_has_a_limit),
        cmocka_unit_test(a_target_is_cleared_to_the_colour_that_it_declared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
