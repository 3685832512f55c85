/* Proposes new things. Each stands at a round place near the middle of the view. */
#include "viewer/building/proposal.h"

#include "edit/restate.h"
#include "scene/values.h"

#include <math.h>

enum { LIGHT_HEIGHT_POINTS = 110 }; /* Above that place. */
#define FINEST_SHARE 0.002F         /* A camera's place is rounded to this share of its distance. */

static float snap(float value, float step)
{
    return round_to_step(nearest_multiple(value, step), step);
}

static Vec3 middle_of_view(const Canvas *canvas)
{
    const Vec3 target = canvas->camera_target;
    const float step = canvas_snap_step(canvas, target);
    return VEC3(snap(target.x, step), snap(target.y, step), snap(target.z, step));
}

/* Or null. */
static const Item *selected_group(const Proposal *proposal)
{
    const Item *item = proposal->selection->item;
    return item && item->kind == ITEM_ENTITY && !item->placement->mesh ? item : NULL;
}

static void add_item(Proposal *proposal, const char *list, const char *name, const char *json)
{
    const char *path = proposal_path(proposal, list, name);
    proposal_add(proposal, EDIT_SET, path, json);
    proposal_select(proposal, path);
}

void propose_entity(Proposal *proposal, const char *name, const char *members)
{
    const Item *group = selected_group(proposal);
    const Vec3 position = group ? VEC3(0, 0, 0) : middle_of_view(proposal->canvas);
    Text json = {0};
    text_format(&json, "{%s", members);
    if (!vec3_is_zero(position)) {
        text_format(&json, "%s\"position\": %s", members[0] != '\0' ? ", " : "",
                    proposal_vector(proposal, position));
    }
    text_add(&json, "}");
    const char *list = group
                           ? proposal_path(proposal, item_path(&proposal->arena, group), "children")
                           : "entities";
    add_item(proposal, list, proposal_new_name(proposal, "entities", name), json.data);
    text_release(&json);
}

void propose_shape(Proposal *proposal, uint32_t shape)
{
    const char *word = shape_words[shape];
    const bool is_a_meshs_name = node_named(proposal->canvas->scene->file.meshes, word) != NULL;
    const char *form = is_a_meshs_name ? "\"mesh\": {\"shape\": \"%s\"}" : "\"mesh\": \"%s\"";
    propose_entity(proposal, word, arena_format(&proposal->arena, form, word));
}

void propose_group(Proposal *proposal)
{
    propose_entity(proposal, "group", "");
}

/* It is as bright at the middle of the view as a sun of intensity 1. */
static void add_lamp_members(Proposal *proposal, uint32_t type, Text *json)
{
    const Canvas *canvas = proposal->canvas;
    const float step = canvas_snap_step(canvas, canvas->camera_target);
    const float height =
        snap(canvas_world_length(canvas, canvas->camera_target, LIGHT_HEIGHT_POINTS), step);
    Vec3 position = middle_of_view(canvas);
    position.y = snap(position.y + height, step);
    const float intensity = round_to_step(height * height, height * height / 10);
    text_format(json, "\"position\": %s, \"intensity\": %s", proposal_vector(proposal, position),
                number_text(intensity).digits);
    if (type == LIGHT_AREA) {
        text_format(json, ", \"size\": %s", number_text(snap(height / 2, step)).digits);
    }
}

void propose_light(Proposal *proposal, uint32_t type)
{
    static const char *const names[] = {[LIGHT_DIRECTIONAL] = "sun",
                                        [LIGHT_POINT] = "bulb",
                                        [LIGHT_SPOT] = "spot",
                                        [LIGHT_AREA] = "panel"};
    Text json = {0};
    text_format(&json, "{\"type\": \"%s\", ", light_words[type]);
    if (type == LIGHT_DIRECTIONAL) {
        text_add(&json, "\"direction\": [1, -2, 1.5]");
    } else {
        add_lamp_members(proposal, type, &json);
    }
    text_add(&json, ", \"shadows\": true}");
    add_item(proposal, "lights", proposal_new_name(proposal, "lights", names[type]), json.data);
    text_release(&json);
    if (!proposal->canvas->scene->file.lights) {
        proposal->remark = "The scene has a light of its own now, so the two default ones are off.";
    }
}

static const char *rounded_vector(Proposal *proposal, Vec3 value, float step)
{
    return proposal_vector(proposal,
                           VEC3(round_to_step(value.x, step), round_to_step(value.y, step),
                                round_to_step(value.z, step)));
}

/* A named camera starts from the scene's own, so it says only how it differs, and is carried by the
 * same entity. */
void propose_camera(Proposal *proposal)
{
    const Canvas *canvas = proposal->canvas;
    const Camera *base = &canvas->scene->file.camera;
    Camera view = *proposal->view;
    camera_transform(&view,
                     glms_mat4_inv(mount_transform(canvas->stage, base->mount, &canvas->moment)));
    const float step = glms_vec3_distance(view.position, view.target) * FINEST_SHARE;
    Text json = {0};
    text_format(&json, "{\"position\": %s, \"target\": %s",
                rounded_vector(proposal, view.position, step),
                rounded_vector(proposal, view.target, step));
    const bool is_flat = view.projection == PROJECTION_ORTHOGRAPHIC;
    if (view.projection != base->projection) {
        text_format(&json, ", \"projection\": \"%s\"",
                    table_find(&camera_table, "projection")->words[view.projection]);
    }
    const float lens = is_flat ? view.height : view.fov_degrees;
    if (lens != (is_flat ? base->height : base->fov_degrees)) {
        text_format(&json, ", \"%s\": %s", is_flat ? "height" : "fov",
                    number_text(round_to_step(lens, lens * FINEST_SHARE)).digits);
    }
    text_add(&json, "}");
    add_item(proposal, "cameras", proposal_new_name(proposal, "cameras", "view"), json.data);
    text_release(&json);
}

/* One that the selection has in place becomes the new one, so that nothing changes in the picture.
 */
static const char *first_values_of_material(Proposal *proposal)
{
    const Item *item = proposal->selection->item;
    const Node *own =
        item && item_wears_material(item) ? node_member(item->node, "material") : NULL;
    if (!node_is(own, NODE_OBJECT)) {
        return "{}";
    }
    const Role role = role_of_node(&proposal->canvas->scene->document.value_roles, own);
    return restate_value(&proposal->arena, own, role, "");
}

void propose_material(Proposal *proposal)
{
    const Selection *selection = proposal->selection;
    const char *name = proposal_new_name(proposal, "materials", "material");
    const char *path = proposal_path(proposal, "materials", name);
    proposal_add(proposal, EDIT_SET, path, first_values_of_material(proposal));
    for (size_t i = 0; i < selection->chosen.count; i++) {
        const Chosen *chosen = &selection->chosen.items[i];
        if (chosen->is_found && item_wears_material(&chosen->item)) {
            proposal_set(proposal, item_path(&proposal->arena, &chosen->item), "material",
                         values_quote(&proposal->arena, name));
        }
    }
    if (proposal->ops.count == 1) {
        proposal_select(proposal, path);
    }
}

void propose_sky(Proposal *proposal, const char *json)
{
    proposal_set(proposal, "environment", "sky", json);
    proposal_select(proposal, "environment");
}
