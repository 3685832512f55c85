/* What the levels of a model's mesh keep, how far down they go, and the errors that they state. */
#include "asset/mesh_levels.h"

#include "asset/mesh_error.h"
#include "support/near.h"
#include "support/surfaces.h"

#include <string.h>

enum { HANDFUL = 8, SIDE = 24 };

static const Texturing plain = {0};
static const Texturing any_texture = {.shows_anything = true};

/* Takes over the mesh. */
static Mesh *simplify(Mesh *full, const Texturing *texturing)
{
    Mesh *levels = mesh_simplify(full, texturing, NULL, 0);
    shared_release(full);
    return levels;
}

static const MeshLevel *last_level(const Mesh *mesh)
{
    return &mesh->levels[mesh->level_count - 1];
}

static const Vertex *corner_in(const Mesh *mesh, const MeshLevel *level, uint32_t index)
{
    return &mesh->vertices.items[mesh->indices.items[level->first_index + index]];
}

/* The finest with no more triangles. */
static const MeshLevel *level_within(const Mesh *mesh, uint32_t triangles)
{
    for (uint32_t i = 0; i < mesh->level_count; i++) {
        if (mesh->levels[i].index_count <= 3 * triangles) {
            return &mesh->levels[i];
        }
    }
    fail_msg("no level has as few as %u triangles", triangles);
    return NULL;
}

static void leave_flat(Vertex *vertex, float u, float v)
{
    (void)vertex, (void)u, (void)v;
}

static void make_hills(Vertex *vertex, float u, float v)
{
    vertex->position.z = 0.15F * sinf(7 * u) * sinf(5 * v);
}

/* A ball with lumps. Its ends meet exactly, so it is closed but for the seams of its texture. */
static void make_ball(Vertex *vertex, float u, float v)
{
    const float around = u < 1 ? 2 * GLM_PIf * u : 0;
    const float ring = v > 0 && v < 1 ? sinf(GLM_PIf * v) : 0;
    vertex->normal =
        VEC3(ring * sinf(around) + 0.0F, cosf(GLM_PIf * v), ring * cosf(around) + 0.0F);
    vertex->position = glms_vec3_scale(vertex->normal, 1 + 0.2F * ring * sinf(3 * around));
}

static void each_level_is_as_far_from_the_full_mesh_as_it_says(void **unused)
{
    (void)unused;
    const float most_caution = 1.25F;
    Mesh *mesh = simplify(surfaces_make_sheet(SIDE, make_hills), &plain);
    assert_true(mesh->level_count > 8);
    float so_far = 0;
    for (uint32_t i = 1; i < mesh->level_count; i++) {
        const int steps = mesh->levels[i].index_count < 300 ? 15 : 5;
        so_far = fmaxf(so_far, surfaces_farthest(mesh, 0, i, 3));
        so_far = fmaxf(so_far, surfaces_farthest(mesh, i, 0, steps));
        assert_true(mesh->levels[i].error.shape >= so_far);
        assert_true(mesh->levels[i].error.shape <= most_caution * so_far);
    }
    shared_release(mesh);
}

static void a_large_meshs_levels_are_within_their_errors(void **unused)
{
    (void)unused;
    Mesh *mesh = simplify(surfaces_make_sheet(200, make_hills), &plain);
    assert_true(last_level(mesh)->index_count <= 3 * HANDFUL);
    for (uint32_t i = 1; i < mesh->level_count; i++) {
        float farthest = 0;
        for (uint32_t at = 0; at < mesh->levels[i].index_count / 3; at++) {
            const Triangle triangle = surfaces_triangle(mesh, i, at);
            Vertex on_hills = {.position = triangle_point(&triangle, glms_vec3_fill(1.0F / 3))};
            const Vec3 point = on_hills.position;
            make_hills(&on_hills, point.x, point.y);
            const float steepest_cosine = 0.68F; /* Of a slope of 0.15 * 7. */
            farthest = fmaxf(farthest, fabsf(on_hills.position.z - point.z) * steepest_cosine);
        }
        assert_true(mesh->levels[i].error.shape >= farthest);
    }
    shared_release(mesh);
}

static void levels_go_down_to_a_handful_past_any_seams(void **unused)
{
    (void)unused;
    Mesh *faceted = surfaces_make_sheet(SIDE, make_ball);
    mesh_flatten(faceted); /* Every edge is now a seam. */
    Mesh *mesh = simplify(faceted, &any_texture);
    assert_true(last_level(mesh)->index_count <= 3 * HANDFUL);
    /* A sphere's 100 even triangles fall 0.05 short of it, or half that if they may straddle it. */
    assert_true(level_within(mesh, 100)->error.shape < 0.15F);
    shared_release(mesh);
}

static void a_large_mesh_that_is_all_seams_goes_down_too(void **unused)
{
    (void)unused;
    Mesh *faceted = surfaces_make_sheet(100, make_ball);
    mesh_flatten(faceted);
    Mesh *mesh = simplify(faceted, &plain);
    assert_true(last_level(mesh)->index_count <= 3 * HANDFUL);
    assert_true(mesh->levels[1].error.shape < 0.01F);
    shared_release(mesh);
}

static void no_level_leaves_the_full_meshs_bounds_or_reach(void **unused)
{
    (void)unused;
    Mesh *full = surfaces_make_sheet(SIDE, make_ball);
    Mesh *mesh = mesh_simplify(full, &plain, NULL, 0);
    assert_memory_equal(&mesh->bounds, &full->bounds, sizeof full->bounds);
    assert_near(mesh->reach, full->reach, 1e-6);
    shared_release(mesh);
    shared_release(full);
}

/* Its two halves show opposite ends of an image. */
static Mesh *make_two_charts(void)
{
    Mesh *mesh = surfaces_make_sheet(SIDE, make_hills);
    mesh_flatten(mesh);
    for (uint32_t i = 0; i < mesh_triangle_count(mesh); i++) {
        const Triangle triangle = mesh_triangle(mesh, i);
        const bool is_right = triangle_point(&triangle, glms_vec3_fill(1.0F / 3)).x > 0.5F;
        for (uint32_t corner = 3 * i; corner < 3 * i + 3; corner++) {
            Vertex *vertex = &mesh->vertices.items[mesh->indices.items[corner]];
            vertex_set_uv(vertex, vertex->position.x / 10 + (is_right ? 0.9F : 0),
                          vertex->position.y);
        }
    }
    return mesh;
}

static void no_triangle_shows_what_lies_between_two_charts(void **unused)
{
    (void)unused;
    Mesh *mesh = simplify(make_two_charts(), &any_texture);
    assert_true(last_level(mesh)->index_count <= 3 * HANDFUL);
    for (uint32_t i = 0; i < mesh->indices.count / 3; i++) {
        const float first_u = mesh_corner(mesh, i, 0)->uv[0];
        assert_near(mesh_corner(mesh, i, 1)->uv[0], first_u, 0.1);
        assert_near(mesh_corner(mesh, i, 2)->uv[0], first_u, 0.1);
    }
    shared_release(mesh);
}

static void a_seam_on_a_smooth_surface_stays_where_it_is(void **unused)
{
    (void)unused;
    Mesh *mesh = simplify(make_two_charts(), &any_texture);
    const MeshLevel *level = level_within(mesh, 100);
    for (uint32_t i = 0; i < level->index_count; i++) {
        const Vertex *vertex = corner_in(mesh, level, i);
        const float past_seam =
            vertex->uv[0] < 0.5F ? vertex->position.x - 0.5F : 0.5F - vertex->position.x;
        assert_true(past_seam < 0.01F);
    }
    shared_release(mesh);
}

/* The image slides back and forth over the flat sheet, by this much. */
#define WARP 0.03F

static void warp_texture(Vertex *vertex, float u, float v)
{
    vertex_set_uv(vertex, u + WARP * sinf(4 * GLM_PIf * u), v);
}

/* Black and white, or all white. */
static Image *make_stripes(uint8_t darkest)
{
    enum { WIDTH = 64, STRIPE = 8 };
    Image *image = image_create(darkest, IMAGE_LINEAR, WIDTH, WIDTH);
    uint8_t *texels = NEW(uint8_t, WIDTH * WIDTH * IMAGE_CHANNELS);
    for (size_t i = 0; i < (size_t)WIDTH * WIDTH; i++) {
        memset(&texels[i * IMAGE_CHANNELS], i / STRIPE % 2 ? darkest : UINT8_MAX, IMAGE_CHANNELS);
    }
    image_take_mip(image, texels);
    image_make_mips(image);
    return image;
}

static LevelError error_of_warped(const Texturing *texturing)
{
    Mesh *mesh = simplify(surfaces_make_sheet(SIDE, warp_texture), texturing);
    const LevelError error = level_within(mesh, HANDFUL)->error;
    shared_release(mesh);
    return error;
}

static LevelError error_with_stripes(uint8_t darkest)
{
    Image *image = make_stripes(darkest);
    Texturing texturing = {0};
    const MapSampling as_it_is = {.uv_from_mesh = {{1, 0, 0}, {0, 1, 0}}};
    texturing_add_map(&texturing, (ShownMap){.image = image, .sampling = as_it_is});
    const LevelError error = error_of_warped(&texturing);
    shared_release(image);
    return error;
}

static void a_texture_that_slides_is_an_error_of_look_and_not_of_shape(void **unused)
{
    (void)unused;
    const LevelError errors[] = {error_with_stripes(0), error_of_warped(&any_texture)};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        assert_true(errors[i].look > 0.8F * WARP);
        assert_true(errors[i].shape < 0.5F * WARP);
    }
}

static void a_texture_of_one_color_may_slide(void **unused)
{
    (void)unused;
    assert_true(error_with_stripes(UINT8_MAX).look < 0.5F * WARP);
}

static void paint_a_spot(Vertex *vertex, float u, float v)
{
    const bool is_in_spot = hypotf(u - 0.5F, v - 0.5F) < 0.2F;
    vertex_set_color(vertex, glms_vec3_fill(is_in_spot ? 0 : 1), 1);
}

static Mesh *simplify_painted(void)
{
    Mesh *full = surfaces_make_sheet(SIDE, paint_a_spot);
    full->colored = true;
    return simplify(full, &plain);
}

static void a_color_that_spreads_is_an_error(void **unused)
{
    (void)unused;
    Mesh *mesh = simplify_painted();
    assert_true(mesh->colored);
    assert_true(level_within(mesh, HANDFUL)->error.look > 0.1F);
    shared_release(mesh);
}

static void triangles_are_spent_where_the_color_changes(void **unused)
{
    (void)unused;
    Mesh *mesh = simplify_painted();
    /* With a third of them, the rim of the spot still moves by less than a square. */
    assert_true(level_within(mesh, 2 * SIDE * SIDE / 3)->error.look < 1.0F / SIDE);
    shared_release(mesh);
}

static void ripple_normals(Vertex *vertex, float u, float v)
{
    (void)v;
    vertex->normal = vec3_direction(VEC3(sinf(4 * GLM_PIf * u), 0, -1));
}

static void shading_that_is_lost_is_an_error(void **unused)
{
    (void)unused;
    Mesh *rippled = simplify(surfaces_make_sheet(SIDE, ripple_normals), &plain);
    Mesh *flat = simplify(surfaces_make_sheet(SIDE, leave_flat), &plain);
    assert_true(level_within(rippled, HANDFUL)->error.look >
                2 * level_within(flat, HANDFUL)->error.look);
    shared_release(rippled);
    shared_release(flat);
}

static void fold_in_the_middle(Vertex *vertex, float u, float v)
{
    (void)v;
    vertex->position.z = fabsf(u - 0.5F);
}

static void a_crease_keeps_a_normal_for_each_side(void **unused)
{
    (void)unused;
    Mesh *full = surfaces_make_sheet(SIDE, fold_in_the_middle);
    mesh_flatten(full);
    Mesh *mesh = simplify(full, &plain);
    const MeshLevel *level = level_within(mesh, 50);
    for (uint32_t i = 0; i < level->index_count; i++) {
        const Triangle triangle = mesh_triangle(mesh, (level->first_index + i) / 3);
        const Vec3 facing = vec3_direction(triangle_cross(&triangle));
        assert_near(glms_vec3_dot(corner_in(mesh, level, i)->normal, facing), 1, 0.01);
    }
    shared_release(mesh);
}

static Mesh *make_leaves(uint32_t count)
{
    Mesh *mesh = mesh_create(0);
    for (uint32_t i = 0; i < count; i++) {
        const float n = (float)i;
        const Vec3 middle = VEC3(sinf(n), sinf(2.3F * n), sinf(5.1F * n));
        for (int corner = 0; corner < 3; corner++) {
            const float k = n + 0.7F * (float)corner;
            const Vec3 aside = VEC3(sinf(3 * k), sinf(7.7F * k), sinf(13.1F * k));
            mesh_add_vertex(mesh, vec3_along(middle, aside, 0.08F), VEC3(0, 1, 0), 0, 0);
        }
        mesh_add_triangle(mesh, 3 * i, 3 * i + 1, 3 * i + 2);
    }
    mesh_finish(mesh);
    return mesh;
}

static void a_tree_does_not_fade_away_as_it_loses_its_leaves(void **unused)
{
    (void)unused;
    Mesh *mesh = simplify(make_leaves(1500), &plain);
    const MeshLevel *level = level_within(mesh, 200);
    float area = 0;
    for (uint32_t i = 0; i < level->index_count; i += 3) {
        const Triangle triangle = mesh_triangle(mesh, (level->first_index + i) / 3);
        area += glms_vec3_norm(triangle_cross(&triangle)) / 2;
    }
    assert_true(area > mesh_area(mesh) / 2);
    shared_release(mesh);
}

static void leaves_that_are_lost_are_an_error_though_others_are_near(void **unused)
{
    (void)unused;
    Mesh *all = make_leaves(8000);
    Mesh *a_quarter = make_leaves(2000);
    Original original = original_prepare(all, &plain, NULL);
    const float radius = box_sphere(all->bounds).radius;
    assert_near(mesh_measure_error(&original, a_quarter, INFINITY).shape, radius / 2, radius / 10);
    original_release(&original);
    shared_release(a_quarter);
    shared_release(all);
}

static void squash_to_a_line(Vertex *vertex, float u, float v)
{
    vertex->position = VEC3(u + v, 0, 0);
}

static void a_mesh_with_no_area_is_left_alone(void **unused)
{
    (void)unused;
    Mesh *mesh = simplify(surfaces_make_sheet(SIDE, squash_to_a_line), &plain);
    assert_int_equal(mesh->level_count, 1);
    shared_release(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_is_as_far_from_the_full_mesh_as_it_says),
        cmocka_unit_test(a_large_meshs_levels_are_within_their_errors),
        cmocka_unit_test(levels_go_down_to_a_handful_past_any_seams),
        cmocka_unit_test(a_large_mesh_that_is_all_seams_goes_down_too),
        cmocka_unit_test(no_level_leaves_the_full_meshs_bounds_or_reach),
        cmocka_unit_test(no_triangle_shows_what_lies_between_two_charts),
        cmocka_unit_test(a_seam_on_a_smooth_surface_stays_where_it_is),
        cmocka_unit_test(a_texture_that_slides_is_an_error_of_look_and_not_of_shape),
        cmocka_unit_test(a_texture_of_one_color_may_slide),
        cmocka_unit_test(a_color_that_spreads_is_an_error),
        cmocka_unit_test(triangles_are_spent_where_the_color_changes),
        cmocka_unit_test(shading_that_is_lost_is_an_error),
        cmocka_unit_test(a_crease_keeps_a_normal_for_each_side),
        cmocka_unit_test(a_tree_does_not_fade_away_as_it_loses_its_leaves),
        cmocka_unit_test(leaves_that_are_lost_are_an_error_though_others_are_near),
        cmocka_unit_test(a_mesh_with_no_area_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
