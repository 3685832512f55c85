/* The structs that a scene file's objects are read into, and their tables. */
#ifndef FORMAT_FORMAT_H
#define FORMAT_FORMAT_H

#include "format/fields.h"

enum { PROJECTION_PERSPECTIVE, PROJECTION_ORTHOGRAPHIC };
enum { CONTROL_ORBIT, CONTROL_FLY, CONTROL_FOLLOW, CONTROL_FIXED };

typedef struct Camera {
    Record record;
    const char *name; /* Null for the scene's "camera". */
    Vec3 position, target, rotation, up;
    uint32_t projection, control;
    float fov_degrees, height, near_plane, far_plane, speed, sensitivity, distance;
    bool placed, aims_by_rotation; /* Derived. An unplaced camera frames the scene. */
} Camera;

enum { TONE_MAP_NONE, TONE_MAP_NEUTRAL, TONE_MAP_ACES };
enum { COLOR_SPACE_SRGB, COLOR_SPACE_RAW };
enum {
    VIEW_COLOR,
    VIEW_AMBIENT,
    VIEW_DIFFUSE,
    VIEW_SPECULAR,
    VIEW_EMISSIVE,
    VIEW_NORMAL,
    VIEW_UV,
    VIEW_DEPTH,
    VIEW_COUNT
};

typedef struct RenderSettings {
    Record record;
    uint32_t size[2], msaa, tone_map, color_space, view;
    float exposure, bloom;
    FileRef post_shader;
    const Node *params;
    bool transparent, vsync, wireframe, culling, lod;
} RenderSettings;

/* The view is of normals, coordinates or depth, which nothing meant for light may alter. */
static inline bool render_shows_data(const RenderSettings *render)
{
    return render->view == VIEW_NORMAL || render->view == VIEW_UV || render->view == VIEW_DEPTH;
}

typedef struct Fog {
    Record record;
    Color color;
    float start, end;
} Fog;
typedef struct Gradient {
    Record record;
    Color zenith, horizon, ground;
} Gradient;

typedef struct Environment {
    Record record;
    Color background, ambient;
    const Node *sky;
    float sky_intensity, sky_rotation;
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
    MESH_INLINE
} MeshForm;
enum { TOPOLOGY_TRIANGLES, TOPOLOGY_LINES };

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
    Vec3 extent; /* Derived from `size`. */
    InlineMesh data;
    uint64_t key; /* Equal for equal meshes. */
} MeshDef;

enum { SHADING_PHONG, SHADING_BLINN, SHADING_PBR, SHADING_UNLIT };
enum { EMISSIVE_FLAT, EMISSIVE_RIM };
enum { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND };
enum { FILTER_LINEAR, FILTER_POINT, FILTER_ANISOTROPIC };
enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR };
/* The sRGB maps come first. */
typedef enum MapKind {
    MAP_DIFFUSE,
    MAP_EMISSIVE,
    MAP_SPECULAR,
    MAP_NORMAL,
    MAP_AO,
    MAP_METALLIC,
    MAP_ROUGHNESS,
    MAP_HEIGHT,
    MAP_COUNT
} MapKind;

typedef struct Material {
    Record record;
    const char *name; /* Null for one written in place. */
    const char *extends;
    uint32_t shading, emissive_mode, alpha_mode, filter, wrap;
    Color diffuse, ambient, specular, emissive;
    float shininess, emissive_intensity, metallic, roughness, opacity, alpha_cutoff, normal_scale,
        height_scale;
    float uv_scale[2], uv_offset[2];
    bool double_sided, wireframe, depth_test, normal_flip_y;
    FileRef maps[MAP_COUNT], shader, deform_shader;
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
    VARY_SCATTER
} VaryKey;

typedef struct Vary {
    Record record;
    uint32_t seed;
    Range ranges[VARY_SCATTER];
} Vary;

typedef struct Copies {
    Grid grid;
    Ring ring;
    Scatter scatter;
    Vary vary;
    uint32_t count; /* Derived, as is `varied`: a bit for each VaryKey that is given. */
    uint32_t varied;
} Copies;

enum { LIGHT_DIRECTIONAL, LIGHT_POINT, LIGHT_SPOT };

typedef struct LightDef {
    Record record;
    const char *name, *parent;
    uint32_t type;
    bool enabled, shadows;
    Color color, ambient, diffuse, specular, emissive;
    float intensity, range, outer_degrees, inner_degrees;
    Vec3 direction, position;
    const Node *target;
    uint32_t copies_of_parent; /* Derived. */
    Copies copies;
} LightDef;

typedef struct Player {
    Record record;
    float speed, turn_rate;
} Player;

typedef struct PartDef {
    Record record;
    const Node *material_node;
    bool visible;
    const Material *material; /* Derived; null keeps what the part would have had. */
} PartDef;

typedef struct EntityDef {
    Record record;
    const char *name;
    const Node *mesh, *material, *children, *materials, *parts;
    Vec3 position, rotation, scale, spin;
    Color tint;
    bool visible, cast_shadows;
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
    test_table, pixel_table, tolerance_table;
extern const char *const shape_words[], *const light_words[], *const view_words[],
                                                                  *const shading_words[];

#endif
