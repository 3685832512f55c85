#include "asset/mesh_original.h"

#include "base/map.h"

#include <stdlib.h>

enum { MOST_TWINS_TRIED = 12 }; /* A pole may have thousands. */
#define ANY_CHART UINT32_MAX

Original original_prepare(const Mesh *mesh, const Texturing *texturing, const Bending *bending)
{
    return (Original){.mesh = shared_retain(mesh),
                      .texturing = texturing,
                      .bending = bending,
                      .seams = seams_find(mesh, texturing),
                      .tree = triangle_tree_make(mesh),
                      .area = mesh_area(mesh)};
}

void original_release(Original *original)
{
    seams_release(&original->seams);
    triangle_tree_release(&original->tree);
    shared_release(original->mesh);
    *original = (Original){0};
}

typedef struct Sought {
    const Original *original;
    Vec3 point;
    uint32_t chart;  /* Or ANY_CHART. */
    Vec3 facing;     /* A triangle that faces away from this counts as farther, */
    float thickness; /* by so much. That tells the two sides of a thin wall apart. */
} Sought;

static float distance_to_triangle(const void *context, uint32_t index)
{
    const Sought *sought = context;
    const Original *original = sought->original;
    if (sought->chart != ANY_CHART &&
        sought->chart != seams_chart_of(&original->seams, original->mesh, index)) {
        return INFINITY;
    }
    const Triangle triangle = mesh_triangle(original->mesh, index);
    const Vec3 weights = triangle_nearest_weights(&triangle, sought->point);
    const float distance = glms_vec3_distance(sought->point, triangle_point(&triangle, weights));
    const bool faces_away = glms_vec3_dot(triangle_cross(&triangle), sought->facing) < 0;
    return faces_away ? distance + sought->thickness : distance;
}

static uint32_t find_nearest(const Sought *sought, uint32_t first_guess)
{
    TreeSearch search = {.point = sought->point,
                         .cost = distance_to_triangle,
                         .context = sought,
                         .triangle = first_guess};
    triangle_tree_search(&sought->original->tree, &search);
    return search.triangle;
}

/* A place in one chart. */
typedef struct Anchor {
    Vertex vertex;          /* With its position, its coordinates and its colour. */
    uint32_t nearest_place; /* Of the original. */
} Anchor;

static Anchor make_anchor(const Sought *sought, uint32_t first_guess)
{
    const Original *original = sought->original;
    const uint32_t index = find_nearest(sought, first_guess);
    const Triangle triangle = mesh_triangle(original->mesh, index);
    const Vec3 weights = triangle_nearest_weights(&triangle, sought->point);
    Anchor anchor = {.vertex.position = sought->point};
    Vec4 color = VEC4(0, 0, 0, 0);
    for (int corner = 0; corner < 3; corner++) {
        const Vertex *vertex = mesh_corner(original->mesh, index, corner);
        for (int i = 0; i < 4; i++) {
            anchor.vertex.uv[i] += weights.raw[corner] * vertex->uv[i];
            color.raw[i] += weights.raw[corner] * (float)vertex->color[i] / UINT16_MAX;
        }
        if (corner == 0 || weights.raw[corner] == glms_vec3_max(weights)) {
            anchor.nearest_place = original->seams.bare.indices[3 * (size_t)index + (size_t)corner];
        }
    }
    vertex_set_color(&anchor.vertex, glms_vec3(color), color.w);
    return anchor;
}

/* At a crease, a place has several normals. It takes the one on the triangle's own side. */
static const Vertex *choose_twin(const Sought *sought, uint32_t place)
{
    const float worth_of_chart = 3; /* More than any difference between two cosines. */
    const Seams *seams = &sought->original->seams;
    const Vertex *vertices = sought->original->mesh->vertices.items;
    uint32_t twin = seams->first_twin[place];
    uint32_t best = twin;
    float best_worth = -INFINITY;
    for (int tried = 0; twin != NO_TWIN && tried < MOST_TWINS_TRIED; tried++) {
        float worth = glms_vec3_dot(vertices[twin].normal, sought->facing);
        worth += seams->charts[twin] == sought->chart ? worth_of_chart : 0;
        if (worth > best_worth) {
            best = twin;
            best_worth = worth;
        }
        twin = seams->next_twin[twin];
    }
    return &vertices[best];
}

typedef struct Dresser {
    const Original *original;
    const BareMesh *bare;
    Mesh *mesh;
    Arena arena;
    Map anchors;      /* By place and chart. */
    uint32_t nearest; /* The original's triangle, under the middle of the one in hand. */
} Dresser;

static void add_corner(Dresser *dresser, Sought sought, uint32_t place)
{
    const uint32_t facts[] = {place, sought.chart};
    const uint64_t key = HASH_VALUE(0, facts);
    Anchor *anchor = map_get(&dresser->anchors, key);
    if (!anchor) {
        sought.point = dresser->bare->places[place];
        anchor = ARENA_NEW(&dresser->arena, Anchor, 1);
        *anchor = make_anchor(&sought, dresser->nearest);
        map_put(&dresser->anchors, key, anchor);
    }
    const Vertex *twin = choose_twin(&sought, anchor->nearest_place);
    Vertex vertex = anchor->vertex;
    vertex.normal = twin->normal;
    memcpy(vertex.tangent, twin->tangent, sizeof vertex.tangent);
    const Original *original = dresser->original;
    if (original->bending) { /* Each chart must bend alike at a place, or the seam would open. */
        binding_copy_entry(&vertex,
                           &original->mesh->vertices.items[original->seams.first_twin[place]]);
    }
    const uint32_t index = (uint32_t)ARRAY_PUSH(dresser->mesh->vertices, vertex);
    ARRAY_PUSH(dresser->mesh->indices, index);
}

static void add_triangle(Dresser *dresser, const uint32_t places[3])
{
    const float thickness_in_edges = 0.1F;
    const Original *original = dresser->original;
    const Vec3 *at = dresser->bare->places;
    const Triangle triangle = {{at[places[0]], at[places[1]], at[places[2]]}};
    Sought sought = {.original = original,
                     .point = triangle_point(&triangle, glms_vec3_fill(1.0F / 3)),
                     .chart = ANY_CHART,
                     .facing = vec3_direction(triangle_cross(&triangle)),
                     .thickness = thickness_in_edges * triangle_longest_edge(&triangle)};
    dresser->nearest = find_nearest(&sought, dresser->nearest);
    sought.chart = seams_chart_of(&original->seams, original->mesh, dresser->nearest);
    sought.thickness = 0; /* Triangles that face many ways share each anchor. */
    for (int corner = 0; corner < 3; corner++) {
        add_corner(dresser, sought, places[corner]);
    }
}

Mesh *original_dress(const Original *original, const BareMesh *bare)
{
    const size_t corner_count = 3 * (size_t)bare->triangle_count;
    Dresser dresser = {.original = original, .bare = bare, .mesh = mesh_create(0)};
    mesh_reserve(dresser.mesh, corner_count, corner_count);
    for (size_t i = 0; i < corner_count; i += 3) {
        add_triangle(&dresser, &bare->indices[i]);
    }
    map_release(&dresser.anchors);
    arena_release(&dresser.arena);
    mesh_weld(dresser.mesh);
    return dresser.mesh;
}
