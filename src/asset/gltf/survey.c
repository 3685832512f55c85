/* Finds the scene's nodes and meshes, refuses a cycle, and reads the materials as it meets them.
 *
 * Scenes know a material that has no name as "material N", by the order in which version 1.0 met
 * them, so that order stays: a node's children come before its own mesh; the nodes of skins and
 * clips come after the scene's; and the default material follows all those. */
#include "asset/gltf/reader.h"

#include <stdlib.h>

typedef enum Progress { UNVISITED, ON_PATH, VISITED } Progress;

typedef struct Visit {
    uint32_t node;
    const Node *next_child;
} Visit;

typedef struct Survey {
    Gltf *gltf;
    uint8_t *progress; /* For each node. */
    bool is_in_scene;
    ARRAY(Visit) path; /* A file's tree may be deeper than the stack. */
} Survey;

static void list_mesh(Survey *survey, const Node *node)
{
    Gltf *gltf = survey->gltf;
    const uint32_t index = gltf_index(gltf, gltf_member(node, "mesh"), &gltf->meshes);
    if (index == NO_INDEX || gltf->mesh_spans[index].is_listed) {
        return;
    }
    MeshSpan *span = &gltf->mesh_spans[index];
    *span = (MeshSpan){.first = (uint32_t)gltf->primitives.count, .is_listed = true};
    const GltfList primitives = gltf_list(gltf, gltf->meshes.items[index], "primitives");
    for (uint32_t i = 0; i < primitives.count; i++) {
        const Node *json = primitives.items[i];
        gltf_material(gltf, gltf_index(gltf, gltf_member(json, "material"), &gltf->materials));
        if (survey->is_in_scene) {
            ARRAY_PUSH(gltf->primitives, (GltfPrimitive){.json = json});
            span->count++;
        }
    }
}

static void enter(Survey *survey, uint32_t node)
{
    Gltf *gltf = survey->gltf;
    if (node != NO_INDEX && survey->progress[node] == UNVISITED) {
        const Node *children = gltf_array(gltf, gltf->nodes.items[node], "children");
        survey->progress[node] = ON_PATH;
        ARRAY_PUSH(survey->path, (Visit){.node = node, .next_child = node_first(children)});
    }
}

static void walk(Survey *survey, uint32_t top)
{
    Gltf *gltf = survey->gltf;
    enter(survey, top);
    while (survey->path.count > 0 && !gltf->failed) {
        Visit *visit = &survey->path.items[survey->path.count - 1];
        const Node *named_at = visit->next_child;
        if (!named_at) {
            list_mesh(survey, gltf->nodes.items[visit->node]);
            survey->progress[visit->node] = VISITED;
            survey->path.count--;
            continue;
        }
        visit->next_child = named_at->next;
        const uint32_t child = gltf_index(gltf, named_at, &gltf->nodes);
        if (child != NO_INDEX && survey->progress[child] == ON_PATH) {
            gltf_fail(gltf, named_at, "nodes[%u] is among its own descendants", child);
        }
        enter(survey, child);
    }
}

/* With no scene, a file is a library of nodes, and all are shown. */
static void list_parentless_nodes(Gltf *gltf)
{
    bool *is_child = ARENA_NEW(&gltf->arena, bool, gltf->nodes.count);
    for (uint32_t i = 0; i < gltf->nodes.count; i++) {
        const Node *children = gltf_array(gltf, gltf->nodes.items[i], "children");
        for (const Node *child = node_first(children); child; child = child->next) {
            const uint32_t index = gltf_index(gltf, child, &gltf->nodes);
            if (index != NO_INDEX) {
                is_child[index] = true;
            }
        }
    }
    for (uint32_t i = 0; i < gltf->nodes.count; i++) {
        if (!is_child[i]) {
            ARRAY_PUSH(gltf->top_nodes, i);
        }
    }
}

static void list_top_nodes(Gltf *gltf)
{
    if (gltf->scenes.count == 0) {
        list_parentless_nodes(gltf);
        return;
    }
    const Node *chosen = gltf_member(gltf->root, "scene");
    const Node *scene = chosen ? gltf_item(gltf, chosen, &gltf->scenes) : gltf->scenes.items[0];
    for (const Node *top = node_first(gltf_array(gltf, scene, "nodes")); top; top = top->next) {
        const uint32_t index = gltf_index(gltf, top, &gltf->nodes);
        ARRAY_PUSH(gltf->top_nodes, index);
    }
}

/* A wrong index is left for the steps that read skins and clips. */
static void walk_if_valid(Survey *survey, const Node *index)
{
    double number = -1;
    if (index && node_number(index, &number) && number >= 0 && number < survey->gltf->nodes.count) {
        walk(survey, (uint32_t)number);
    }
}

static void walk_rigs(Survey *survey)
{
    const Gltf *gltf = survey->gltf;
    for (uint32_t i = 0; i < gltf->skins.count; i++) {
        const Node *joints = gltf_member(gltf->skins.items[i], "joints");
        for (const Node *joint = node_first(joints); joint; joint = joint->next) {
            walk_if_valid(survey, joint);
        }
    }
    for (uint32_t i = 0; i < gltf->animations.count; i++) {
        const Node *channels = gltf_member(gltf->animations.items[i], "channels");
        for (const Node *channel = node_first(channels); channel; channel = channel->next) {
            walk_if_valid(survey, gltf_member(gltf_member(channel, "target"), "node"));
        }
    }
}

void gltf_survey(Gltf *gltf)
{
    Survey survey = {.gltf = gltf,
                     .progress = ARENA_NEW(&gltf->arena, uint8_t, gltf->nodes.count),
                     .is_in_scene = true};
    list_top_nodes(gltf);
    for (size_t i = 0; i < gltf->top_nodes.count; i++) {
        walk(&survey, gltf->top_nodes.items[i]);
    }
    survey.is_in_scene = false;
    walk_rigs(&survey);
    free(survey.path.items);
    gltf_add_default_material(gltf);

    Model *model = gltf->model;
    for (size_t i = 0; i < gltf->primitives.count; i++) {
        const Node *material = gltf_member(gltf->primitives.items[i].json, "material");
        const uint32_t index = gltf_material(gltf, gltf_index(gltf, material, &gltf->materials));
        ARRAY_PUSH(model->meshes, (ModelMesh){.material = index});
    }
}
