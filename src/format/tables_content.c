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
     .fallback = "1", .unit = "m",
     .help = "The lengths of a cube's sides; or of a plane's (X and Z, facing up) or a quad's "
             "(X and Y, facing -Z)."},
    {FIELD(radius, FLOAT), POSITIVE, .only = CURVED, .fallback = "0.5; torus 0.375; capsule 0.25",
     .unit = "m",
     .help = "How far a sphere or a capsule reaches from its middle; for a torus, how far its "
             "tube's centre does."},
    {FIELD(top_radius, FLOAT), NOT_NEGATIVE, .only = TAPERED, .fallback = "0.5; cone 0",
     .unit = "m",
     .help = "The radius of a cylinder's or cone's upper end. 0 brings it to a point."},
    {FIELD(bottom_radius, FLOAT), NOT_NEGATIVE, .only = TAPERED, .unit = "m",
     .help = "The radius of a cylinder's or cone's lower end."},
    {FIELD(tube_radius, FLOAT), POSITIVE, .only = BIT(MESH_TORUS), .unit = "m",
     .help = "Half the thickness of a torus's tube."},
    {FIELD(height, FLOAT), POSITIVE, .only = TAPERED | BIT(MESH_CAPSULE), .unit = "m",
     .help = "The full height of a cylinder, a cone or a capsule, with its ends."},
    {FIELD(slices, INT), .min = 3, .max = MAX_TRIANGLES, .only = TAPERED | CURVED,
     .help = "Divisions around Y. More are rounder, and 6 make a hexagon."},
    {FIELD(stacks, INT), .min = 1, .max = MAX_TRIANGLES, .only = TAPERED | CURVED,
     .fallback = "24; cylinder and cone 1",
     .help = "Divisions from top to bottom, or around a torus's tube."},
    {FIELD(segments, INT), .min = 1, .max = MAX_TRIANGLES, .only = FLAT,
     .help = "Divisions along each side of a plane or quad. A height map or a deform shader "
             "needs many."},
    {FIELD(caps, BOOL), .only = TAPERED, .label = "Closed ends",
     .help = "Close the ends of a cylinder or cone. Without them it is a tube."},
    {FIELD(file, FILE), .files = FILES_MODELS, .chooses_kind = true, .only = BIT(MESH_FILE),
     .habits = "path url src model uri ",
     .help = "A glTF, GLB, OBJ, FBX, STL, PLY or Collada model."},
    {FIELD(fit, FLOAT), POSITIVE, .zero_is_unset = true, .only = BIT(MESH_FILE), .fallback = "none",
     .label = "Fit to", .unit = "m",
     .help =
         "Centre the model, and scale its longest side to this, whatever units it was made in."},
    {FIELD(positions, CUSTOM), .chooses_kind = true, INLINE_LIST("a list of [x, y, z]"),
     .habits = "vertices points ",
     .help = "Vertices of a mesh in place. Front faces wind clockwise."},
    {FIELD(indices, CUSTOM), INLINE_LIST("a flat list of whole numbers"), .fallback = "in order",
     .habits = "faces triangles ", .help = "Which vertices make each triangle or line."},
    {FIELD(normals, CUSTOM), INLINE_LIST("a list of [x, y, z]"), .fallback = "flat",
     .help = "The way that the surface faces at each vertex, for smooth shading."},
    {FIELD(uvs, CUSTOM), INLINE_LIST("a list of [u, v]"), .habits = "texcoords ",
     .help = "Where each vertex lies in a texture; (0, 0) is an image's top left."},
    {FIELD(colors, CUSTOM), INLINE_LIST("a list of colours"),
     .help = "A colour for each vertex, which multiplies the material's diffuse."},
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
     .help = "How many copies there are along X, Y and Z."},
    {KEYED(spacing, SCALE), .habits = "gap step ", .unit = "m",
     .help = "The distance from the centre of one copy to that of the next."},
};
const Table grid_table = TABLE("grid", grid_fields, grid_defaults);
#undef OWNER

#define OWNER Ring
static const Ring ring_defaults = {.radius = 1};
static const Field ring_fields[] = {
    {FIELD(count, INT), .min = 1, .max = MAX_ENTITIES, .required = true,
     .help = "Copies, from +Z toward +X, each facing outward."},
    {KEYED(radius, FLOAT), NOT_NEGATIVE, .unit = "m",
     .help = "How far each copy stands from the position."},
};
const Table ring_table = TABLE("ring", ring_fields, ring_defaults);
#undef OWNER

#define OWNER Scatter
static const Scatter scatter_defaults = {.size = {{1, 1, 1}}};
static const Field scatter_fields[] = {
    {FIELD(count, INT), .min = 1, .max = MAX_ENTITIES, .required = true,
     .help = "How many copies are scattered. Another vary.seed gives them other places."},
    {KEYED(size, SCALE), NOT_NEGATIVE, .unit = "m",
     .help = "The sides of the box that they fall in, which is centred on the position."},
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
     .help = "Each copy takes a rotation from this range, in place of the entity's."},
    {VARY("scale", VARY_SCALE, SCALE),
     .help = "Each copy takes a scale from this range, in place of the entity's."},
    {VARY("spin", VARY_SPIN, SPIN),
     .help = "Each copy takes a spin from this range, in place of the entity's."},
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
    {VARY("intensity", VARY_INTENSITY, FLOAT), NOT_NEGATIVE,
     .help = "Each copy takes an intensity from this range, in place of the light's."},
    {VARY("time", VARY_TIME, FLOAT), .habits = "phase delay offset ",
     .help = "Seconds added to each copy's clock, for its tracks."},
};
static const Table light_vary_table = TABLE("light vary", light_vary_fields, vary_defaults);
#undef OWNER

/* The rows that lights and entities share. */
/* clang-format off */
#define COPY_FIELDS(variation)                                                                  \
    {NAMED("grid", copies.grid, OBJECT), .table = &grid_table, .group = GROUP_COPIES,           \
     .starter = "{\"count\": [3, 1, 1]}", .help = "Repeats it in rows, columns and layers."},   \
    {NAMED("ring", copies.ring, OBJECT), .table = &ring_table, .group = GROUP_COPIES,           \
     .starter = "{\"count\": 6}", .help = "Repeats it round a circle on the level."},           \
    {NAMED("scatter", copies.scatter, OBJECT), .table = &scatter_table, .group = GROUP_COPIES,  \
     .starter = "{\"count\": 10}", .help = "Repeats it at random places in a box."},            \
    {NAMED("vary", copies.vary, OBJECT), .table = &(variation), .group = GROUP_COPIES,          \
     .habits = "random ", .help = "Gives each copy its own values, drawn at random from ranges."}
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
     .group = GROUP_LIGHT,
     .help = "directional is a sun, point a bulb, spot a cone of light, and area a glowing "
             "rectangle."},
    {FIELD(name, NAME), .habits = "id ",
     .help = "What paths, includes and messages call it. diorama rename changes it everywhere."},
    {FIELD(enabled, BOOL), .habits = "visible on ", .group = GROUP_LIGHT,
     .help = "Turn this off to put the light out without losing its settings."},
    {KEYED(color, COLOR), .group = GROUP_LIGHT, .label = "Colour",
     .help = "The colour of its light. White leaves surfaces their own colours."},
    {KEYED(temperature, FLOAT), .min = 1000, .max = 20000, .zero_is_unset = true,
     .fallback = "none", .habits = "kelvin color_temperature ", .group = GROUP_LIGHT, .unit = "K",
     .help = "Tints it as a hot body, at the same brightness: 2700 kelvin is a bulb, and 6500 "
             "daylight."},
    {KEYED(intensity, FLOAT), NOT_NEGATIVE, .reach = 10,
     .habits = "power strength energy brightness ", .group = GROUP_LIGHT,
     .help = "How bright it is. All but directional lights fall off with the square of distance."},
    {KEYED(ambient, COLOR), .group = GROUP_TERMS,
     .help = "Light that it adds to every surface that it reaches, whichever way that faces."},
    {KEYED(diffuse, COLOR), .group = GROUP_TERMS,
     .help = "Multiplies the light that surfaces scatter. Black leaves only its highlights."},
    {KEYED(specular, COLOR), .group = GROUP_TERMS,
     .help = "Multiplies its highlights. Black gives a fill light that makes none."},
    {KEYED(emissive, COLOR), .only = BIT(LIGHT_DIRECTIONAL), .fallback = "none",
     .group = GROUP_TERMS,
     .help =
         "The sum of these, over the directional lights that state one, multiplies all emission."},
    {KEYED(direction, VECTOR), .rival = "target", .only = AIMED, .habits = "dir rotation ",
     .group = GROUP_TRANSFORM,
     .help = "The way that the light travels; [0, -1, 0] is straight down. Its length does not"
             " matter."},
    {KEYED(target, VECTOR), .may_name_entity = true, .rival = "direction", .only = AIMED,
     .measure = MEASURE_PLACE, .fallback = "none", .habits = "look_at ", .group = GROUP_TRANSFORM,
     .help = "What it aims at from its position, in place of a direction."},
    {KEYED(position, VECTOR), .measure = MEASURE_PLACE, .habits = "translation location ",
     .group = GROUP_TRANSFORM,
     .help = "Where it stands, in its parent's space. A directional light needs one only with "
             "a target."},
    {KEYED(range, FLOAT), POSITIVE, .zero_is_unset = true, .reach = 50, .only = LOCAL,
     .fallback = "none", .habits = "distance ", .group = GROUP_LIGHT, .unit = "m",
     .help =
         "The distance at which it has faded to nothing. With many lights, a range saves time."},
    {NAMED("outer_angle", outer_degrees, FLOAT), .keyable = true, .min = 0.01F, .max = 180,
     .reach = 90, .only = BIT(LIGHT_SPOT), .habits = "cutoff outer_cone_angle ",
     .group = GROUP_LIGHT, .unit = "°",
     .help = "Degrees from a spot's axis to the edge of its cone."},
    {NAMED("inner_angle", inner_degrees, FLOAT), .keyable = true, .max = 180, .reach = 90,
     .only = BIT(LIGHT_SPOT), .fallback = "two thirds of outer_angle",
     .habits = "penumbra inner_cone_angle ", .group = GROUP_LIGHT, .unit = "°",
     .help = "Degrees from a spot's axis to where it starts to fade. Near outer_angle, its "
             "edge is sharp."},
    {KEYED(radius, FLOAT), NOT_NEGATIVE, .reach = 1, .only = BULBS, .habits = "softness ",
     .group = GROUP_SHADOWS, .label = "Bulb radius", .unit = "m",
     .help = "The size of a point or spot light's bulb. A larger one softens shadows and "
             "widens highlights."},
    {NAMED("angle", disc_degrees, FLOAT), .keyable = true, .max = 90, .reach = 20,
     .only = BIT(LIGHT_DIRECTIONAL), .habits = "angular_diameter ", .group = GROUP_SHADOWS,
     .label = "Disc angle", .unit = "°",
     .help = "Degrees across a directional light's disc. A wider one softens shadows; the "
             "sun's is 0.5."},
    {KEYED(size, SCALE), .count = 2, POSITIVE, .reach = 5, .only = BIT(LIGHT_AREA),
     .habits = "width height ", .group = GROUP_LIGHT, .unit = "m",
     .help = "The width and height of an area light. A larger one gives softer shadows, and no"
             " more light."},
    {FIELD(shadows, BOOL), .fallback = "false; when traced, true",
     .habits = "cast_shadow cast_shadows ", .group = GROUP_SHADOWS, .label = "Cast shadows",
     .help = "Whether things block its light. In the fixed frame, at most 16 lights cast shadows."},
    {FIELD(parent, NAME), .refers = REFERS_TO_ENTITY, .group = GROUP_TRANSFORM,
     .help =
         "An entity that carries its position and direction. Each copy of the entity gets one."},
    COPY_FIELDS(light_vary_table),
};
const Table light_table = TABLE("light", light_fields, light_defaults);
#undef OWNER

#define CLIP_CHOICE                                                             \
    .table = &animation_table, .shape = "a clip's name or index, or an object", \
    .forms = CUSTOM_STRING | CUSTOM_INDEX, .refers = REFERS_TO_CLIP

#define OWNER Player
static const Player player_defaults = {.speed = 5, .turn_rate = 10};
static const Field player_fields[] = {
    {KEYED(speed, FLOAT), NOT_NEGATIVE, .unit = "m/s",
     .help = "How fast it walks, in units a second."},
    {KEYED(turn_rate, FLOAT), POSITIVE,
     .help = "How quickly it turns toward the way that it walks: this times the remaining "
             "angle, each second."},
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
    {NAMED("material", material_node, CUSTOM), MATERIAL_CHOICE, .group = GROUP_LOOK,
     .help = "Replaces the material of the node and those under it."},
    {FIELD(visible, BOOL), .group = GROUP_LOOK,
     .help = "Whether the node and those under it are drawn."},
    {FIELD(cast_shadows, BOOL), .habits = "shadows ", .group = GROUP_LOOK,
     .help = "Whether the node and those under it block light."},
    {KEYED(position, VECTOR), .measure = MEASURE_PLACE,
     .habits = "translation translate location pos ", .group = GROUP_TRANSFORM,
     .help = "Moves the node and those under it, along its own axes and in the model's units."},
    {KEYED(rotation, VECTOR), .measure = MEASURE_DEGREES, .habits = "rotate euler orientation ",
     .group = GROUP_TRANSFORM,
     .help = "Turns the node and those under it about its origin, in degrees."},
    {KEYED(scale, SCALE), .habits = "size scaling ", .group = GROUP_TRANSFORM,
     .help = "Stretches the node and those under it about its origin."},
};
const Table part_table = TABLE("part", part_fields, part_defaults);
#undef OWNER

#define OWNER EntityDef
static const EntityDef entity_defaults = {
    .scale = {{1, 1, 1}},
    .tint = GREY(1),
    .visible = true,
    .cast_shadows = true,
    .framed = true,
};
static const Field entity_fields[] = {
    {FIELD(name, NAME), .habits = "id ",
     .help = "What paths, includes, lights and tests call it. diorama rename changes it "
             "everywhere."},
    {FIELD(mesh, CUSTOM), .refers = REFERS_TO_MESH, .table = &mesh_table,
     .shape = "a shape's word, a name in meshes, or a mesh",
     .forms = CUSTOM_STRING | CUSTOM_SHAPE_WORD, .habits = "shape geometry model type file ",
     .group = GROUP_MESH,
     .help = "The shape or model that is drawn. An entity with none is a group, which only "
             "carries its children."},
    {FIELD(material, CUSTOM), MATERIAL_CHOICE, .group = GROUP_LOOK,
     .help = "What its surface is like. On a model, it replaces all of the file's materials."},
    {KEYED(position, VECTOR), .measure = MEASURE_PLACE,
     .habits = "translation translate location pos ", .group = GROUP_TRANSFORM,
     .help = "Where it stands, in its parent's space: X is right, Y is up, and Z is into the "
             "screen."},
    {KEYED(rotation, VECTOR), .measure = MEASURE_DEGREES, .habits = "rotate euler orientation ",
     .group = GROUP_TRANSFORM,
     .help = "How it is turned, in degrees: it rolls about Z, then pitches about X, then yaws "
             "about Y."},
    {KEYED(scale, SCALE), .habits = "size scaling ", .group = GROUP_TRANSFORM,
     .help = "Stretches it and its children along its own axes: [4, 3, 0.2] makes a wall of a "
             "cube. Below 0 mirrors."},
    {FIELD(spin, SPIN), .habits = "angular_velocity rotation_speed ", .group = GROUP_MOTION,
     .unit = "°/s",
     .help = "Keeps it turning, by so many degrees a second. One number turns it about Y."},
    {KEYED(tint, COLOR), .habits = "color colour ", .group = GROUP_LOOK,
     .help = "Colours this entity alone, by multiplying its material's diffuse and ambient. A "
             "group passes it on."},
    {FIELD(visible, BOOL), .habits = "hidden enabled ", .group = GROUP_LOOK,
     .help = "Whether it and its children are drawn."},
    {FIELD(cast_shadows, BOOL), .habits = "shadows ", .group = GROUP_LOOK,
     .help = "Whether it and its children block the light of lights that cast shadows."},
    {FIELD(framed, BOOL), .group = GROUP_LOOK,
     .help = "Whether a camera with no position takes it and its children in. Turn it off for a"
             " floor."},
    {FIELD(children, LIST), .holds = HOLDS_NAMED_ITEMS, .table = &entity_table,
     .habits = "entities nodes objects ",
     .help = "Entities that it carries: they move, turn and scale with it, as a door does with"
             " its hinge."},
    {FIELD(player, SWITCH), .table = &player_table, .group = GROUP_MOTION,
     .help = "WASD moves it in the window. One top-level entity may be the player."},
    {FIELD(materials, MAP), .table = &material_table,
     .help = "Changes to a model's materials, by name; \"*\" is all that have no entry."},
    {FIELD(parts, MAP), .table = &part_table, .help = "Changes to a model's nodes, by name."},
    {FIELD(variant, NAME), .refers = REFERS_TO_VARIANT, .group = GROUP_MESH,
     .help = "Which of a model's material variants it wears."},
    {FIELD(animation, CUSTOM), CLIP_CHOICE, .habits = "clip action play animations ",
     .fallback = "none; the rest pose", .group = GROUP_MOTION,
     .help = "The clip of its model that it plays."},
    {FIELD(model_lights, BOOL), .only = BIT(ENTITY_OF_MODEL), .group = GROUP_MESH,
     .help = "Whether the lights in a glTF model shine."},
    {KEYED(model_light_limit, FLOAT), .only = BIT(ENTITY_OF_MODEL), POSITIVE, .zero_is_unset = true,
     .reach = 5, .fallback = "none", .group = GROUP_MESH, .label = "Light limit",
     .help = "Dims the model's lights, if need be, so that together they give no more than "
             "this at the model."},
    COPY_FIELDS(vary_table),
};
const Table entity_table = TABLE("entity", entity_fields, entity_defaults);
