#include "asset/mesh_error.h"

#include "base/parallel.h"

#include <stdlib.h>

enum {
    /* Each triangle's edges are cut in steps, and the points of that lattice are measured. A mesh
     * of few triangles gets more steps, up to about so many points in all. */
    WANTED_POINTS = 4096,
    MOST_STEPS = 8,
    TRIANGLES_IN_SHARE = 32768, /* Of the work, which threads divide. */
    MOST_CLIMBS = 1024, /* In a share. Where there would be more, all its triangles are alike. */
};

/* As a share of the mesh's size. No picture shows less, and it lets a search end at once. */
#define LEAST_ERROR 1e-5F
/* The worst point lies between those of the lattice. So from any that comes to this share of the
 * worst so far, the search climbs on; and it still allows for a little more. */
#define WORTH_CLIMBING 0.8F
#define SAMPLING_MARGIN 1.05F
/* A wholly wrong colour counts as having spread over this share of its triangle's longest edge. A
 * normal only shades a colour, so it counts for less. */
#define COLOR_WEIGHT 0.5F
#define NORMAL_WEIGHT 0.05F
/* A tree that has lost most of its leaves is near the whole one everywhere, and yet fades away. So
 * each share of the area that is lost below this is that share of the mesh's radius in error. */
#define LEAST_AREA_KEPT 0.75F

/* What a surface looks like at a point. */
typedef struct Look {
    Vec3 normal;
    Vec4 uvs;
    Vec4 color; /* The square roots of linear light, which the eye finds about evenly spaced. */
} Look;

/* Finds the point of one mesh that is farthest from the other. */
typedef struct Comparison {
    const Mesh *from, *to;
    const TriangleTree *from_tree, *to_tree;
    /* If `from` is its mesh, a point lies only on what looks like it. Or else null. */
    const Original *looks_of;
    int fewest_steps;
    float worst, limit;
    const uint32_t *owners; /* For each vertex of `from`, the triangle that measures it. */

    /* Of the triangle in hand: its worst point so far. */
    Vec3 peak;
    float peak_cost;

    /* Of the point in hand. */
    TreeSearch search;
    Look look;
    float units_per_uv[UV_SETS];
    float chart_radius;
} Comparison;

static Look look_at(const Mesh *mesh, uint32_t triangle, Vec3 weights)
{
    Look look = {0};
    for (int corner = 0; corner < 3; corner++) {
        const Vertex *vertex = mesh_corner(mesh, triangle, corner);
        const float weight = weights.raw[corner];
        look.normal = glms_vec3_muladds(vertex->normal, weight, look.normal);
        for (int i = 0; i < 4; i++) {
            look.uvs.raw[i] += weight * vertex->uv[i];
            look.color.raw[i] += weight * (float)vertex->color[i];
        }
    }
    look.normal = glms_vec3_normalize(look.normal);
    for (int i = 0; mesh->colored && i < 4; i++) {
        look.color.raw[i] = sqrtf(MAX(look.color.raw[i], 0) / UINT16_MAX);
    }
    return look;
}

static float uv_distance(const float *a, const float *b, size_t set)
{
    const float across = a[2 * set] - b[2 * set];
    const float down = a[2 * set + 1] - b[2 * set + 1];
    return sqrtf(across * across + down * down);
}

/* By its perimeter. It is huge for a triangle that shows a single texel, as from a palette. */
static float units_per_uv(const Mesh *mesh, uint32_t triangle, size_t set)
{
    const float least_uv_length = 1e-4F;
    float length = 0;
    float uv_length = 0;
    for (int corner = 0; corner < 3; corner++) {
        const Vertex *from = mesh_corner(mesh, triangle, corner);
        const Vertex *to = mesh_corner(mesh, triangle, (corner + 1) % 3);
        length += glms_vec3_distance(from->position, to->position);
        uv_length += uv_distance(from->uv, to->uv, set);
    }
    return length / MAX(uv_length, least_uv_length);
}

/* A chart that has gone altogether is off by its own radius, and no more. */
static float texture_error(const Comparison *comparison, const Look *found, float edge)
{
    const Vec4 wanted = comparison->look.uvs;
    float slide = 0;
    float blur[UV_SETS]; /* The level is drawn only where a pixel is at least as wide. */
    for (size_t set = 0; set < UV_SETS; set++) {
        const float apart = uv_distance(wanted.raw, found->uvs.raw, set);
        slide = MAX(slide, apart * comparison->units_per_uv[set]);
        blur[set] = comparison->worst / comparison->units_per_uv[set];
    }
    slide = MIN(slide, comparison->chart_radius);
    if (slide <= comparison->worst) {
        return slide;
    }
    const float contrast =
        texturing_contrast(comparison->looks_of->texturing, wanted, found->uvs, blur);
    return MIN(slide, COLOR_WEIGHT * edge * contrast);
}

static float look_error(const Comparison *comparison, const Look *found, float edge)
{
    const Look *wanted = &comparison->look;
    float error = NORMAL_WEIGHT * edge * glms_vec3_distance(wanted->normal, found->normal);
    for (int i = 0; comparison->from->colored && i < 4; i++) {
        const float change = fabsf(wanted->color.raw[i] - found->color.raw[i]);
        error = MAX(error, COLOR_WEIGHT * edge * change);
    }
    if (texturing_shows(comparison->looks_of->texturing)) {
        const float by_texture = texture_error(comparison, found, edge);
        error = MAX(error, by_texture);
    }
    return error;
}

static float cost_of_triangle(const void *context, uint32_t index)
{
    const Comparison *comparison = context;
    const Triangle triangle = mesh_triangle(comparison->to, index);
    const Vec3 point = comparison->search.point;
    const Vec3 weights = triangle_nearest_weights(&triangle, point);
    const float distance = glms_vec3_distance(point, triangle_point(&triangle, weights));
    if (!comparison->looks_of) {
        return distance;
    }
    const Look found = look_at(comparison->to, index, weights);
    const float by_look = look_error(comparison, &found, triangle_longest_edge(&triangle));
    return MAX(distance, by_look);
}

/* It may be inexact for a point that is not worth climbing from. */
static float cost_at(Comparison *comparison, uint32_t index, Vec3 weights)
{
    if (comparison->looks_of) {
        comparison->look = look_at(comparison->from, index, weights);
    }
    const Triangle triangle = mesh_triangle(comparison->from, index);
    comparison->search.point = triangle_point(&triangle, weights);
    comparison->search.good_enough = WORTH_CLIMBING * comparison->worst;
    return triangle_tree_search(comparison->to_tree, &comparison->search);
}

static void measure_point(Comparison *comparison, uint32_t index, Vec3 weights)
{
    const float cost = cost_at(comparison, index, weights);
    comparison->worst = MAX(comparison->worst, cost);
    if (cost > comparison->peak_cost) {
        comparison->peak_cost = cost;
        comparison->peak = weights;
    }
}

/* Tries a step along each edge, both ways, in ever shorter steps. */
static void climb(Comparison *comparison, uint32_t triangle, float step)
{
    enum { ROUNDS = 3, DIRECTIONS = 6 };
    for (int round = 0; round < ROUNDS; round++) {
        const Vec3 start = comparison->peak;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            const int from = direction / 2;
            const int to = (from + 1 + direction % 2) % 3;
            const float moved = MIN(step, start.raw[from]);
            Vec3 weights = start;
            weights.raw[from] -= moved;
            weights.raw[to] += moved;
            if (moved > 0) {
                measure_point(comparison, triangle, weights);
            }
        }
        step /= 2;
    }
}

/* But for its corners. */
static void measure_lattice(Comparison *comparison, uint32_t triangle, int steps)
{
    for (int u = 0; u < steps; u++) {
        for (int v = u == 0 ? 1 : 0; v < steps && u + v <= steps; v++) {
            const Vec3 parts = VEC3((float)(steps - u - v), (float)u, (float)v);
            measure_point(comparison, triangle, glms_vec3_divs(parts, (float)steps));
        }
    }
}

static void measure_corners(Comparison *comparison, uint32_t triangle)
{
    const uint32_t *vertices = &comparison->from->indices.items[3 * (size_t)triangle];
    for (int corner = 0; corner < 3; corner++) {
        if (comparison->owners[vertices[corner]] == triangle) {
            Vec3 weights = VEC3(0, 0, 0);
            weights.raw[corner] = 1;
            measure_point(comparison, triangle, weights);
        }
    }
}

static void note_texture(Comparison *comparison, uint32_t triangle)
{
    const Seams *seams = &comparison->looks_of->seams;
    const uint32_t chart = seams_chart_of(seams, comparison->from, triangle);
    comparison->chart_radius = seams->chart_radii[chart];
    for (size_t set = 0; set < UV_SETS; set++) {
        comparison->units_per_uv[set] = units_per_uv(comparison->from, triangle, set);
    }
}

/* Each share has a comparison of its own, so the result does not depend on the threads. */
static void compare_share(void *context, size_t index)
{
    Comparison *shares = context;
    Comparison comparison = shares[index];
    comparison.search = (TreeSearch){.cost = cost_of_triangle, .context = &comparison};
    const uint32_t count = mesh_triangle_count(comparison.from);
    const int affordable_steps = (int)sqrtf(2.0F * WANTED_POINTS / (float)count);
    const int steps = CLAMP(affordable_steps, comparison.fewest_steps, MOST_STEPS);
    int climbs_left = MOST_CLIMBS;
    const size_t end = MIN((index + 1) * TRIANGLES_IN_SHARE, count);
    for (size_t i = index * TRIANGLES_IN_SHARE; i < end && comparison.worst <= comparison.limit;
         i++) {
        /* In this order, what was nearest to the last point is a good guess for the next. */
        const uint32_t triangle = comparison.from_tree->triangles[i];
        if (comparison.looks_of && texturing_shows(comparison.looks_of->texturing)) {
            note_texture(&comparison, triangle);
        }
        comparison.peak_cost = 0;
        measure_corners(&comparison, triangle);
        measure_lattice(&comparison, triangle, steps);
        if (comparison.peak_cost > WORTH_CLIMBING * comparison.worst && climbs_left > 0) {
            climbs_left--;
            climb(&comparison, triangle, 0.5F / (float)steps);
        }
    }
    shares[index].worst = comparison.worst;
}

/* Returns the worst, which is no less than it was. */
static float compare(Comparison comparison)
{
    const Mesh *from = comparison.from;
    uint32_t *owners = NEW(uint32_t, from->vertices.count);
    for (size_t i = 0; i < from->indices.count; i++) {
        owners[from->indices.items[i]] = (uint32_t)(i / 3);
    }
    comparison.owners = owners;

    const size_t count = (mesh_triangle_count(from) - 1) / TRIANGLES_IN_SHARE + 1;
    Comparison *shares = NEW(Comparison, count);
    for (size_t i = 0; i < count; i++) {
        shares[i] = comparison;
    }
    parallel_for(count, compare_share, shares);
    float worst = comparison.worst;
    for (size_t i = 0; i < count; i++) {
        worst = fmaxf(worst, shares[i].worst);
    }
    free(shares);
    free(owners);
    return worst;
}

static float least_error(const Original *original, const Mesh *simpler)
{
    const float area_lost = LEAST_AREA_KEPT - mesh_area(simpler) / original->area;
    return fmaxf(area_lost, LEAST_ERROR) * box_sphere(original->mesh->bounds).radius;
}

LevelError mesh_measure_error(const Original *original, const Mesh *simpler, float limit)
{
    TriangleTree tree = triangle_tree_make(simpler);
    const Comparison from_simpler = {.from = simpler,
                                     .to = original->mesh,
                                     .from_tree = &tree,
                                     .to_tree = &original->tree,
                                     .fewest_steps = 2,
                                     .worst = least_error(original, simpler),
                                     .limit = limit};
    const float simpler_strays = compare(from_simpler);
    Comparison from_original = {.from = original->mesh,
                                .to = simpler,
                                .from_tree = &original->tree,
                                .to_tree = &tree,
                                .fewest_steps = 1,
                                .worst = simpler_strays,
                                .limit = limit};
    /* For a large mesh, the error of its look stands for that of its shape, which is no more. */
    const bool is_large = mesh_triangle_count(original->mesh) > TRIANGLES_IN_SHARE;
    if (!is_large) {
        from_original.worst = compare(from_original);
    }
    from_original.looks_of = original;
    const float look = compare(from_original);
    const float shape = is_large ? look : from_original.worst;
    triangle_tree_release(&tree);
    return (LevelError){.shape = shape * SAMPLING_MARGIN, .look = look * SAMPLING_MARGIN};
}

float mesh_measure_shape(const Mesh *full, const Mesh *simpler, float at_least)
{
    TriangleTree full_tree = triangle_tree_make(full);
    TriangleTree simpler_tree = triangle_tree_make(simpler);
    const float simpler_strays = compare((Comparison){.from = simpler,
                                                      .to = full,
                                                      .from_tree = &simpler_tree,
                                                      .to_tree = &full_tree,
                                                      .fewest_steps = 2,
                                                      .worst = at_least / SAMPLING_MARGIN,
                                                      .limit = INFINITY});
    const float worst = compare((Comparison){.from = full,
                                             .to = simpler,
                                             .from_tree = &full_tree,
                                             .to_tree = &simpler_tree,
                                             .fewest_steps = 1,
                                             .worst = simpler_strays,
                                             .limit = INFINITY});
    triangle_tree_release(&full_tree);
    triangle_tree_release(&simpler_tree);
    return worst * SAMPLING_MARGIN;
}
