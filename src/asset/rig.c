#include "asset/rig.h"

#include <stdlib.h>
#include <string.h>

Mat4 node_pose_transform(NodePose pose)
{
    const versors rotation =
        glms_quat_init(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
    Mat4 transform = glms_scale(glms_quat_mat4(glms_quat_normalize(rotation)), pose.scale);
    transform.col[3] = glms_vec4(pose.translation, 1);
    return transform;
}

NodePose node_pose_of(Mat4 transform)
{
    NodePose pose = {.translation = glms_vec3(transform.col[3])};
    Mat4 turn = glms_mat4_identity();
    for (int axis = 0; axis < 3; axis++) {
        const Vec3 column = glms_vec3(transform.col[axis]);
        const float sign = axis == 0 && transform_mirrors(transform) ? -1.0F : 1.0F;
        pose.scale.raw[axis] = sign * glms_vec3_norm(column);
        turn.col[axis] = glms_vec4(glms_vec3_scale(vec3_direction(column), sign), 0);
    }
    const versors rotation = glms_mat4_quat(turn);
    pose.rotation = VEC4(rotation.x, rotation.y, rotation.z, rotation.w);
    return pose;
}

void influences_normalize(Influence *influences, uint32_t count)
{
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += influences[i].weight;
    }
    for (uint32_t i = 0; i < count && sum > 0; i++) {
        influences[i].weight = (float)(influences[i].weight / sum);
    }
}

float clip_last_time(const Clip *clip)
{
    float last = 0;
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const Curve *curve = &clip->channels[i].curve;
        last = fmaxf(last, curve->times[curve->key_count - 1]);
    }
    return last;
}

static Vec3 tangent_of(const Vertex *vertex)
{
    return VEC3(vertex->tangent[0], vertex->tangent[1], vertex->tangent[2]);
}

static void set_tangent(Vertex *vertex, Vec3 tangent)
{
    memcpy(vertex->tangent, &tangent, sizeof tangent);
}

static void morph(Mesh *mesh, const MeshRig *rig, const MorphTarget *target, float weight)
{
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        Vertex *vertex = &mesh->vertices.items[i];
        const uint32_t source = rig->file_vertices[i];
        if (target->positions) {
            vertex->position = vec3_along(vertex->position, target->positions[source], weight);
        }
        if (target->normals) {
            vertex->normal = vec3_along(vertex->normal, target->normals[source], weight);
        }
        if (target->tangents) {
            set_tangent(vertex, vec3_along(tangent_of(vertex), target->tangents[source], weight));
        }
    }
}

/* A vertex that no joint holds stays where it is. */
static Mat4 blend_joints(const Mat4 *joints, const Influence *influences, uint32_t count)
{
    Mat4 sum = glms_mat4_zero();
    for (uint32_t i = 0; i < count; i++) {
        for (int column = 0; column < 4 && influences[i].weight > 0; column++) {
            const Vec4 part = joints[influences[i].joint].col[column];
            sum.col[column] = glms_vec4_muladds(part, influences[i].weight, sum.col[column]);
        }
    }
    return sum.m33 == 0 ? glms_mat4_identity() : sum;
}

/* By the cofactor matrix, which stays right under shear. It turns the normal round in a mirror. */
static Vec3 transform_normal(Mat4 transform, Vec3 normal)
{
    const Vec3 x = glms_vec3(transform.col[0]);
    const Vec3 y = glms_vec3(transform.col[1]);
    const Vec3 z = glms_vec3(transform.col[2]);
    Vec3 result = glms_vec3_scale(glms_vec3_cross(y, z), normal.x);
    result = vec3_along(result, glms_vec3_cross(z, x), normal.y);
    return vec3_along(result, glms_vec3_cross(x, y), normal.z);
}

/* A mirror has turned every face inside out. */
static void turn_faces_round(Mesh *mesh)
{
    uint32_t *indices = mesh->indices.items;
    for (size_t first = 0; mesh_has_faces(mesh) && first < mesh->indices.count; first += 3) {
        const uint32_t second = indices[first + 1];
        indices[first + 1] = indices[first + 2];
        indices[first + 2] = second;
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        Vertex *vertex = &mesh->vertices.items[i];
        vertex->normal = glms_vec3_negate(vertex->normal);
        vertex->tangent[3] = -vertex->tangent[3];
    }
}

/* Release them with free. */
static Mat4 *place_joints(const MeshRig *rig, const Posture *posture)
{
    const Skin *skin = posture->skin;
    Mat4 *joints = NEW(Mat4, rig->joints_needed);
    for (uint32_t i = 0; i < rig->joints_needed; i++) {
        joints[i] =
            glms_mat4_mul(posture->model_from_nodes[skin->joints[i]], skin->joint_from_mesh[i]);
    }
    return joints;
}

static Mat4 vertex_transform(const MeshRig *rig, const Mat4 *joints, size_t vertex)
{
    const size_t first = (size_t)rig->file_vertices[vertex] * rig->influence_count;
    return blend_joints(joints, rig->influences + first, rig->influence_count);
}

bool rig_is_mirrored(const Mesh *mesh, const MeshRig *rig, const Posture *posture)
{
    Mat4 *joints = place_joints(rig, posture);
    bool any_mirrors = false;
    for (uint32_t i = 0; i < rig->joints_needed; i++) {
        any_mirrors = any_mirrors || transform_mirrors(joints[i]);
    }
    size_t mirrored_count = 0;
    for (size_t i = 0; any_mirrors && i < mesh->vertices.count; i++) {
        mirrored_count += transform_mirrors(vertex_transform(rig, joints, i)) ? 1 : 0;
    }
    free(joints);
    return mirrored_count > mesh->vertices.count / 2;
}

static void skin_mesh(Mesh *mesh, const MeshRig *rig, const Posture *posture)
{
    Mat4 *joints = place_joints(rig, posture);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        Vertex *vertex = &mesh->vertices.items[i];
        const Mat4 transform = vertex_transform(rig, joints, i);
        vertex->position = transform_point(transform, vertex->position);
        vertex->normal = transform_normal(transform, vertex->normal);
        set_tangent(vertex, transform_vector(transform, tangent_of(vertex)));
    }
    if (rig_is_mirrored(mesh, rig, posture)) {
        turn_faces_round(mesh);
    }
    free(joints);
}

Mesh *rig_pose_mesh(uint64_t key, const Mesh *mesh, const MeshRig *rig, const Posture *posture)
{
    Mesh *posed = mesh_copy_unfinished(key, mesh);
    for (uint32_t i = 0; i < MIN(rig->target_count, posture->weight_count); i++) {
        if (posture->weights[i] != 0) {
            morph(posed, rig, &rig->targets[i], posture->weights[i]);
        }
    }
    if (posture->skin && rig->influence_count > 0) {
        skin_mesh(posed, rig, posture);
    }
    for (size_t i = 0; i < posed->vertices.count; i++) {
        Vertex *vertex = &posed->vertices.items[i];
        vertex->normal = vec3_direction(vertex->normal);
        set_tangent(vertex, vec3_direction(tangent_of(vertex)));
    }
    if (rig->is_flat) {
        mesh_flatten(posed);
    }
    mesh_finish(posed);
    return posed;
}
