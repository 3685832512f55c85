#include "asset/mesh_seams.h"

#include <meshoptimizer.h>
#include <stdlib.h>

void bare_mesh_release(BareMesh *bare)
{
    free(bare->places);
    free(bare->indices);
    *bare = (BareMesh){0};
}

static void find_places(Seams *seams, const Mesh *mesh)
{
    const size_t vertex_count = mesh->vertices.count;
    const struct meshopt_Stream positions = {
        .data = &mesh->vertices.items->position, .size = sizeof(Vec3), .stride = sizeof(Vertex)};
    uint32_t *place_of = NEW(uint32_t, vertex_count); /* UINT32_MAX for one that is not used. */
    const size_t count = meshopt_generateVertexRemapMulti(
        place_of, mesh->indices.items, mesh->indices.count, vertex_count, &positions, 1);
    seams->bare = (BareMesh){.places = NEW(Vec3, count),
                             .indices = NEW(uint32_t, mesh->indices.count),
                             .place_count = (uint32_t)count,
                             .triangle_count = mesh_triangle_count(mesh)};
    meshopt_remapIndexBuffer(seams->bare.indices, mesh->indices.items, mesh->indices.count,
                             place_of);

    seams->first_twin = NEW(uint32_t, count);
    for (size_t place = 0; place < count; place++) {
        seams->first_twin[place] = NO_TWIN;
    }
    seams->next_twin = NEW(uint32_t, vertex_count);
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        const uint32_t place = place_of[vertex];
        if (place != UINT32_MAX) {
            seams->bare.places[place] = mesh->vertices.items[vertex].position;
            seams->next_twin[vertex] = seams->first_twin[place];
            seams->first_twin[place] = vertex;
        }
    }
    free(place_of);
}

/* Each vertex points at another of its chart, and the one that stands for it at itself. */
static uint32_t chart_of(uint32_t *charts, uint32_t vertex)
{
    while (charts[vertex] != vertex) {
        charts[vertex] = charts[charts[vertex]]; /* The next walk is half as long. */
        vertex = charts[vertex];
    }
    return vertex;
}

static void join_charts(uint32_t *charts, uint32_t first, uint32_t second)
{
    const uint32_t a = chart_of(charts, first);
    const uint32_t b = chart_of(charts, second);
    charts[MAX(a, b)] = MIN(a, b);
}

static uint32_t *find_charts(const Mesh *mesh, const Texturing *texturing)
{
    const Vertex *vertices = mesh->vertices.items;
    const uint32_t *indices = mesh->indices.items;
    const struct meshopt_Stream streams[] = {
        {.data = &vertices->position, .size = sizeof vertices->position, .stride = sizeof(Vertex)},
        {.data = vertices->color, .size = sizeof vertices->color, .stride = sizeof(Vertex)},
        {.data = vertices->uv, .size = sizeof vertices->uv, .stride = sizeof(Vertex)}};
    const size_t stream_count = COUNT_OF(streams) - (texturing_shows(texturing) ? 0 : 1);
    uint32_t *alike = NEW(uint32_t, mesh->indices.count);
    meshopt_generateShadowIndexBufferMulti(alike, indices, mesh->indices.count,
                                           mesh->vertices.count, streams, stream_count);
    uint32_t *charts = NEW(uint32_t, mesh->vertices.count);
    for (uint32_t i = 0; i < mesh->vertices.count; i++) {
        charts[i] = i;
    }
    for (size_t i = 0; i < mesh->indices.count; i++) {
        const size_t first_corner = i - i % 3;
        join_charts(charts, indices[i], alike[i]);
        join_charts(charts, indices[i], indices[first_corner]);
    }
    for (uint32_t i = 0; i < mesh->vertices.count; i++) {
        charts[i] = chart_of(charts, i);
    }
    free(alike);
    return charts;
}

static float *measure_charts(const Mesh *mesh, const uint32_t *charts)
{
    const size_t count = mesh->vertices.count;
    Box *boxes = NEW(Box, count);
    for (size_t i = 0; i < count; i++) {
        /* A chart's first vertex is the one that stands for it. */
        const Box so_far = charts[i] == i ? box_empty() : boxes[charts[i]];
        boxes[charts[i]] = box_add_point(so_far, mesh->vertices.items[i].position);
    }
    float *radii = NEW(float, count);
    for (size_t i = 0; i < count; i++) {
        radii[i] = glms_vec3_distance(boxes[i].low, boxes[i].high) / 2;
    }
    free(boxes);
    return radii;
}

Seams seams_find(const Mesh *mesh, const Texturing *texturing)
{
    Seams seams = {0};
    find_places(&seams, mesh);
    if (texturing_shows(texturing) || mesh->colored) {
        seams.charts = find_charts(mesh, texturing);
        seams.chart_radii = measure_charts(mesh, seams.charts);
    } else {
        seams.charts = NEW(uint32_t, mesh->vertices.count); /* It is all one. */
        seams.chart_radii = NEW(float, 1);
    }
    return seams;
}

void seams_release(Seams *seams)
{
    bare_mesh_release(&seams->bare);
    free(seams->first_twin);
    free(seams->next_twin);
    free(seams->charts);
    free(seams->chart_radii);
    *seams = (Seams){0};
}
