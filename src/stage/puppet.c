#include "stage/puppet.h"

#include <math.h>
#include <stdlib.h>

PoseTime actor_time(const Actor *actor, const Scene *scene, uint32_t entity, const Moment *moment)
{
    const double clock = entity_clock(scene, actor->placement, entity);
    const double own_time = moment->time + clock;
    const double walk_time = moment->walk_time + clock;
    return (PoseTime){
        .scene_time = own_time,
        .in_clip = {[CLIP_OWN] = (float)timing_playhead(&actor->timings[CLIP_OWN], own_time).time,
                    [CLIP_WALK] =
                        (float)timing_playhead(&actor->timings[CLIP_WALK], walk_time).time},
        .walk_share = actor->puppet->clips[CLIP_WALK] ? moment->walk_share : 0,
    };
}

static NodePose pose_in_clip(const Link *link, uint32_t clip, const PoseTime *time)
{
    const Curve *const *curves = link->curves[clip];
    NodePose pose = link->rest;
    if (curves[PATH_TRANSLATION]) {
        pose.translation =
            glms_vec3(curve_sample(curves[PATH_TRANSLATION], time->in_clip[clip], 0));
    }
    if (curves[PATH_ROTATION]) {
        pose.rotation = curve_sample(curves[PATH_ROTATION], time->in_clip[clip], 0);
    }
    if (curves[PATH_SCALE]) {
        pose.scale = glms_vec3(curve_sample(curves[PATH_SCALE], time->in_clip[clip], 0));
    }
    return pose;
}

static Mat4 parent_from_link(const Link *link, const PoseTime *time)
{
    NodePose pose = pose_in_clip(link, CLIP_OWN, time);
    if (time->walk_share > 0) {
        const NodePose walking = pose_in_clip(link, CLIP_WALK, time);
        pose.translation = glms_vec3_lerp(pose.translation, walking.translation, time->walk_share);
        pose.rotation = turn_between(pose.rotation, walking.rotation, time->walk_share);
        pose.scale = glms_vec3_lerp(pose.scale, walking.scale, time->walk_share);
    }
    const Mat4 posed = glms_mat4_mul(link->before, node_pose_transform(pose));
    if (!link->change) {
        return posed;
    }
    PartDef change = *link->change;
    fields_at_time(&part_table, &change, time->scene_time, false);
    return glms_mat4_mul(posed, transform_make(change.position, change.rotation, change.scale));
}

Mat4 puppet_place_bone(const Puppet *puppet, Bone bone, const PoseTime *time)
{
    Mat4 transform = bone.link_from_bone;
    for (uint32_t at = bone.link; at != NO_SLOT; at = puppet->links.items[at].parent) {
        transform = glms_mat4_mul(parent_from_link(&puppet->links.items[at], time), transform);
    }
    return transform;
}

static bool has_odd_negatives(Vec3 scale)
{
    return ((scale.x < 0) != (scale.y < 0)) != (scale.z < 0);
}

/* By the signs alone, since a scale may be 0 at any one moment. */
bool puppet_mirrors(const Puppet *puppet, Bone bone)
{
    bool mirrors = transform_mirrors(bone.link_from_bone);
    for (uint32_t at = bone.link; at != NO_SLOT; at = puppet->links.items[at].parent) {
        const Link *link = &puppet->links.items[at];
        mirrors ^= transform_mirrors(link->before);
        mirrors ^= has_odd_negatives(pose_in_clip(link, CLIP_OWN, &(PoseTime){0}).scale);
        mirrors ^= link->change && has_odd_negatives(link->change->scale);
    }
    return mirrors;
}

static float weight_in_clip(const Weight *weight, uint32_t clip, const PoseTime *time)
{
    const Curve *curve = weight->curves[clip];
    return curve ? curve_sample(curve, time->in_clip[clip], weight->target).x : weight->rest;
}

/* Each is model from link. Release them with free. */
static Mat4 *place_links(const Puppet *puppet, const PoseTime *time)
{
    Mat4 *links = NEW(Mat4, puppet->links.count);
    for (size_t i = 0; i < puppet->links.count; i++) {
        const Link *link = &puppet->links.items[i];
        links[i] = parent_from_link(link, time);
        if (link->parent != NO_SLOT) {
            links[i] = glms_mat4_mul(links[link->parent], links[i]);
        }
    }
    return links;
}

BendPose puppet_pose_bend(const Puppet *puppet, const Bend *bend, const PoseTime *time)
{
    const BendPose pose = {.joints = NEW(Mat4, bend->joint_count),
                           .weights = NEW(float, bend->weight_count)};
    Mat4 *links = bend->joint_count > 0 ? place_links(puppet, time) : NULL;
    for (uint32_t i = 0; i < bend->joint_count; i++) {
        const Bone bone = puppet->outputs.items[bend->first_joint + i].bone;
        pose.joints[i] = bone.link == NO_SLOT
                             ? bone.link_from_bone
                             : glms_mat4_mul(links[bone.link], bone.link_from_bone);
    }
    free(links);
    for (uint32_t i = 0; i < bend->weight_count; i++) {
        const Weight *weight = &puppet->outputs.items[bend->first_weight + i].weight;
        pose.weights[i] = glm_lerp(weight_in_clip(weight, CLIP_OWN, time),
                                   weight_in_clip(weight, CLIP_WALK, time), time->walk_share);
    }
    return pose;
}

static Mat4 joint_box_transform(const Bend *bend, const BendPose *pose, const JointBox *box)
{
    return box->bone == NO_SLOT ? glms_mat4_identity()
                                : pose->joints[box->bone - bend->first_joint];
}

static Box skinned_box(const Puppet *puppet, const Bend *bend, const PoseTime *time)
{
    BendPose pose = puppet_pose_bend(puppet, bend, time);
    Box box = box_empty();
    for (uint32_t i = 0; i < bend->joint_box_count; i++) {
        const JointBox *joint = &bend->joint_boxes[i];
        box = box_union(box, box_transform(joint->box, joint_box_transform(bend, &pose, joint)));
    }
    bend_pose_release(&pose);
    return box;
}

PlacedBox part_place(const Part *part, const Mesh *mesh, const Scene *scene, uint32_t entity,
                     const Moment *moment)
{
    PlacedBox placed = {.box = mesh->bounds, .entity_from_box = part->entity_from_mesh};
    if (!part->actor) {
        return placed;
    }
    const Puppet *puppet = part->actor->puppet;
    const PoseTime time = actor_time(part->actor, scene, entity, moment);
    if (part->bend) {
        placed.box = bend_is_skinned(part->bend) ? skinned_box(puppet, part->bend, &time)
                                                 : part->bend->morphed;
    }
    if (part->bone != NO_SLOT) {
        const Mat4 bone = puppet_place_bone(puppet, puppet->outputs.items[part->bone].bone, &time);
        placed.entity_from_box = glms_mat4_mul(placed.entity_from_box, bone);
    }
    return placed;
}

/* All within the radius of a box. Putting a box round it at each link would swell it every time. */
typedef struct Swept {
    Box box;
    float radius;
} Swept;

static Swept transformed(Swept swept, Mat4 transform)
{
    return (Swept){.box = box_transform(swept.box, transform),
                   .radius = swept.radius * transform_stretch(transform)};
}

/* `still` turns and scales it, unless the reach says that those change. */
static Swept moved(Swept swept, const LinkReach *reach, Mat4 still)
{
    if (reach->turns_or_scales) {
        swept = (Swept){.radius = (box_reach(swept.box) + swept.radius) * reach->most_scale};
    } else {
        still.col[3] = VEC4(0, 0, 0, 1);
        swept = transformed(swept, still);
    }
    swept.box.low = glms_vec3_add(swept.box.low, reach->translations.low);
    swept.box.high = glms_vec3_add(swept.box.high, reach->translations.high);
    return swept;
}

static Swept changed(Swept swept, const PartDef *change)
{
    PartDef least = *change;
    PartDef most = *change;
    fields_at_least(&part_table, &least);
    fields_at_most(&part_table, &most);
    const Vec3 scales = glms_vec3_maxv(glms_vec3_abs(least.scale), glms_vec3_abs(most.scale));
    const LinkReach reach = {
        .translations = {.low = least.position, .high = most.position},
        .most_scale = glms_vec3_max(scales),
        .turns_or_scales =
            TRACK_OF(part_table, change, rotation) || TRACK_OF(part_table, change, scale),
    };
    return moved(swept, &reach, transform_make(change->position, change->rotation, change->scale));
}

Box puppet_sweep(const Puppet *puppet, Bone bone, Box box)
{
    Swept swept = transformed((Swept){.box = box}, bone.link_from_bone);
    for (uint32_t at = bone.link; at != NO_SLOT; at = puppet->links.items[at].parent) {
        const Link *link = &puppet->links.items[at];
        if (link->change) {
            swept = changed(swept, link->change);
        }
        swept = moved(swept, &link->reach, node_pose_transform(link->rest));
        swept = transformed(swept, link->before);
    }
    return box_grow(swept.box, swept.radius);
}
