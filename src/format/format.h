/* The structs that a scene file's objects are read into, and their tables.
 *
 * Most members are keys of the same name, and their rows in tables_*.c say what they mean. One that
 * is a word holds a value of the enum near it, or of shaders/shared/words.h. A Node is what the
 * table leaves for src/scene to read, which also fills in the members that are marked as derived.
 */
#ifndef FORMAT_FORMAT_H
#define FORMAT_FORMAT_H

#include "format/fields.h"
#include "shared/words.h"

typedef struct TrackDef {
    Record record;
    const Node *keys;
    uint32_t ease, repeat;
} TrackDef;

/* How an entity plays a clip of its model. */
typedef struct Animation {
    Record record;
    const Node *clip; /* A name or an index; null for the first. */
    float speed, start;
    uint32_t repeat;
} Animation;

/* What carries a camera or a light. Zeroed is nothing. */
typedef struct Mount {
    bool is_on_entity;
    uint32_t entity;
    /* For a model's own that a clip moves: what moves it within that entity. Both are src/stage's.
     */
    const struct Actor *actor;
    uint32_t node;
} Mount;

enum { PROJECTION_PERSPECTIVE, PROJECTION_ORTHOGRAPHIC };
enum { CONTROL_ORBIT, CONTROL_FLY, CONTROL_FOLLOW, CONTROL_FIXED };

typedef struct Camera {
    Record record;
    const char *name; /* Null for the scene's "camera". */
    const char *parent;
    Vec3 position, target, rotation, up;
    uint32_t projection, control;
    float fov_degrees, height, near_plane, far_plane, speed, sensitivity, distance, fill;
    float aperture, focus;
    bool placed, aims_by_rotation; /* Derived. An unplaced camera frames the scene. */
    Mount mount, aim;              /* Derived from `parent`, and from a `target` that is a name. */
    Mount focus_on;                /* Derived from a `focus` that is a name. */
    bool orbits;                   /* For a turntable: it goes once round in the duration. */
    uint32_t node;                 /* Of a model, for one of its own. */
} Camera;

enum { COLOR_SPACE_SRGB, COLOR_SPACE_RAW };

enum { METHOD_RASTER, METHOD_TRACE };

typedef struct AmbientOcclusion {
    Record record;
    float radius, strength;
} AmbientOcclusion;

typedef struct RenderSettings {
    Record record;
    AmbientOcclusion ambient_occlusion;
    uint32_t size[2], method, samples, bounces, msaa, tone_map, color_space, view;
    float exposure, bloom, lod_error, duration;
    const Node *post_shader, *params;
    const FileRef *post_files; /* Derived from `post_shader`, in their order. */
    uint32_t post_count;
    bool denoise, transparent, vsync, wireframe, culling, lod;
} RenderSettings;

/* The view is of normals, coordinates or depth, which nothing meant for light may alter. */
static inline bool render_shows_data(const RenderSettings *render)
{
    return render->view == VIEW_NORMAL || render->view == VIEW_UV || render->view == VIEW_DEPTH;
}

/* A view of one term, of data or of edges is left to the fixed frame. */
static inline bool render_traces(const RenderSettings *render)
{
    return render->method == METHOD_TRACE && render->view == VIEW_COLOR && !render->wireframe;
}

typedef struct Fog {
    Record record;
    Color color;
    float start, end;
} Fog;

typedef struct Gradient {
    Record record;
    Color zenith, horizon, ground;
    float soft_boxes;
} Gradient;

typedef struct Environment {
    Record record;
    Color background, ambient;
    const Node *sky;
    float sky_intensity, sky_rotation, sky_blur;
    bool sky_visible, sky_light;
    Fog fog;
    FileRef sky_files[6]; /* Derived from `sky`: one panorama, six faces, or none and a gradient. */
    Gradient gradient;
} Environment;

typedef struct FloorGrid {
    Record record;
    float size, spacing;
    Color color;
} FloorGrid;

typedef struct Guides {
    Record record;
    FloorGrid grid;
    bool axes;
} Guides;

/* The shapes come first, in the order of their words. */
typedef enum MeshForm {
    MESH_CUBE,
    MESH_SPHERE,
    MESH_CYLINDER,
    MESH_CONE,
    MESH_PLANE,
    MESH_QUAD,
    MESH_TORUS,
    MESH_CAPSULE,
    MESH_FILE,
    MESH_INLINE,
    MESH_SHAPE_COUNT = MESH_FILE
} MeshForm;
enum { TOPOLOGY_TRIANGLES, TOPOLOGY_LINES, TOPOLOGY_POINTS, TOPOLOGY_COUNT };

/* How many indices make one triangle, line or point. */
static inline uint32_t topology_corners(uint32_t topology)
{
    static const uint32_t corners[TOPOLOGY_COUNT] = {
        [TOPOLOGY_TRIANGLES] = 3, [TOPOLOGY_LINES] = 2, [TOPOLOGY_POINTS] = 1};
    return corners[topology];
}

/* The vertices of a mesh that a scene writes out. */
typedef struct InlineMesh {
    uint32_t vertex_count, index_count;
    const float *positions, *normals, *uvs; /* All but the positions may be null. */
    const Color *colors;
    const uint32_t *indices;
} InlineMesh;

typedef struct MeshDef {
    Record record;
    const char *name; /* Its key in "meshes", or else its shape's word or its file. */
    uint32_t form, slices, stacks, segments, topology;
    float radius, top_radius, bottom_radius, tube_radius, height, fit;
    bool caps;
    FileRef file;
    const Node *size, *positions, *indices, *normals, *uvs, *colors;
    Vec3 extent;     /* Derived from `size`. */
    InlineMesh data; /* Derived from `positions` and the lists that go with it. */
    uint64_t key;    /* Derived: equal for equal meshes. */
} MeshDef;

static inline bool mesh_def_is_shape(const MeshDef *def)
{
    return def->form != MESH_FILE && def->form != MESH_INLINE;
}

static inline bool mesh_def_is_flat(const MeshDef *def)
{
    return def->form == MESH_PLANE || def->form == MESH_QUAD;
}

static inline bool mesh_def_is_tapered(const MeshDef *def)
{
    return def->form == MESH_CYLINDER || def->form == MESH_CONE;
}

enum { EMISSIVE_FLAT, EMISSIVE_RIM };
enum { CULL_BACK, CULL_FRONT };
enum { FILTER_LINEAR, FILTER_POINT, FILTER_ANISOTROPIC };
enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR };
typedef uint32_t MapKind; /* MAP_DIFFUSE and the rest. */

typedef struct Material {
    Record record;
    const char *name; /* Null for one written in place. */
    const char *extends;
    uint32_t shading, emissive_mode, alpha_mode, cull, filter, wrap;
    Color diffuse, ambient, specular, emissive;
    float shininess, emissive_intensity, metallic, roughness, opacity, alpha_cutoff, normal_scale,
        height_scale, point_size;
    float uv_scale[2], uv_offset[2];
    bool double_sided, wireframe, depth_test, normal_flip_y;
    /* The layers: what Khronos's extensions add to pbr. */
    Color attenuation_color, sheen, specular_tint;
    float ior, transmission, thickness, attenuation_distance, clearcoat, clearcoat_roughness,
        clearcoat_normal_scale, sheen_roughness, specular_weight, iridescence, iridescence_ior,
        iridescence_thickness[2], anisotropy, anisotropy_degrees;
    FileRef maps[MAP_COUNT], shader, deform_shader, light_shader;
    const Node *params;
    const struct Material *base; /* What `extends` names; its params still count. */
} Material;

typedef struct Grid {
    Record record;
    uint32_t count[3];
    Vec3 spacing;
} Grid;

typedef struct Ring {
    Record record;
    uint32_t count;
    float radius;
} Ring;

typedef struct Scatter {
    Record record;
    uint32_t count;
    Vec3 size;
} Scatter;

/* The order is the format's: it numbers the random channels. */
typedef enum VaryKey {
    VARY_POSITION,
    VARY_ROTATION,
    VARY_SCALE,
    VARY_SPIN,
    VARY_COLOR,
    VARY_INTENSITY,
    VARY_SCATTER, /* It has random channels, but no range of its own. */
    VARY_TIME,
    VARY_RANGE_COUNT
} VaryKey;

typedef struct Vary {
    Record record;
    uint32_t seed;
    Range ranges[VARY_RANGE_COUNT];
} Vary;

/* How one written entity or light becomes many. Of the grid, the ring and the scatter, the one that
 * is in use has a node in its record. */
typedef struct Copies {
    Grid grid;
    Ring ring;
    Scatter scatter;
    Vary vary;
    uint32_t count; /* Derived, as is `varied`: a bit for each VaryKey that is given. */
    uint32_t varied;
} Copies;

/* Whether a grid, a ring or a scatter is given, even one of a single copy. */
static inline bool copies_are_arranged(const Copies *copies)
{
    return copies->grid.record.node || copies->ring.record.node || copies->scatter.record.node;
}

static inline bool copies_vary(const Copies *copies, VaryKey key)
{
    return (copies->varied & (1U << key)) != 0;
}

typedef struct LightDef {
    Record record;
    const char *name, *parent;
    uint32_t type;
    bool enabled, shadows;
    Color color, ambient, diffuse, specular, emissive;
    float intensity, temperature, range, outer_degrees, inner_degrees;
    float radius, disc_degrees, size[2];
    Vec3 direction, position, target;
    uint32_t copies_of_parent; /* Derived. */
    Copies copies;
} LightDef;

enum { FRONT_PLUS_Z, FRONT_MINUS_Z };

typedef struct Player {
    Record record;
    const Node *idle, *walk;
    uint32_t front;
    float speed, turn_rate;
} Player;

/* A change to one node of a model. */
typedef struct PartDef {
    Record record;
    const Node *material_node;
    Vec3 position, rotation, scale;
    bool visible, cast_shadows;
    const Material *material; /* Derived; null keeps what the part would have had. */
} PartDef;

static inline bool part_is_moved(const PartDef *change)
{
    return change->record.tracks || !vec3_is_zero(change->position) ||
           !vec3_is_zero(change->rotation) || !glms_vec3_eq(change->scale, 1);
}

enum { ENTITY_PLAIN, ENTITY_OF_MODEL }; /* Its variants. */

typedef struct EntityDef {
    Record record;
    const char *name, *variant;
    const Node *mesh, *material, *children, *materials, *parts, *animation;
    Vec3 position, rotation, scale, spin;
    Color tint;
    float model_light_limit;
    bool visible, cast_shadows, framed, model_lights;
    Player player;
    Copies copies;
} EntityDef;

typedef struct PixelTest {
    Record record;
    uint32_t at[2], tolerance;
    const Node *entity;
    Color color;
} PixelTest;

typedef struct Tolerance {
    Record record;
    uint32_t level, pixels;
} Tolerance;

typedef struct Test {
    Record record;
    const char *name, *camera;
    float time;
    uint32_t size[2], entities;
    const Node *set, *pixels, *image;
    Tolerance tolerance;
    const PixelTest *pixel_tests; /* Derived; as many as `pixels` has items. */
} Test;

/* The top level. */
typedef struct SceneFile {
    Record record;
    uint32_t version;
    const Node *include, *values, *cameras, *meshes, *materials, *lights, *entities, *tests;
    Camera camera;
    RenderSettings render;
    Environment environment;
    Guides guides;
} SceneFile;

extern const Table scene_table, camera_table, render_table, environment_table, guides_table,
    fog_table, gradient_table, mesh_table, material_table, light_table, entity_table, part_table,
    test_table, pixel_table, tolerance_table, track_table, animation_table, player_table,
    grid_table, ring_table, scatter_table, ambient_occlusion_table;

/* Each is indexed by its enum, and ends with null. */
extern const char *const shape_words[];
extern const char *const light_words[];
extern const char *const shading_words[];
extern const char *const view_words[];
extern const char *const method_words[];

#endif
