#include "asset/mesh_collapse.h"

#include "asset/quadric.h"

#include <stdlib.h>
#include <string.h>

#define NO_CORNER UINT32_MAX

/* An open edge and a seam each add a plane across the surface. These are its weight, as a share of
 * the square on the edge. */
#define BORDER_WEIGHT 2.0F
#define SEAM_WEIGHT 0.5F
/* Where the surface is flat, this share of an edge's length is its error, so short ones go first.
 */
#define LENGTH_WEIGHT 0.01F
/* And for each whole step from black to white along it, this share. */
#define COLOR_WEIGHT 0.25F
#define LEAST_TURN_COSINE 0.1F /* A triangle that turned farther would be folding over. */

enum { MOST_CORNERS_AT_PLACE = 96 }; /* Past this, collapsing into it would take too long. */

enum { MOST_POSES = 8 };

/* A place in one pose. */
typedef struct PosedJunction {
    Vec3 position;
    Quadric planes;
} PosedJunction;

/* What is known of a place. Positions here are scaled to fit in a unit sphere. */
typedef struct Junction {
    Vec3 position;
    Vec3 color;
    Quadric planes;
    PosedJunction *poses;
    uint32_t first_corner;
    uint32_t corner_count; /* Some may be of triangles that have gone. */
    uint32_t changes;      /* How often it has moved or gone. */
} Junction;

/* Merges one place into another. It is out of date if either has changed since. */
typedef struct Collapse {
    float cost;
    uint32_t kept, lost, changes;
    Vec3 position;
} Collapse;

struct Collapser {
    const Original *original;
    Sphere extent; /* Of the original. */
    Junction *junctions;
    PosedJunction *posed; /* For each junction, one for each pose. */
    size_t pose_count;    /* 0 if it does not bend. */
    /* By corner, of which each triangle has three in a row. */
    uint32_t *corner_places, *next_corners;
    bool *is_gone; /* By triangle. */
    uint32_t live_count;
    ARRAY(Collapse) queue; /* A binary heap, with the cheapest first. */
};

static void queue_add(Collapser *collapser, Collapse collapse)
{
    size_t at = ARRAY_PUSH(collapser->queue, collapse);
    Collapse *heap = collapser->queue.items;
    while (at > 0 && heap[(at - 1) / 2].cost > collapse.cost) {
        heap[at] = heap[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    heap[at] = collapse;
}

static Collapse queue_take(Collapser *collapser)
{
    Collapse *heap = collapser->queue.items;
    const Collapse cheapest = heap[0];
    collapser->queue.count--;
    const size_t count = collapser->queue.count;
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        if (child + 1 < count && heap[child + 1].cost < heap[child].cost) {
            child++;
        }
        if (heap[count].cost <= heap[child].cost) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = heap[count];
    return cheapest;
}

static uint32_t corner_after(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static Triangle get_triangle(const Collapser *collapser, uint32_t index)
{
    const uint32_t *places = &collapser->corner_places[3 * (size_t)index];
    return (Triangle){{collapser->junctions[places[0]].position,
                       collapser->junctions[places[1]].position,
                       collapser->junctions[places[2]].position}};
}

static bool touches(const Collapser *collapser, uint32_t triangle, uint32_t place)
{
    const uint32_t *places = &collapser->corner_places[3 * (size_t)triangle];
    return places[0] == place || places[1] == place || places[2] == place;
}

static float cost_in_poses(const Collapser *collapser, const Junction *kept, const Junction *lost)
{
    float worst = 0;
    for (size_t pose = 0; pose < collapser->pose_count; pose++) {
        Quadric planes = kept->poses[pose].planes;
        quadric_add(&planes, &lost->poses[pose].planes);
        worst = fmaxf(worst, quadric_mean_at(&planes, kept->poses[pose].position));
    }
    return worst;
}

static void offer_collapse(Collapser *collapser, uint32_t kept, uint32_t lost)
{
    const Junction *a = &collapser->junctions[kept];
    const Junction *b = &collapser->junctions[lost];
    Quadric planes = a->planes;
    quadric_add(&planes, &b->planes);
    const Vec3 position =
        collapser->pose_count > 0
            ? a->position
            : quadric_best_point(&planes, glms_vec3_center(a->position, b->position));
    const float by_shape =
        fmaxf(quadric_mean_at(&planes, position), cost_in_poses(collapser, a, b));
    const float share = LENGTH_WEIGHT + COLOR_WEIGHT * glms_vec3_distance(a->color, b->color);
    const float by_length = share * share * glms_vec3_distance2(a->position, b->position);
    const Collapse collapse = {.cost = by_shape + by_length,
                               .kept = kept,
                               .lost = lost,
                               .changes = a->changes + b->changes,
                               .position = position};
    queue_add(collapser, collapse);
}

/* Where the end that is kept stays in its place, it matters which that is. */
static void offer_edge(Collapser *collapser, uint32_t from, uint32_t to)
{
    offer_collapse(collapser, from, to);
    if (collapser->pose_count > 0) {
        offer_collapse(collapser, to, from);
    }
}

/* The other triangle on the edge that starts at this corner; or NO_CORNER for an open edge. */
static uint32_t find_neighbour(const Collapser *collapser, uint32_t corner)
{
    const Junction *from = &collapser->junctions[collapser->corner_places[corner]];
    uint32_t to = collapser->corner_places[corner_after(corner)];
    if (collapser->junctions[to].corner_count <
        from->corner_count) { /* The shorter list will do. */
        from = &collapser->junctions[to];
        to = collapser->corner_places[corner];
    }
    for (uint32_t at = from->first_corner; at != NO_CORNER; at = collapser->next_corners[at]) {
        const uint32_t triangle = at / 3;
        if (triangle != corner / 3 && !collapser->is_gone[triangle] &&
            touches(collapser, triangle, to)) {
            return triangle;
        }
    }
    return NO_CORNER;
}

static void offer_all_edges(Collapser *collapser)
{
    for (uint32_t corner = 0; corner < 3 * collapser->original->seams.bare.triangle_count;
         corner++) {
        /* Of two triangles on an edge, the first offers it. */
        if (!collapser->is_gone[corner / 3] && find_neighbour(collapser, corner) > corner / 3) {
            offer_edge(collapser, collapser->corner_places[corner],
                       collapser->corner_places[corner_after(corner)]);
        }
    }
}

static float weight_across_edge(const Collapser *collapser, uint32_t corner)
{
    const Original *original = collapser->original;
    const uint32_t neighbour = find_neighbour(collapser, corner);
    if (neighbour == NO_CORNER) {
        return BORDER_WEIGHT;
    }
    const uint32_t chart = seams_chart_of(&original->seams, original->mesh, corner / 3);
    return chart == seams_chart_of(&original->seams, original->mesh, neighbour) ? 0 : SEAM_WEIGHT;
}

/* `planes` are those of the triangle's corners, and `across` the weights of its edges. */
static void add_triangle_planes(const Triangle *triangle, Quadric *const planes[3], Vec3 across)
{
    const Vec3 cross = triangle_cross(triangle);
    const Vec3 normal = vec3_direction(cross);
    for (uint32_t corner = 0; corner < 3; corner++) {
        const Vec3 from = triangle->corners[corner];
        quadric_add_plane(planes[corner], normal, from, glms_vec3_norm(cross) / 2);

        const Vec3 edge = glms_vec3_sub(triangle->corners[corner_after(corner)], from);
        const Vec3 outward = vec3_direction(glms_vec3_cross(edge, normal));
        const float weight = across.raw[corner] * glms_vec3_norm2(edge);
        quadric_add_plane(planes[corner], outward, from, weight);
        quadric_add_plane(planes[corner_after(corner)], outward, from, weight);
    }
}

static void add_planes(Collapser *collapser, uint32_t index)
{
    Junction *junctions[3];
    Quadric *planes[3];
    Vec3 across;
    for (uint32_t i = 0; i < 3; i++) {
        junctions[i] = &collapser->junctions[collapser->corner_places[3 * index + i]];
        planes[i] = &junctions[i]->planes;
        across.raw[i] = weight_across_edge(collapser, 3 * index + i);
    }
    Triangle triangle = get_triangle(collapser, index);
    add_triangle_planes(&triangle, planes, across);

    for (size_t pose = 0; pose < collapser->pose_count; pose++) {
        for (uint32_t i = 0; i < 3; i++) {
            triangle.corners[i] = junctions[i]->poses[pose].position;
            planes[i] = &junctions[i]->poses[pose].planes;
        }
        add_triangle_planes(&triangle, planes, across);
    }
}

static void link_corner(Collapser *collapser, uint32_t corner, uint32_t place)
{
    collapser->corner_places[corner] = place;
    collapser->next_corners[corner] = collapser->junctions[place].first_corner;
    collapser->junctions[place].first_corner = corner;
    collapser->junctions[place].corner_count++;
}

static Junction make_junction(const Collapser *collapser, uint32_t index)
{
    const Seams *seams = &collapser->original->seams;
    const Vertex *vertex = &collapser->original->mesh->vertices.items[seams->first_twin[index]];
    const Vec3 offset = glms_vec3_sub(vertex->position, collapser->extent.center);
    Junction junction = {.position = glms_vec3_divs(offset, collapser->extent.radius),
                         .first_corner = NO_CORNER};
    for (int i = 0; i < 3; i++) {
        junction.color.raw[i] = sqrtf((float)vertex->color[i] / UINT16_MAX);
    }
    return junction;
}

/* Its poses are spread through those of the bending. Each is moved back to near the origin. */
static void pose_junctions(Collapser *collapser, const Bending *bending)
{
    const Seams *seams = &collapser->original->seams;
    const Vertex *vertices = collapser->original->mesh->vertices.items;
    const size_t count = MIN(bending->pose_count, MOST_POSES);
    collapser->pose_count = count;
    collapser->posed = NEW(PosedJunction, count * seams->bare.place_count);
    for (size_t i = 0; i < count; i++) {
        const BendPose *pose = &bending->poses[i * bending->pose_count / count];
        const Vec3 origin = binding_bend(bending->binding, &vertices[seams->first_twin[0]], pose);
        for (uint32_t place = 0; place < seams->bare.place_count; place++) {
            Junction *junction = &collapser->junctions[place];
            junction->poses = &collapser->posed[place * count];
            const Vec3 bent =
                binding_bend(bending->binding, &vertices[seams->first_twin[place]], pose);
            junction->poses[i].position = glms_vec3_divs(
                glms_vec3_sub(bent, origin), collapser->extent.radius * bending->stretch);
        }
    }
}

Collapser *collapser_create(const Original *original)
{
    const BareMesh *bare = &original->seams.bare;
    Collapser *collapser = NEW(Collapser, 1);
    *collapser = (Collapser){.original = original,
                             .extent = box_sphere(original->mesh->bounds),
                             .junctions = NEW(Junction, bare->place_count),
                             .corner_places = NEW(uint32_t, 3 * (size_t)bare->triangle_count),
                             .next_corners = NEW(uint32_t, 3 * (size_t)bare->triangle_count),
                             .is_gone = NEW(bool, bare->triangle_count)};
    for (uint32_t i = 0; i < bare->place_count; i++) {
        collapser->junctions[i] = make_junction(collapser, i);
    }
    if (original->bending) {
        pose_junctions(collapser, original->bending);
    }
    for (uint32_t corner = 0; corner < 3 * bare->triangle_count; corner++) {
        link_corner(collapser, corner, bare->indices[corner]);
        if (bare->indices[corner] == bare->indices[corner_after(corner)]) {
            collapser->is_gone[corner / 3] = true;
        }
    }
    for (uint32_t i = 0; i < bare->triangle_count; i++) {
        if (!collapser->is_gone[i]) {
            add_planes(collapser, i);
            collapser->live_count++;
        }
    }
    return collapser;
}

void collapser_destroy(Collapser *collapser)
{
    free(collapser->junctions);
    free(collapser->posed);
    free(collapser->corner_places);
    free(collapser->next_corners);
    free(collapser->is_gone);
    free(collapser->queue.items);
    free(collapser);
}

/* Whether moving one end of an edge turns any triangle over that outlives the edge. */
static bool would_fold(const Collapser *collapser, uint32_t moved, uint32_t other, Vec3 position)
{
    uint32_t at = collapser->junctions[moved].first_corner;
    for (; at != NO_CORNER; at = collapser->next_corners[at]) {
        if (collapser->is_gone[at / 3] || touches(collapser, at / 3, other)) {
            continue;
        }
        Triangle triangle = get_triangle(collapser, at / 3);
        const Vec3 before = triangle_cross(&triangle);
        triangle.corners[at % 3] = position;
        const Vec3 after = triangle_cross(&triangle);
        const float lengths = glms_vec3_norm(before) * glms_vec3_norm(after);
        if (glms_vec3_dot(before, after) < LEAST_TURN_COSINE * lengths) {
            return true;
        }
    }
    return false;
}

static bool can_do(const Collapser *collapser, const Collapse *collapse)
{
    const Junction *kept = &collapser->junctions[collapse->kept];
    const Junction *lost = &collapser->junctions[collapse->lost];
    return kept->changes + lost->changes == collapse->changes &&
           kept->corner_count + lost->corner_count <= MOST_CORNERS_AT_PLACE &&
           !would_fold(collapser, collapse->kept, collapse->lost, collapse->position) &&
           !would_fold(collapser, collapse->lost, collapse->kept, collapse->position);
}

/* Gives a list of corners to a place, but for those whose triangles have gone. */
static void move_corners(Collapser *collapser, uint32_t first_corner, uint32_t place)
{
    uint32_t at = first_corner;
    while (at != NO_CORNER) {
        const uint32_t next = collapser->next_corners[at];
        if (!collapser->is_gone[at / 3]) {
            link_corner(collapser, at, place);
        }
        at = next;
    }
}

static void offer_edges_at(Collapser *collapser, uint32_t place)
{
    uint32_t at = collapser->junctions[place].first_corner;
    for (; at != NO_CORNER; at = collapser->next_corners[at]) {
        const uint32_t after = corner_after(at);
        const uint32_t before = corner_after(after);
        offer_edge(collapser, place, collapser->corner_places[after]);
        if (find_neighbour(collapser, before) == NO_CORNER) {
            offer_edge(collapser, place, collapser->corner_places[before]);
        }
    }
}

static void do_collapse(Collapser *collapser, const Collapse *collapse)
{
    Junction *kept = &collapser->junctions[collapse->kept];
    Junction *lost = &collapser->junctions[collapse->lost];
    for (uint32_t at = lost->first_corner; at != NO_CORNER; at = collapser->next_corners[at]) {
        if (!collapser->is_gone[at / 3] && touches(collapser, at / 3, collapse->kept)) {
            collapser->is_gone[at / 3] = true;
            collapser->live_count--;
        }
    }
    const uint32_t kept_corners = kept->first_corner;
    kept->first_corner = NO_CORNER;
    kept->corner_count = 0;
    move_corners(collapser, kept_corners, collapse->kept);
    move_corners(collapser, lost->first_corner, collapse->kept);
    lost->first_corner = NO_CORNER;

    kept->position = collapse->position;
    kept->color = glms_vec3_center(kept->color, lost->color);
    quadric_add(&kept->planes, &lost->planes);
    for (size_t pose = 0; pose < collapser->pose_count; pose++) {
        quadric_add(&kept->poses[pose].planes, &lost->poses[pose].planes);
    }
    kept->changes++;
    lost->changes++;
    offer_edges_at(collapser, collapse->kept);
}

/* Batches are bounded before they get levels. */
static Vec3 restore_position(const Collapser *collapser, Vec3 position)
{
    const Mesh *mesh = collapser->original->mesh;
    const Vec3 point = vec3_along(collapser->extent.center, position, collapser->extent.radius);
    const float reach = glms_vec3_norm(point);
    const Vec3 in_reach = reach > mesh->reach ? glms_vec3_scale(point, mesh->reach / reach) : point;
    return glms_vec3_minv(glms_vec3_maxv(in_reach, mesh->bounds.low), mesh->bounds.high);
}

static BareMesh copy_out(const Collapser *collapser)
{
    const BareMesh *whole = &collapser->original->seams.bare;
    BareMesh bare = {.places = NEW(Vec3, whole->place_count),
                     .indices = NEW(uint32_t, 3 * (size_t)collapser->live_count),
                     .place_count = whole->place_count};
    for (uint32_t i = 0; i < whole->place_count; i++) {
        const Junction *junction = &collapser->junctions[i];
        /* One that has not moved stays exactly where the next mesh may meet it. */
        const bool has_moved = junction->changes > 0 && collapser->pose_count == 0;
        bare.places[i] =
            has_moved ? restore_position(collapser, junction->position) : whole->places[i];
    }
    for (size_t i = 0; i < whole->triangle_count; i++) {
        if (!collapser->is_gone[i]) {
            memcpy(&bare.indices[3 * (size_t)bare.triangle_count], &collapser->corner_places[3 * i],
                   sizeof(uint32_t[3]));
            bare.triangle_count++;
        }
    }
    return bare;
}

BareMesh collapser_reduce(Collapser *collapser, uint32_t wanted)
{
    /* An edge that was refused may be fine by now. */
    collapser->queue.count = 0;
    offer_all_edges(collapser);
    while (collapser->live_count > wanted && collapser->queue.count > 0) {
        const Collapse collapse = queue_take(collapser);
        if (can_do(collapser, &collapse)) {
            do_collapse(collapser, &collapse);
        }
    }
    return copy_out(collapser);
}
