/* Proposes a new parent for the selection, with the values that keep it where it is in the world.
 */
#include "viewer/building/proposal.h"

#include "scene/values.h"
#include "viewer/handles/subject.h"

#include <math.h>

#define NEGLIGIBLE 1e-4F   /* Of a matrix's entries, beside those near 1. */
#define DIGITS_SHARE 1e-4F /* A new value is rounded to about this share of its size. */
#define ANGLE_STEP 0.002F

/* One thing on its way to a new parent. */
typedef struct Transfer {
    Proposal *proposal;
    const Item *item;
    const char *path;
    Subject subject;
    Mat4 new_from_old; /* Between the two parents' spaces. */
} Transfer;

/* The new parent. */
typedef struct Destination {
    const Placement *placement; /* Null for the top level, and for a group that is being made. */
    const char *new_group;      /* The name of that; or null. */
    const Placement *new_groups_parent;
    Mat4 world_from_parent;
} Destination;

static Vec3 column(Mat4 transform, int axis)
{
    return glms_vec3(transform.col[axis]);
}

static bool only_moves(Mat4 transform)
{
    for (int axis = 0; axis < 3; axis++) {
        if (glms_vec3_distance(column(transform, axis), column(glms_mat4_identity(), axis)) >
            NEGLIGIBLE) {
            return false;
        }
    }
    return true;
}

/* A number that has not changed keeps its digits. */
static Vec3 tidy(Vec3 value, Vec3 before, float step)
{
    for (int i = 0; i < 3; i++) {
        const bool has_changed = fabsf(value.raw[i] - before.raw[i]) > step / 2;
        value.raw[i] = has_changed ? round_to_step(value.raw[i], step) : before.raw[i];
    }
    return value;
}

static Vec3 tidy_place(Vec3 value, Vec3 before)
{
    const float size = fmaxf(glms_vec3_norm(value), glms_vec3_norm(before));
    return size > 0 ? tidy(value, before, size * DIGITS_SHARE) : before;
}

static void write_field(const Transfer *transfer, const char *key, Vec3 value, Vec3 before)
{
    if (glms_vec3_eqv(value, before)) {
        return;
    }
    const Table *table = transfer->item->table;
    const Field *field = table_find(table, key);
    const bool is_default =
        transfer->item->kind == ITEM_ENTITY &&
        glms_vec3_eqv(value, *(const Vec3 *)((const char *)table->defaults + field->offset));
    Text json = {0};
    field_add_value(&json, field, value.raw);
    proposal_set(transfer->proposal, transfer->path, key, is_default ? "null" : json.data);
    text_release(&json);
}

/* Returns whether the field is keyed. Each key is then converted, so the whole path stays. */
static bool convert_keys(const Transfer *transfer, const char *key, Vec3 (*convert)(Mat4, Vec3))
{
    const Node *keys = track_node_keys(node_member(transfer->item->node, key));
    uint32_t index = 0;
    for (const Node *pair = node_first(keys); pair; pair = pair->next, index++) {
        Vec3 before;
        for (uint32_t axis = 0; axis < 3; axis++) {
            double number = 0;
            node_number(node_item(pair->last, axis), &number);
            before.raw[axis] = (float)number;
        }
        Proposal *proposal = transfer->proposal;
        const Vec3 value = tidy_place(convert(transfer->new_from_old, before), before);
        proposal_add(proposal, EDIT_SET,
                     arena_format(&proposal->arena, "%s.%s.keys.%u.1", transfer->path, key, index),
                     proposal_vector(proposal, value));
    }
    return keys != NULL;
}

static void convert_value(const Transfer *transfer, const char *key, Vec3 before,
                          Vec3 (*convert)(Mat4, Vec3))
{
    if (!convert_keys(transfer, key, convert)) {
        write_field(transfer, key, tidy_place(convert(transfer->new_from_old, before), before),
                    before);
    }
}

/* Why the parent's turn or scale cannot be undone in the entity's values; or null. */
static const char *obstacle_to_turning(const Transfer *transfer)
{
    const Placement *placement = transfer->item->placement;
    if (copies_are_arranged(placement->copies) || placement->copies->varied) {
        return "its copies are laid out along its parent's axes";
    }
    if (placement->tracks && (placement->tracks->rotation || placement->tracks->scale)) {
        return "its rotation or its scale is keyed";
    }
    const Vec3 up = vec3_direction(column(transfer->new_from_old, 1));
    const bool tilts = glms_vec3_distance(up, VEC3(0, 1, 0)) > NEGLIGIBLE;
    return tilts && !vec3_is_zero(placement->local.spin) ? "it spins about its parent's axes"
                                                         : NULL;
}

/* Splits a transform into a scale and a rotation. Returns false if it also shears. */
static bool split(Mat4 transform, Vec3 old_scale, Vec3 *scale, Mat4 *rotation)
{
    *rotation = glms_mat4_identity();
    for (int axis = 0; axis < 3; axis++) {
        const Vec3 own = column(transform, axis);
        scale->raw[axis] = copysignf(glms_vec3_norm(own), old_scale.raw[axis]);
        rotation->col[axis] = glms_vec4(glms_vec3_divs(own, scale->raw[axis]), 0);
    }
    if (transform_mirrors(*rotation)) {
        scale->x = -scale->x;
        rotation->col[0] = glms_vec4_negate(rotation->col[0]);
    }
    for (int axis = 0; axis < 3; axis++) {
        const float skew =
            glms_vec3_dot(column(*rotation, axis), column(*rotation, (axis + 1) % 3));
        if (!(fabsf(skew) < 10 * NEGLIGIBLE)) {
            return false;
        }
    }
    return true;
}

static bool keep_entity_in_place(const Transfer *transfer, Error *error)
{
    const Subject *subject = &transfer->subject;
    convert_value(transfer, "position", subject->position, transform_point);
    if (only_moves(transfer->new_from_old)) {
        return true;
    }
    const Mat4 own = transform_make(subject->position, subject->aim_value, subject->scale);
    Vec3 scale;
    Mat4 rotation;
    const char *obstacle = obstacle_to_turning(transfer);
    if (!split(glms_mat4_mul(transfer->new_from_old, own), subject->scale, &scale, &rotation)) {
        obstacle = "it would be sheared";
    }
    if (obstacle) {
        return FAIL(error, FAULT_INPUT,
                    "%s cannot stay as it is under that parent, since %s; put both in a group",
                    item_label(transfer->item), obstacle);
    }
    const Vec3 angles = transform_angles(rotation, subject->aim_value);
    write_field(transfer, "rotation", tidy(angles, subject->aim_value, ANGLE_STEP),
                subject->aim_value);
    for (int axis = 0; axis < 3; axis++) {
        scale.raw[axis] =
            tidy(scale, subject->scale, fabsf(scale.raw[axis]) * DIGITS_SHARE).raw[axis];
    }
    write_field(transfer, "scale", scale, subject->scale);
    return true;
}

/* The PATH of the destination, after the edits so far; null for the top level. */
static const char *destination_path(Proposal *proposal, const Destination *to)
{
    if (!to->new_group) {
        return to->placement ? proposal_path_of(proposal, to->placement->node) : NULL;
    }
    const Placement *above = to->new_groups_parent;
    const char *list =
        above ? proposal_path(proposal, proposal_path_of(proposal, above->node), "children")
              : "entities";
    return proposal_path(proposal, list, to->new_group);
}

/* Whether the name is one that the destination has, or has been given by these edits. */
static bool clashes(Proposal *proposal, const Node *list, const char *name)
{
    Error ignored;
    const uint64_t key = hash_string(hash_pointer(proposal), name);
    const bool is_taken =
        map_get(&proposal->names_taken, key) || !edit_check_name(list, name, &ignored);
    map_put(&proposal->names_taken, key, proposal);
    return is_taken;
}

static bool move_entity(const Transfer *transfer, const Destination *to, Error *error)
{
    Proposal *proposal = transfer->proposal;
    const Item *item = transfer->item;
    if (placement_is_within(to->placement, item->placement)) {
        return FAIL(error, FAULT_INPUT, "%s cannot be put inside itself", item_label(item));
    }
    if (item->placement == proposal->canvas->scene->player) {
        return FAIL(error, FAULT_INPUT, "the player has to stay at the top level");
    }
    if (!keep_entity_in_place(transfer, error)) {
        return false;
    }
    const Node *list = to->placement ? node_member(to->placement->node, "children") : NULL;
    if (!to->placement && !to->new_group) {
        list = proposal->canvas->scene->file.entities;
    }
    const char *name = item->name;
    const char *path = transfer->path;
    if (name && clashes(proposal, list, name)) {
        name = proposal_new_name(proposal, "entities", name);
        proposal_add(proposal, EDIT_RENAME, path, name);
        path = proposal_path(proposal, proposal_path_of(proposal, item->node->parent), name);
    }
    const uint32_t index = proposal_append_to(proposal, list);
    proposal_add(proposal, EDIT_MOVE, path, destination_path(proposal, to));
    map_put(&proposal->gone, hash_pointer(item->node), item->node);

    const char *parent = destination_path(proposal, to);
    const char *new_list = parent ? proposal_path(proposal, parent, "children") : "entities";
    const char *new_path = name ? proposal_path(proposal, new_list, name)
                                : arena_format(&proposal->arena, "%s.%u", new_list, index);
    proposal_note_path_change(proposal, transfer->path, new_path);
    proposal_select(proposal, new_path);
    return true;
}

/* A light or a camera names its parent. */
static bool mount(const Transfer *transfer, const Destination *to, Error *error)
{
    Proposal *proposal = transfer->proposal;
    const Subject *subject = &transfer->subject;
    Text name = {0};
    text_add(&name, to->new_group ? to->new_group : "");
    const bool is_nameless =
        to->placement && !names_add_reference(&name, &proposal->entity_names,
                                              proposal->canvas->scene, to->placement);
    const char *parent = arena_take_text(&proposal->arena, &name);
    if (is_nameless) {
        return FAIL(error, FAULT_INPUT, "give that entity a name of its own, for %s to call it by",
                    item_label(transfer->item));
    }
    const bool turns = !only_moves(transfer->new_from_old);
    if (subject->aim == AIM_BY_ROTATION && turns) {
        return FAIL(error, FAULT_INPUT, "give %s a target in place of its rotation first",
                    item_label(transfer->item));
    }
    proposal_set(proposal, transfer->path, "parent",
                 parent[0] != '\0' ? values_quote(&proposal->arena, parent) : "null");
    if (subject->has_position) {
        convert_value(transfer, "position", subject->position, transform_point);
    }
    if (subject->aim == AIM_BY_TARGET) {
        convert_value(transfer, "target", subject->aim_value, transform_point);
    } else if (subject->aim == AIM_BY_DIRECTION && turns) {
        convert_value(transfer, "direction", subject->aim_value, transform_vector);
    }
    if (transfer->item->kind == ITEM_CAMERA && turns) {
        convert_value(transfer, "up", ((const Camera *)transfer->item->record)->up,
                      transform_vector);
    }
    proposal_select(proposal, transfer->path);
    return true;
}

/* Returns false if it is not a thing that has a place and a parent. */
static bool can_be_carried(const Proposal *proposal, const Chosen *chosen, Subject *out)
{
    return selection_is_outermost(proposal->selection, chosen) && chosen->item.kind != ITEM_PART &&
           subject_of(proposal->canvas, chosen, out);
}

static bool transfer_one(Proposal *proposal, const Chosen *chosen, const Destination *to,
                         Error *error)
{
    Transfer transfer = {.proposal = proposal, .item = &chosen->item};
    if (!can_be_carried(proposal, chosen, &transfer.subject)) {
        return true;
    }
    transfer.path = proposal_path_of(proposal, chosen->item.node);
    transfer.new_from_old =
        glms_mat4_mul(glms_mat4_inv(to->world_from_parent), transfer.subject.world_from_parent);
    if (chosen->item.kind != ITEM_ENTITY) {
        return mount(&transfer, to, error);
    }
    if (!to->new_group && chosen->item.placement->parent == to->placement) {
        proposal_select(proposal, transfer.path); /* It is there already. */
        return true;
    }
    return move_entity(&transfer, to, error);
}

/* Lights and cameras go first, since a move mends the names that they then have. */
static bool transfer_selection(Proposal *proposal, const Destination *to, Error *error)
{
    static const ItemKind order[] = {ITEM_CAMERA, ITEM_LIGHT, ITEM_ENTITY};
    const Selection *selection = proposal->selection;
    if (!isfinite(glms_mat4_inv(to->world_from_parent).raw[0][0])) {
        return FAIL(error, FAULT_INPUT, "that entity has a scale of 0, so nothing can stay on it");
    }
    for (size_t turn = 0; turn < COUNT_OF(order); turn++) {
        for (size_t i = 0; i < selection->chosen.count; i++) {
            const Chosen *chosen = &selection->chosen.items[i];
            if (chosen->item.kind == order[turn] && !transfer_one(proposal, chosen, to, error)) {
                return false;
            }
        }
    }
    return true;
}

static Mat4 world_from(const Canvas *canvas, const Placement *placement)
{
    return placement ? entity_transform(canvas->scene, placement->first, &canvas->moment)
                     : glms_mat4_identity();
}

bool propose_parent(Proposal *proposal, const char *parent_path, Error *error)
{
    Item parent = {0};
    if (parent_path &&
        (!item_find(proposal->canvas->stage, parent_path, &parent) || parent.kind != ITEM_ENTITY)) {
        return FAIL(error, FAULT_INPUT, "only an entity can carry things");
    }
    const Destination to = {.placement = parent.placement,
                            .world_from_parent = world_from(proposal->canvas, parent.placement)};
    if (!transfer_selection(proposal, &to, error)) {
        return false;
    }
    if (!proposal->changes_selection) {
        return FAIL(
            error, FAULT_INPUT,
            "only an entity, a light, or a camera that is not looked through can have a parent");
    }
    return true;
}

bool propose_new_parent(Proposal *proposal, Error *error)
{
    const Selection *selection = proposal->selection;
    Destination to = {.new_group = proposal_new_name(proposal, "entities", "group")};
    Vec3 sum = VEC3(0, 0, 0);
    size_t count = 0;
    for (size_t i = 0; i < selection->chosen.count; i++) {
        const Chosen *chosen = &selection->chosen.items[i];
        Subject subject;
        if (can_be_carried(proposal, chosen, &subject)) {
            sum = glms_vec3_add(sum, subject.origin);
            count++;
            to.new_groups_parent =
                chosen->item.placement ? chosen->item.placement->parent : to.new_groups_parent;
        }
    }
    if (count == 0) {
        return FAIL(error, FAULT_INPUT, "select the entities or the lights to put in a group");
    }

    const Mat4 world_from_above = world_from(proposal->canvas, to.new_groups_parent);
    const Vec3 middle =
        transform_point(glms_mat4_inv(world_from_above), glms_vec3_divs(sum, (float)count));
    const Vec3 position = tidy_place(middle, VEC3(0, 0, 0));
    to.world_from_parent = glms_translate(world_from_above, position);
    const char *json = vec3_is_zero(position) ? "{}"
                                              : arena_format(&proposal->arena, "{\"position\": %s}",
                                                             proposal_vector(proposal, position));
    proposal_add(proposal, EDIT_SET, destination_path(proposal, &to), json);
    if (!transfer_selection(proposal, &to, error)) {
        return false;
    }
    proposal->selected.count = 0;
    proposal_select(proposal, destination_path(proposal, &to));
    return true;
}
