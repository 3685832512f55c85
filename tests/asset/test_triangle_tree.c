/* The tree finds what trying every triangle would. */
#include "asset/triangle_tree.h"

#include "support/near.h"
#include "support/surfaces.h"

typedef struct Query {
    const Mesh *mesh;
    Vec3 point;
    uint32_t *tries;
} Query;

static float distance_to(const void *context, uint32_t index)
{
    const Query *query = context;
    (*query->tries)++;
    const Triangle triangle = mesh_triangle(query->mesh, index);
    const Vec3 weights = triangle_nearest_weights(&triangle, query->point);
    return glms_vec3_distance(query->point, triangle_point(&triangle, weights));
}

static void make_waves(Vertex *vertex, float u, float v)
{
    vertex->position.z = 0.2F * sinf(9 * u) * cosf(7 * v);
}

static void shuffle_triangles(Mesh *mesh)
{
    const size_t large_prime = 7919;
    for (size_t i = 0; i < mesh->indices.count; i++) {
        const size_t other = i / 3 * large_prime % mesh_triangle_count(mesh) * 3 + i % 3;
        const uint32_t index = mesh->indices.items[i];
        mesh->indices.items[i] = mesh->indices.items[other];
        mesh->indices.items[other] = index;
    }
}

static Vec3 scattered_point(int index)
{
    const float turn = (float)index;
    return VEC3(0.5F + 0.7F * sinf(turn), 0.5F + 0.7F * sinf(2.3F * turn),
                0.3F * sinf(5.1F * turn));
}

static void the_nearest_triangle_is_found_among_few_tries(void **unused)
{
    (void)unused;
    enum { POINTS = 100, MOST_TRIES_EACH = 100 };
    Mesh *mesh = surfaces_make_sheet(50, make_waves);
    shuffle_triangles(mesh);
    TriangleTree tree = triangle_tree_make(mesh);
    uint32_t tries = 0;
    for (int i = 0; i < POINTS; i++) {
        const Query query = {.mesh = mesh, .point = scattered_point(i), .tries = &tries};
        float least = INFINITY;
        for (uint32_t index = 0; index < mesh_triangle_count(mesh); index++) {
            const Triangle triangle = mesh_triangle(mesh, index);
            least = fminf(least, surfaces_distance(&triangle, query.point));
        }
        TreeSearch search = {.point = query.point, .cost = distance_to, .context = &query};
        assert_near(triangle_tree_search(&tree, &search), least, 1e-5);
        assert_near(distance_to(&query, search.triangle), least, 1e-5);
    }
    assert_true(tries < POINTS * MOST_TRIES_EACH);
    triangle_tree_release(&tree);
    shared_release(mesh);
}

static float never_better(const void *context, uint32_t index)
{
    return 9 + 0 * distance_to(context, index);
}

static void a_search_that_no_box_can_narrow_gives_up(void **unused)
{
    (void)unused;
    Mesh *mesh = surfaces_make_sheet(100, make_waves);
    TriangleTree tree = triangle_tree_make(mesh);
    uint32_t tries = 0;
    const Query query = {.mesh = mesh, .tries = &tries};
    TreeSearch search = {.cost = never_better, .context = &query};
    triangle_tree_search(&tree, &search);
    assert_true(tries < mesh_triangle_count(mesh) / 10);
    triangle_tree_release(&tree);
    shared_release(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_triangle_is_found_among_few_tries),
        cmocka_unit_test(a_search_that_no_box_can_narrow_gives_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
