#include "asset/mesh_levels.h"

#include "asset/mesh_bent_error.h"
#include "asset/mesh_collapse.h"
#include "asset/mesh_error.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

enum {
    FEWEST_TRIANGLES = 4,   /* With fewer, a solid would vanish from some sides. */
    MANY_TRIANGLES = 16384, /* A mesh with more is first brought down to this by quicker means. */
    LONG_STEP = 4,          /* Each of those levels has so many times fewer than the last. */
    MOST_LONG_STEPS = MAX_LEVELS / 2,
};

#define SHORTEST_STEP 1.5F /* The same for the rest. */
#define NEAR_ENOUGH 1.4F   /* A result may have so many times the triangles that it aimed at. */

/* meshoptimizer may be as wrong as it has to be, since the error is measured afterwards. */
#define ANY_ERROR 1.0F
#define NO_OPTIONS 0U

typedef struct Level {
    const Mesh *mesh; /* A reference; or null. */
    LevelError error;
} Level;

/* The search for one level. */
typedef struct Contest {
    const Original *original;
    uint32_t wanted; /* Triangles. */
    Level best;
} Contest;

static bool is_near_enough(const Contest *contest, size_t triangles)
{
    return triangles >= FEWEST_TRIANGLES &&
           (float)triangles <= NEAR_ENOUGH * (float)contest->wanted;
}

/* The error at which a mesh is only as good as the best, given the triangles that each spends. */
static float error_to_beat(const Contest *contest, const Mesh *mesh)
{
    const Level *best = &contest->best;
    if (!best->mesh) {
        return INFINITY;
    }
    const float ratio = (float)mesh_triangle_count(best->mesh) / (float)mesh_triangle_count(mesh);
    return best->error.look * sqrtf(ratio);
}

/* Takes over the mesh, which is unfinished. */
static void enter(Contest *contest, Mesh *mesh)
{
    meshopt_optimizeVertexCache(mesh->indices.items, mesh->indices.items, mesh->indices.count,
                                mesh->vertices.count);
    mesh->colored = contest->original->mesh->colored;
    mesh_finish(mesh);
    const float limit = error_to_beat(contest, mesh);
    LevelError error = mesh_measure_error(contest->original, mesh, limit);
    if (contest->original->bending && error.look < limit) {
        error.shape = mesh_measure_bent_error(contest->original, mesh, error.shape);
        error.look = fmaxf(error.look, error.shape);
    }
    if (error.look < limit) {
        shared_release(contest->best.mesh);
        contest->best = (Level){.mesh = mesh, .error = error};
    } else {
        shared_release(mesh);
    }
}

static void enter_bare(Contest *contest, const BareMesh *bare)
{
    if (is_near_enough(contest, bare->triangle_count)) {
        enter(contest, original_dress(contest->original, bare));
    }
}

/* The quickest, until the seams are all that is left. */
static void try_keeping_seams(Contest *contest)
{
    const Mesh *source = contest->original->mesh;
    const Vertex *vertices = source->vertices.items;
    uint32_t *indices = NEW(uint32_t, source->indices.count);
    const size_t count =
        meshopt_simplify(indices, source->indices.items, source->indices.count,
                         vertices->position.raw, source->vertices.count, sizeof(Vertex),
                         3 * (size_t)contest->wanted, ANY_ERROR, NO_OPTIONS, NULL);
    if (is_near_enough(contest, count / 3)) {
        Mesh *mesh = mesh_create(0);
        mesh_reserve(mesh, MIN(count, source->vertices.count), count);
        mesh->vertices.count = meshopt_optimizeVertexFetch(
            mesh->vertices.items, indices, count, vertices, source->vertices.count, sizeof(Vertex));
        memcpy(mesh->indices.items, indices, count * sizeof *indices);
        mesh->indices.count = count;
        enter(contest, mesh);
    }
    free(indices);
}

typedef enum BareMethod {
    CROSS_SEAMS, /* It works until the holes and the separate pieces are all that is left. */
    CLUSTER,     /* Merges the places in each cell of a grid, which always works. */
} BareMethod;

static void try_without_seams(Contest *contest, BareMethod method)
{
    const BareMesh *whole = &contest->original->seams.bare;
    const size_t whole_count = 3 * (size_t)whole->triangle_count;
    const size_t wanted_count = 3 * (size_t)contest->wanted;
    BareMesh bare = *whole;
    bare.indices = NEW(uint32_t, whole_count);
    size_t count = 0;
    if (method == CROSS_SEAMS) {
        count = meshopt_simplify(bare.indices, whole->indices, whole_count, whole->places->raw,
                                 whole->place_count, sizeof(Vec3), wanted_count, ANY_ERROR,
                                 NO_OPTIONS, NULL);
    } else {
        count =
            meshopt_simplifySloppy(bare.indices, whole->indices, whole_count, whole->places->raw,
                                   whole->place_count, sizeof(Vec3), wanted_count, ANY_ERROR, NULL);
    }
    bare.triangle_count = (uint32_t)(count / 3);
    enter_bare(contest, &bare);
    free(bare.indices);
}

/* Collapsing edges takes no notice of colours, and takes away separate pieces such as leaves. */
static bool may_cluster_better(const Contest *contest)
{
    const float least_area_kept = 0.9F;
    const Original *original = contest->original;
    const Mesh *best = contest->best.mesh;
    return !best || original->mesh->colored || mesh_area(best) < least_area_kept * original->area;
}

static Level make_level_quickly(const Original *original, uint32_t wanted)
{
    Contest contest = {.original = original, .wanted = wanted};
    try_keeping_seams(&contest);
    if (!contest.best.mesh) {
        try_without_seams(&contest, CROSS_SEAMS);
    }
    if (may_cluster_better(&contest)) {
        try_without_seams(&contest, CLUSTER);
    }
    return contest.best;
}

static Level make_level_well(const Original *original, Collapser *collapser, uint32_t wanted)
{
    Contest contest = {.original = original, .wanted = wanted};
    BareMesh collapsed = collapser_reduce(collapser, wanted);
    enter_bare(&contest, &collapsed);
    bare_mesh_release(&collapsed);
    if (may_cluster_better(&contest)) {
        try_without_seams(&contest, CLUSTER);
    }
    return contest.best;
}

/* From level to level, the triangles fall and both errors rise. */
typedef struct Ladder {
    Level levels[MAX_LEVELS];
    uint32_t count;
    /* The next level is made from this, and measured against it. So its error is added. */
    Original original;
    LevelError original_error;
} Ladder;

/* Takes over the level's mesh, which takes the place of any that it beats on both counts. */
static void add_to_ladder(Ladder *ladder, Level level)
{
    const Level *last = &ladder->levels[ladder->count - 1];
    if (!level.mesh || mesh_triangle_count(level.mesh) >= mesh_triangle_count(last->mesh)) {
        shared_release(level.mesh);
        return;
    }
    level.error.shape += ladder->original_error.shape;
    level.error.look += ladder->original_error.look;
    while (ladder->count > 1 && last->error.look >= level.error.look) {
        shared_release(last->mesh);
        ladder->count--;
        last--;
    }
    level.error.shape = fmaxf(level.error.shape, last->error.shape);
    ladder->levels[ladder->count] = level;
    ladder->count++;
}

/* Returns whether what is left has few triangles. */
static bool take_long_steps(Ladder *ladder)
{
    const Texturing *texturing = ladder->original.texturing;
    const Bending *bending = ladder->original.bending;
    for (int step = 0; step < MOST_LONG_STEPS; step++) {
        const uint32_t count = mesh_triangle_count(ladder->original.mesh);
        if (count <= MANY_TRIANGLES) {
            return true;
        }
        add_to_ladder(ladder, make_level_quickly(&ladder->original, count / LONG_STEP));
        const Level *last = &ladder->levels[ladder->count - 1];
        if (last->mesh == ladder->original.mesh) {
            break;
        }
        original_release(&ladder->original);
        ladder->original = original_prepare(last->mesh, texturing, bending);
        ladder->original_error = last->error;
    }
    return false;
}

/* They are even, and as short as lets the last reach the fewest triangles. */
static void take_short_steps(Ladder *ladder)
{
    const uint32_t step_count = MAX_LEVELS - ladder->count;
    float goal = (float)mesh_triangle_count(ladder->original.mesh);
    const float step = fmaxf(powf(goal / FEWEST_TRIANGLES, 1 / (float)step_count), SHORTEST_STEP);
    Collapser *collapser = collapser_create(&ladder->original);
    for (uint32_t i = 0; i < step_count && goal > FEWEST_TRIANGLES; i++) {
        goal = fmaxf(goal / step, FEWEST_TRIANGLES);
        add_to_ladder(ladder, make_level_well(&ladder->original, collapser, (uint32_t)goal));
    }
    collapser_destroy(collapser);
}

Mesh *mesh_simplify(const Mesh *source, const Texturing *texturing, const Bending *bending,
                    uint64_t key)
{
    Ladder ladder = {.levels = {{.mesh = shared_retain(source)}},
                     .count = 1,
                     .original = original_prepare(source, texturing, bending)};
    /* Without that, it shows nothing, or is too small or large for its distances to be squared. */
    const bool has_area = isnormal(ladder.original.area);
    if (has_area && take_long_steps(&ladder)) {
        take_short_steps(&ladder);
    }
    original_release(&ladder.original);

    Mesh *mesh = mesh_create(key);
    mesh->colored = source->colored;
    mesh->has_normals = source->has_normals;
    const float stretch = bending ? bending->stretch : 1;
    for (uint32_t i = 0; i < ladder.count; i++) {
        const LevelError own = ladder.levels[i].error;
        const LevelError error = {.shape = own.shape * stretch, .look = own.look * stretch};
        mesh_add_level(mesh, ladder.levels[i].mesh, error);
        shared_release(ladder.levels[i].mesh);
    }
    if (bending) {
        /* Bending a vertex is costly, so even the full mesh is ordered to bend each one least. */
        meshopt_optimizeVertexCache(mesh->indices.items, mesh->indices.items, source->indices.count,
                                    source->vertices.count);
    }
    return mesh;
}
