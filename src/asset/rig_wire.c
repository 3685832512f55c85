#include "asset/rig_wire.h"

/* A list whose length both ends know. */
static const void *wire_list(Wire *wire, Model *model, const void *items, size_t count, size_t size)
{
    size_t sent = count;
    const void *list = wire_items(wire, &model->arena, items, &sent, size);
    wire_require(wire, sent == count);
    return list;
}

/* An imported model has one at most. */
static void wire_skin(Wire *wire, Model *model, Skin *skin)
{
    for (size_t i = 0; i < model->nodes.count; i++) {
        if (model->nodes.items[i].skin) {
            *skin = *model->nodes.items[i].skin;
        }
    }
    WIRE_VALUE(wire, skin->joint_count);
    skin->joints = wire_list(wire, model, skin->joints, skin->joint_count, sizeof(uint32_t));
    skin->joint_from_mesh =
        wire_list(wire, model, skin->joint_from_mesh, skin->joint_count, sizeof(Mat4));
    for (uint32_t i = 0; i < skin->joint_count && !wire->failed; i++) {
        wire_require(wire, skin->joints[i] < model->nodes.count);
    }
}

static const Vec3 *wire_offsets(Wire *wire, Model *model, const Vec3 *offsets, uint32_t count)
{
    bool has_any = offsets != NULL;
    wire_flag(wire, &has_any);
    return has_any ? wire_list(wire, model, offsets, count, sizeof(Vec3)) : NULL;
}

static void wire_targets(Wire *wire, Model *model, MeshRig *rig)
{
    size_t count = rig->target_count;
    wire_count(wire, &count, sizeof(MorphTarget));
    MorphTarget *targets = ARENA_NEW(&model->arena, MorphTarget, count);
    for (size_t i = 0; i < count && !wire->failed; i++) {
        const MorphTarget sent = wire_receives(wire) ? (MorphTarget){0} : rig->targets[i];
        targets[i].positions = wire_offsets(wire, model, sent.positions, rig->file_vertex_count);
        targets[i].normals = wire_offsets(wire, model, sent.normals, rig->file_vertex_count);
    }
    rig->targets = targets;
    rig->target_count = (uint32_t)count;
}

static void wire_rig(Wire *wire, Model *model, const Mesh *mesh, const Skin *skin, MeshRig *rig)
{
    WIRE_VALUE(wire, rig->file_vertex_count);
    WIRE_VALUE(wire, rig->influence_count);
    WIRE_VALUE(wire, rig->joints_needed);
    wire_require(wire, rig->joints_needed <= skin->joint_count);

    rig->file_vertices =
        wire_list(wire, model, rig->file_vertices, mesh->vertices.count, sizeof(uint32_t));
    for (size_t i = 0; i < mesh->vertices.count && !wire->failed; i++) {
        wire_require(wire, rig->file_vertices[i] < rig->file_vertex_count);
    }
    const size_t count = (size_t)rig->file_vertex_count * rig->influence_count;
    rig->influences = wire_list(wire, model, rig->influences, count, sizeof(Influence));
    for (size_t i = 0; i < count && !wire->failed; i++) {
        const Influence influence = rig->influences[i];
        wire_require(wire, influence.joint < rig->joints_needed && influence.weight >= 0 &&
                               influence.weight <= 1);
    }
    wire_targets(wire, model, rig);
}

static void wire_mesh_rigs(Wire *wire, Model *model, const Skin *skin)
{
    for (size_t i = 0; i < model->meshes.count && !wire->failed; i++) {
        ModelMesh *slot = &model->meshes.items[i];
        bool has_rig = slot->rig != NULL;
        wire_flag(wire, &has_rig);
        if (has_rig && slot->mesh) {
            MeshRig *rig = ARENA_NEW(&model->arena, MeshRig, 1);
            *rig = slot->rig ? *slot->rig : (MeshRig){0};
            wire_rig(wire, model, slot->mesh, skin, rig);
            slot->rig = rig;
        }
    }
}

static void wire_node_rigs(Wire *wire, Model *model, const Skin *skin)
{
    for (size_t i = 0; i < model->nodes.count && !wire->failed; i++) {
        ModelNode *node = &model->nodes.items[i];
        WIRE_VALUE(wire, node->pose);
        bool is_skinned = node->skin != NULL;
        wire_flag(wire, &is_skinned);
        node->skin = is_skinned ? skin : NULL;
        for (uint32_t mesh = 0; is_skinned && mesh < node->mesh_count; mesh++) {
            const MeshRig *rig = model->meshes.items[node->meshes[mesh]].rig;
            wire_require(wire, rig && rig->influence_count > 0);
        }
    }
}

static void wire_channel(Wire *wire, Model *model, Channel *channel)
{
    Curve *curve = &channel->curve;
    WIRE_VALUE(wire, channel->node);
    WIRE_VALUE(wire, channel->path);
    WIRE_VALUE(wire, curve->key_count);
    WIRE_VALUE(wire, curve->width);
    curve->ease = EASE_LINEAR;
    curve->is_turn = channel->path == PATH_ROTATION;
    const uint32_t usual_width = curve->is_turn ? 4 : 3;
    wire_require(wire, channel->node < model->nodes.count && channel->path <= PATH_WEIGHTS);
    wire_require(wire, curve->key_count > 0 && curve->width > 0);
    wire_require(wire, channel->path == PATH_WEIGHTS || curve->width == usual_width);
    curve->times = wire_list(wire, model, curve->times, curve->key_count, sizeof(float));
    curve->values = wire_list(wire, model, curve->values, curve_value_count(curve), sizeof(float));
}

static void wire_clip(Wire *wire, Model *model, Clip *clip)
{
    wire_string(wire, &model->arena, &clip->name);
    WIRE_VALUE(wire, clip->duration);
    size_t count = clip->channel_count;
    wire_count(wire, &count, sizeof(Channel));
    Channel *channels = ARENA_NEW(&model->arena, Channel, count);
    for (size_t i = 0; i < count && !wire->failed; i++) {
        channels[i] = wire_receives(wire) ? (Channel){0} : clip->channels[i];
        wire_channel(wire, model, &channels[i]);
    }
    clip->channels = channels;
    clip->channel_count = (uint32_t)count;
}

/* Every node has the same skin, so each mesh is bent once. `bent` has one for each mesh. */
static void bend_at_rest(Model *model, ModelNode *node, const Mat4 *model_from_nodes,
                         const Mesh **bent)
{
    node->at_rest = ARENA_NEW(&model->arena, const Mesh *, node->mesh_count);
    for (uint32_t i = 0; i < node->mesh_count; i++) {
        const uint32_t index = node->meshes[i];
        if (!bent[index]) {
            const ModelMesh *slot = &model->meshes.items[index];
            const Posture posture = {.skin = node->skin, .model_from_nodes = model_from_nodes};
            const uint64_t key = hash_string(slot->mesh->shared.key, "at rest");
            Mesh *mesh = rig_pose_mesh(key, slot->mesh, slot->rig, &posture);
            mesh_weld(mesh);
            bent[index] = mesh;
            ARRAY_PUSH(model->posed_meshes, mesh);
        }
        node->at_rest[i] = bent[index];
    }
}

static void stand_at_rest(Model *model)
{
    Mat4 *model_from_nodes = ARENA_NEW(&model->arena, Mat4, model->nodes.count);
    for (size_t i = 0; i < model->nodes.count; i++) {
        model_from_nodes[i] = model->nodes.items[i].model_from_node;
    }
    const Mesh **bent = ARENA_NEW(&model->arena, const Mesh *, model->meshes.count);
    model->bounds = box_empty();
    for (size_t i = 0; i < model->nodes.count; i++) {
        ModelNode *node = &model->nodes.items[i];
        if (node->skin) {
            bend_at_rest(model, node, model_from_nodes, bent);
        }
        for (uint32_t mesh = 0; mesh < node->mesh_count; mesh++) {
            const Box unbent = model->meshes.items[node->meshes[mesh]].mesh->bounds;
            const Box box = node->skin ? node->at_rest[mesh]->bounds
                                       : box_transform(unbent, node->model_from_node);
            model->bounds = box_union(model->bounds, box);
        }
    }
}

void wire_rigs(Wire *wire, Model *model)
{
    Skin *skin = ARENA_NEW(&model->arena, Skin, 1);
    wire_skin(wire, model, skin);
    wire_mesh_rigs(wire, model, skin);
    wire_node_rigs(wire, model, skin);
    WIRE_ROOM(wire, model->clips);
    for (size_t i = 0; i < model->clips.count && !wire->failed; i++) {
        wire_clip(wire, model, &model->clips.items[i]);
    }
    if (wire_receives(wire) && !wire->failed && skin->joint_count > 0) {
        stand_at_rest(model);
    }
}
