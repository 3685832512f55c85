/* The tables of what a scene holds: meshes, lights and entities. */
#include "format/table_macros.h"

const char *const shape_words[] = {
    [MESH_CUBE] = "cube",   [MESH_SPHERE] = "sphere",   [MESH_CYLINDER] = "cylinder",
    [MESH_CONE] = "cone",   [MESH_PLANE] = "plane",     [MESH_QUAD] = "quad",
    [MESH_TORUS] = "torus", [MESH_CAPSULE] = "capsule", NULL,
};
static_assert(COUNT_OF(shape_words) == MESH_SHAPE_COUNT + 1, "each shape has a word");

const char *const light_words[] = {
    [LIGHT_DIRECTIONAL] = "directional",
    [LIGHT_POINT] = "point",
    [LIGHT_SPOT] = "spot",
    [LIGHT_AREA] = "area",
    NULL,
};

/* Groups of variants, for a row's `only`: of meshes, and then of lights. */

enum {
    FLAT = BIT(MESH_PLANE) | BIT(MESH_QUAD),
    TAPERED = BIT(MESH_CYLINDER) | BIT(MESH_CONE),
    CURVED = BIT(MESH_SPHERE) | BIT(MESH_TORUS) | BIT(MESH_CAPSULE),
    BULBS = BIT(LIGHT_POINT) | BIT(LIGHT_SPOT),
    LOCAL = BULBS | BIT(LIGHT_AREA),
    AIMED = BIT(LIGHT_DIRECTIONAL) | BIT(LIGHT_SPOT) | BIT(LIGHT_AREA),
};

#define OWNER MeshDef
#define INLINE_LIST(words) .only = BIT(MESH_INLINE), .shape = (words), .forms = CUSTOM_LIST
static const MeshDef mesh_defaults = {
    .slices = 48,
    .stacks = 24,
    .segments = 1,
    .radius = 0.5F,
    .top_radius = 0.5F,
    .bottom_radius = 0.5F,
    .tube_radius = 0.125F,
    .height = 1,
    .caps = true,
    .extent = {{1, 1, 1}},
};
static const Field mesh_fields[] = {
    {NAMED("shape", form, WORD), .words = shape_words, .chooses_kind = true, .fallback = "none",
     .habits = "type primitive ",
     .help = "A built-in shape, centred on the origin and standing along Y."},
    {FIELD(size, CUSTOM), .only = BIT(MESH_CUBE) | FLAT,
     .shape = "1 or 3 numbers; 1 or 2 for a plane or quad", .forms = CUSTOM_NUMBERS,
     .fallback = "1",
     .help = "Sides of a cube, plane (in XZ, facing +Y) or quad (in XY, facing -Z)."},
    {FIELD(radius, FLOAT), POSITIVE, .only = CURVED, .fallback = "0.5; torus 0.375; capsule 0.25",
     .help = "Of a sphere, a capsule, or a torus's centre line."},
    {FIELD(top_radius, FLOAT), NOT_NEGATIVE, .only = TAPERED, .fallback = "0.5; cone 0",
     .help = "Of a cylinder or cone."},
    {FIELD(bottom_radius, FLOAT), NOT_NEGATIVE, .only = TAPERED, .help = "Of a cylinder or cone."},
    {FIELD(tube_radius, FLOAT), POSITIVE, .only = BIT(MESH_TORUS), .help = "Of a torus."},
    {FIELD(height, FLOAT), POSITIVE, .only = TAPERED | BIT(MESH_CAPSULE),
     .help = "Overall, of a cylinder, cone or capsule."},
    {FIELD(slices, INT), .min = 3, .max = MAX_TRIANGLES, .only = TAPERED | CURVED,
     .help = "Divisions around Y."},
    {FIELD(stacks, INT), .min = 1, .max = MAX_TRIANGLES, .only = TAPERED | CURVED,
     .fallback = "24; cylinder and cone 1",
     .help = "Divisions from top to bottom, or around a torus's tube."},
    {FIELD(segments, INT), .min = 1, .max = MAX_TRIANGLES, .only = FLAT,
     .help = "Divisions along each side of a plane or quad."},
    {FIELD(caps, BOOL), .only = TAPERED, .help = "Close the ends of a cylinder or cone."},
    {FIELD(file, FILE), .chooses_kind = true, .only = BIT(MESH_FILE),
     .habits = "path url src model uri ",
     .help = "A glTF, GLB, OBJ, FBX, STL, PLY or Collada model."},
    {FIELD(fit, FLOAT), POSITIVE, .zero_is_unset = true, .only = BIT(MESH_FILE), .fallback = "none",
     .help = "Centre the model, and scale its longest side to this."},
    {FIELD(positions, CUSTOM), .chooses_kind = true, INLINE_LIST("a list of [x, y, z]"),
     .habits = "vertices points ",
     .help = "Vertices of a mesh in place. Front faces wind clockwise."},
    {FIELD(indices, CUSTOM), INLINE_LIST("a flat list of whole numbers"), .fallback = "in order",
     .habits = "faces triangles ", .help = "Which vertices make each triangle or line."},
    {FIELD(normals, CUSTOM), INLINE_LIST("a list of [x, y, z]"), .fallback = "flat",
     .help = "One a vertex."},
    {FIELD(uvs, CUSTOM), INLINE_LIST("a list of [u, v]"), .habits = "texcoords ",
     .help = "One a vertex; (0, 0) is an image's top left."},
    {FIELD(colors, CUSTOM), INLINE_LIST("a list of colours"), .help = "One a vertex."},
    {FIELD(topology, WORD),
     WORDS([TOPOLOGY_TRIANGLES] = "triangles", [TOPOLOGY_LINES] = "lines",
           [TOPOLOGY_POINTS] = "points"),
     .only = BIT(MESH_INLINE),
     .help = "Lines are unlit pairs of vertices. Points are lit only if they have normals."},
};
const Table mesh_table = TABLE("mesh", mesh_fields, mesh_defaults);
#undef OWNER

#define OWNER Grid
static const Grid grid_defaults = {.spacing = {{2, 2, 2}}};
static const Field grid_fields[] = {
    {FIELD(count, INTS), .min = 1, .max = MAX_ENTITIES, .required = true, .habits = "size ",
     .help = "Copies along X, Y and Z."},
    {KEYED(spacing, SCALE), .habits = "gap step ", .help = "Distance between centres."},
};
const Table grid_table = TABLE("grid", grid_fields, grid_defaults);
#undef OWNER

#define OWNER Ring
static const Ring ring_defaults = {.radius = 1};
static const Field ring_fields[] = {
    {FIELD(count, INT), .min = 1, .max = MAX_ENTITIES, .required = true,
     .help = "Copies, from +Z toward +X, each facing outward."},
    {KEYED(radius, FLOAT), NOT_NEGATIVE, .help = "Distance from position."},
};
const Table ring_table = TABLE("ring", ring_fields, ring_defaults);
#undef OWNER

#define OWNER Scatter
static const Scatter scatter_defaults = {.size = {{1, 1, 1}}};
static const Field scatter_fields[] = {
    {FIELD(count, INT), .min = 1, .max = MAX_ENTITIES, .required = true, .help = "Copies."},
    {KEYED(size, SCALE), NOT_NEGATIVE, .help = "Sides of the box around position."},
};
const Table scatter_table = TABLE("scatter", scatter_fields, scatter_defaults);
#undef OWNER

#define OWNER Vary
#define VARY(name, index, kind) NAMED(name, ranges[index], RANGE), .element = FIELD_##kind
static const Vary vary_defaults = {.seed = 0};
static const Field vary_fields[] = {
    {FIELD(seed, INT), NOT_NEGATIVE, .help = "Picks another set of draws, for scatter too."},
    {VARY("position", VARY_POSITION, VECTOR), .measure = MEASURE_PLACE,
     .help = "Added to each copy's position."},
    {VARY("rotation", VARY_ROTATION, VECTOR), .measure = MEASURE_DEGREES,
     .help = "Replaces rotation."},
    {VARY("scale", VARY_SCALE, SCALE), .help = "Replaces scale."},
    {VARY("spin", VARY_SPIN, SPIN), .help = "Replaces spin."},
    {VARY("tint", VARY_COLOR, COLOR), .habits = "color ",
     .help = "Replaces tint, blended in linear light."},
    {VARY("time", VARY_TIME, FLOAT), .habits = "phase delay offset ",
     .help = "Seconds added to each copy's clock, for its tracks and clips and its children's."},
};
static const Table vary_table = TABLE("vary", vary_fields, vary_defaults);

static const Field light_vary_fields[] = {
    {FIELD(seed, INT), NOT_NEGATIVE, .help = "Picks another set of draws, for scatter too."},
    {VARY("position", VARY_POSITION, VECTOR), .measure = MEASURE_PLACE,
     .help = "Added to each copy's position."},
    {VARY("color", VARY_COLOR, COLOR), .habits = "tint ",
     .help = "Replaces color, blended in linear light."},
    {VARY("intensity", VARY_INTENSITY, FLOAT), NOT_NEGATIVE, .help = "Replaces intensity."},
    {VARY("time", VARY_TIME, FLOAT), .habits = "phase delay offset ",
     .help = "Seconds added to each copy's clock, for its tracks."},
};
static const Table light_vary_table = TABLE("light vary", light_vary_fields, vary_defaults);
#undef OWNER

/* The rows that lights and entities share. */
/* clang-format off */
#define COPY_FIELDS(variation)                                                       \
    {NAMED("grid", copies.grid, OBJECT), .table = &grid_table,                       \
     .help = "Makes a lattice of copies."},                                          \
    {NAMED("ring", copies.ring, OBJECT), .table = &ring_table,                       \
     .help = "Makes a circle of copies in XZ."},                                     \
    {NAMED("scatter", copies.scatter, OBJECT), .table = &scatter_table,              \
     .help = "Makes copies at random places in a box."},                             \
    {NAMED("vary", copies.vary, OBJECT), .table = &(variation), .habits = "random ", \
     .help = "Gives each copy its own values."}
/* clang-format on */

#define OWNER LightDef
static const LightDef light_defaults = {
    .enabled = true,
    .color = GREY(1),
    .ambient = GREY(0),
    .diffuse = GREY(1),
    .specular = GREY(1),
    .emissive = GREY(1),
    .intensity = 1,
    .outer_degrees = 30,
    .size = {1, 1},
    .direction = {{0, -1, 0}},
};
static const Field light_fields[] = {
    {FIELD(type, WORD), .words = light_words, .required = true, .habits = "kind ",
     .help = "The kind of light."},
    {FIELD(name, NAME), .habits = "id ", .help = "For paths, includes and messages."},
    {FIELD(enabled, BOOL), .habits = "visible on ", .help = "Whether it shines."},
    {KEYED(color, COLOR), .help = "Its colour."},
    {KEYED(temperature, FLOAT), .min = 1000, .max = 20000, .zero_is_unset = true,
     .fallback = "none", .habits = "kelvin color_temperature ",
     .help = "Kelvin. It multiplies color by that black body's, and keeps the brightness."},
    {KEYED(intensity, FLOAT), NOT_NEGATIVE, .reach = 10,
     .habits = "power strength energy brightness ",
     .help = "Multiplies color. All but directional lights fall off with the square of distance."},
    {KEYED(ambient, COLOR), .help = "Tint of the ambient light that it adds."},
    {KEYED(diffuse, COLOR), .help = "Tint of its diffuse term."},
    {KEYED(specular, COLOR), .help = "Tint of its specular term."},
    {KEYED(emissive, COLOR), .only = BIT(LIGHT_DIRECTIONAL), .fallback = "none",
     .help =
         "The sum of these, over the directional lights that state one, multiplies all emission."},
    {KEYED(direction, VECTOR), .rival = "target", .only = AIMED, .habits = "dir rotation ",
     .help = "The way the light travels; any length."},
    {KEYED(target, VECTOR), .may_name_entity = true, .rival = "direction", .only = AIMED,
     .measure = MEASURE_PLACE, .fallback = "none", .habits = "look_at ",
     .help = "What it aims at from position, in place of direction."},
    {KEYED(position, VECTOR), .measure = MEASURE_PLACE, .habits = "translation location ",
     .help = "Where it stands."},
    {KEYED(range, FLOAT), POSITIVE, .zero_is_unset = true, .reach = 50, .only = LOCAL,
     .fallback = "none", .habits = "distance ",
     .help = "Distance at which it has faded to nothing."},
    {NAMED("outer_angle", outer_degrees, FLOAT), .keyable = true, .min = 0.01F, .max = 180,
     .reach = 90, .only = BIT(LIGHT_SPOT), .habits = "cutoff outer_cone_angle ",
     .help = "Degrees from a spot's axis to its edge."},
    {NAMED("inner_angle", inner_degrees, FLOAT), .keyable = true, .max = 180, .reach = 90,
     .only = BIT(LIGHT_SPOT), .fallback = "two thirds of outer_angle",
     .habits = "penumbra inner_cone_angle ", .help = "Degrees to where the edge starts to fade."},
    {KEYED(radius, FLOAT), NOT_NEGATIVE, .reach = 1, .only = BULBS, .habits = "softness ",
     .help = "Of a point or spot light's bulb. It softens shadows and widens highlights."},
    {NAMED("angle", disc_degrees, FLOAT), .keyable = true, .max = 90, .reach = 20,
     .only = BIT(LIGHT_DIRECTIONAL), .habits = "angular_diameter ",
     .help = "Degrees across a directional light's disc, to the same effect. The sun's is 0.5."},
    {KEYED(size, SCALE), .count = 2, POSITIVE, .reach = 5, .only = BIT(LIGHT_AREA),
     .habits = "width height ", .help = "Width and height of an area light."},
    {FIELD(shadows, BOOL), .fallback = "false; when traced, true",
     .habits = "cast_shadow cast_shadows ",
     .help = "Whether it casts shadows. In the fixed frame at most 16 lights do."},
    {FIELD(parent, NAME), .refers = REFERS_TO_ENTITY,
     .help =
         "An entity that carries its position and direction. Each copy of the entity gets one."},
    COPY_FIELDS(light_vary_table),
};
const Table light_table = TABLE("light", light_fields, light_defaults);
#undef OWNER

#define CLIP_CHOICE                                                             \
    .table = &animation_table, .shape = "a clip's name or index, or an object", \
    .forms = CUSTOM_STRING | CUSTOM_INDEX

#define OWNER Player
static const Player player_defaults = {.speed = 5, .turn_rate = 10};
static const Field player_fields[] = {
    {KEYED(speed, FLOAT), NOT_NEGATIVE, .help = "Units a second."},
    {KEYED(turn_rate, FLOAT), POSITIVE,
     .help = "It turns at this times the remaining angle a second."},
    {FIELD(idle, CUSTOM), CLIP_CHOICE, .fallback = "its animation", .habits = "stand ",
     .help = "The clip of its model while it stands."},
    {FIELD(walk, CUSTOM), CLIP_CHOICE, .habits = "run move ",
     .help = "The clip while it walks. The two are blended as it starts and stops."},
    {FIELD(front, WORD), WORDS([FRONT_PLUS_Z] = "+z", [FRONT_MINUS_Z] = "-z"),
     .fallback = "+z; for a model, -z", .habits = "forward facing ",
     .help = "Which side of it faces the way that it walks."},
};
const Table player_table = TABLE("player", player_fields, player_defaults);
#undef OWNER

#define MATERIAL_CHOICE                                     \
    .refers = REFERS_TO_MATERIAL, .table = &material_table, \
    .shape = "a name in materials, or a material", .forms = CUSTOM_STRING

#define OWNER PartDef
static const PartDef part_defaults = {.scale = {{1, 1, 1}}, .visible = true, .cast_shadows = true};
static const Field part_fields[] = {
    {NAMED("material", material_node, CUSTOM), MATERIAL_CHOICE,
     .help = "Replaces the material of the node and those under it."},
    {FIELD(visible, BOOL), .help = "Whether the node and those under it are drawn."},
    {FIELD(cast_shadows, BOOL), .habits = "shadows ", .help = "Whether they cast shadows."},
    {KEYED(position, VECTOR), .measure = MEASURE_PLACE,
     .habits = "translation translate location pos ",
     .help = "Moves them, along the node's own axes and in its units."},
    {KEYED(rotation, VECTOR), .measure = MEASURE_DEGREES, .habits = "rotate euler orientation ",
     .help = "Turns them about the node's origin, in degrees."},
    {KEYED(scale, SCALE), .habits = "size scaling ", .help = "Scales them about that origin."},
};
const Table part_table = TABLE("part", part_fields, part_defaults);
#undef OWNER

#define OWNER EntityDef
static const EntityDef entity_defaults = {
    .scale = {{1, 1, 1}},
    .tint = GREY(1),
    .visible = true,
    .cast_shadows = true,
};
static const Field entity_fields[] = {
    {FIELD(name, NAME), .habits = "id ", .help = "For paths, includes, lights and tests."},
    {FIELD(mesh, CUSTOM), .refers = REFERS_TO_MESH, .table = &mesh_table,
     .shape = "a shape's word, a name in meshes, or a mesh",
     .forms = CUSTOM_STRING | CUSTOM_SHAPE_WORD, .habits = "shape geometry model type file ",
     .help = "What is drawn; none makes a group."},
    {FIELD(material, CUSTOM), MATERIAL_CHOICE,
     .help = "Its surface. On a model it replaces the file's."},
    {KEYED(position, VECTOR), .measure = MEASURE_PLACE,
     .habits = "translation translate location pos ", .help = "In its parent's space."},
    {KEYED(rotation, VECTOR), .measure = MEASURE_DEGREES, .habits = "rotate euler orientation ",
     .help = "Degrees: rolls about Z, then pitches about X, then yaws about Y."},
    {KEYED(scale, SCALE), .habits = "size scaling ", .help = "May be negative."},
    {FIELD(spin, SPIN), .habits = "angular_velocity rotation_speed ",
     .help = "Degrees a second added to rotation; one number is yaw."},
    {KEYED(tint, COLOR), .habits = "color colour ",
     .help = "Multiplies the diffuse and ambient colour. A group passes it to its children."},
    {FIELD(visible, BOOL), .habits = "hidden enabled ",
     .help = "Whether it and its children are drawn."},
    {FIELD(cast_shadows, BOOL), .habits = "shadows ",
     .help = "Whether it and its children cast shadows."},
    {FIELD(children, LIST), .holds = HOLDS_NAMED_ITEMS, .table = &entity_table,
     .habits = "entities nodes objects ", .help = "Entities that it carries."},
    {FIELD(player, SWITCH), .table = &player_table,
     .help = "WASD moves it in the window. One top-level entity may be the player."},
    {FIELD(materials, MAP), .table = &material_table,
     .help = "Changes to a model's materials, by name; \"*\" is all that have no entry."},
    {FIELD(parts, MAP), .table = &part_table, .help = "Changes to a model's nodes, by name."},
    {FIELD(variant, NAME), .help = "Which of a model's material variants it wears."},
    {FIELD(animation, CUSTOM), CLIP_CHOICE, .habits = "clip action play animations ",
     .fallback = "none; the rest pose", .help = "Plays a clip of its model."},
    {FIELD(model_lights, BOOL), .only = BIT(ENTITY_OF_MODEL),
     .help = "Whether the lights in a glTF model shine."},
    {KEYED(model_light_limit, FLOAT), .only = BIT(ENTITY_OF_MODEL), POSITIVE, .zero_is_unset = true,
     .reach = 5, .fallback = "none",
     .help = "Dims those lights, if need be, to an intensity of this in all at the model."},
    COPY_FIELDS(vary_table),
};
const Table entity_table = TABLE("entity", entity_fields, entity_defaults);
