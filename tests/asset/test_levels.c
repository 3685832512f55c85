/* Each level of detail states an error. On a sphere, the true one is easy to measure. */
#include "asset/mesh_levels.h"
#include "asset/shapes.h"
#include "support/near.h"

static const MeshDef sphere = {.form = MESH_SPHERE, .radius = 3, .slices = 96, .stacks = 48};

static Vec3 corner(const Mesh *mesh, uint32_t index)
{
    return mesh->vertices.items[mesh->indices.items[index]].position;
}

/* How far inside the sphere a level goes, from a lattice of points on each triangle. */
static float greatest_depth(const Mesh *mesh, MeshLevel level)
{
    enum { STEPS = 12 };
    float depth = 0;
    for (uint32_t i = level.first_index; i < level.first_index + level.index_count; i += 3) {
        const Vec3 origin = corner(mesh, i);
        const Vec3 first_side = glms_vec3_sub(corner(mesh, i + 1), origin);
        const Vec3 second_side = glms_vec3_sub(corner(mesh, i + 2), origin);
        for (int u = 0; u <= STEPS; u++) {
            for (int v = 0; u + v <= STEPS; v++) {
                Vec3 point = glms_vec3_muladds(first_side, (float)u / STEPS, origin);
                point = glms_vec3_muladds(second_side, (float)v / STEPS, point);
                depth = fmaxf(depth, sphere.radius - glms_vec3_norm(point));
            }
        }
    }
    return depth;
}

/* An error that is too low shows in the picture; one that is far too high wastes triangles. */
static void assert_errors_are_honest(const Mesh *mesh)
{
    const float most_caution = 4;
    const float full_depth = greatest_depth(mesh, mesh->levels[0]);
    assert_true(mesh->level_count > 2);
    assert_near(mesh->levels[0].error.shape, 0, 0);
    for (uint32_t i = 1; i < mesh->level_count; i++) {
        const MeshLevel level = mesh->levels[i];
        const float true_error = greatest_depth(mesh, level) - full_depth;
        assert_true(level.index_count < mesh->levels[i - 1].index_count);
        assert_true(level.error.shape >= true_error);
        assert_true(level.error.shape <= true_error * most_caution);
    }
}

static void a_shapes_levels_are_within_their_errors(void **unused)
{
    (void)unused;
    Mesh *levels = shape_build_levels(&sphere, 0);
    assert_errors_are_honest(levels);
    shared_release(levels);
}

static void a_simplified_meshs_levels_are_within_their_errors(void **unused)
{
    (void)unused;
    Mesh *full = shape_build(&sphere, false);
    Mesh *levels = mesh_simplify(full, &(Texturing){0}, NULL, 0);
    assert_errors_are_honest(levels);
    shared_release(levels);
    shared_release(full);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shapes_levels_are_within_their_errors),
        cmocka_unit_test(a_simplified_meshs_levels_are_within_their_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
