// Works out every pose, once a frame, as src/stage/puppet.c does one.
//
//   links    samples the clips, and places each link in its parent.
//   outputs  climbs the links to place each bone in the model, and samples each weight.
//   boxes    bounds each skinned mesh, for culling.
#include "curves.hlsli"
#include "entity.hlsli"
#include "raster/threads.hlsli"

Buffer<float4> earlier_rows : DIORAMA_REGISTER(t, SLOT_EARLIER);
RWBuffer<float4> out_rows : DIORAMA_REGISTER(u, WRITABLE_OUTPUT);

// What one thread is to make.
struct Job {
    ActorRow actor;
    uint3 first_slots; // Of its pose.
    uint item;         // Among the puppet's links, outputs or skins.
    float clock;
    float own_time, walk_time, walk_share;
};

// `step` has a 1 for the step that is running, and 0 for the others.
uint of_step(uint3 numbers, uint3 step)
{
    return numbers.x * step.x + numbers.y * step.y + numbers.z * step.z;
}

Job find_job(uint slot, uint3 step)
{
    uint low = 0;
    uint high = threads.row_count;
    [loop] while (high - low > 1) {
        uint middle = (low + high) / 2;
        bool is_reached = of_step(motion_rows[threads.first_row + middle * ACTOR_ROWS].xyz, step) <= slot;
        low = is_reached ? middle : low;
        high = is_reached ? high : middle;
    }
    uint row = threads.first_row + low * ACTOR_ROWS;
    ActorRow actor = {motion_rows[row], motion_rows[row + 1], motion_rows[row + 2]};
    uint in_actor = slot - of_step(actor.first_slots, step);
    uint pose = in_actor / of_step(actor.counts, step);

    Job job;
    job.actor = actor;
    job.first_slots = actor.first_slots + actor.counts * pose;
    job.item = in_actor % of_step(actor.counts, step);
    job.clock = load_extra(actor.first_extra, pose).clock;
    job.own_time = read_timer(actor.first_timer, job.clock);
    job.walk_time = read_timer(actor.first_timer + 1, job.clock);
    job.walk_share = actor.walks != 0 ? threads.walk_share : 0;
    return job;
}

void store_transform(uint slot, Transform t)
{
    uint at = TRANSFORM_ROWS * slot;
    out_rows[at] = t.x;
    out_rows[at + 1] = t.y;
    out_rows[at + 2] = t.z;
}

Transform load_motion_transform(uint row)
{
    Transform t = {asfloat(motion_rows[row]), asfloat(motion_rows[row + 1]),
                   asfloat(motion_rows[row + 2])};
    return t;
}

KeyedVector load_keyed_vector(uint row)
{
    uint4 words = motion_rows[row];
    KeyedVector keyed = {asfloat(words.xyz), words.w};
    return keyed;
}

// The rows' components fill the struct's members in order.
LinkRow load_link(uint row)
{
    uint4 translation = motion_rows[row + 3];
    uint4 scale = motion_rows[row + 5];
    LinkRow link = {load_motion_transform(row), asfloat(translation.xyz), translation.w,
                    asfloat(motion_rows[row + 4]), asfloat(scale.xyz), scale.w,
                    motion_rows[row + 6], motion_rows[row + 7], load_keyed_vector(row + 8),
                    load_keyed_vector(row + 9), load_keyed_vector(row + 10)};
    return link;
}

struct NodePose {
    float3 translation;
    float4 rotation;
    float3 scale;
};

NodePose pose_in_clip(LinkRow link, uint4 curves, float time)
{
    NodePose pose;
    pose.translation = sample_curve(curves.x, time, 0, float4(link.translation, 0)).xyz;
    pose.rotation = sample_turn(curves.y, time, link.rotation);
    pose.scale = sample_curve(curves.z, time, 0, float4(link.scale, 0)).xyz;
    return pose;
}

Transform pose_transform(NodePose pose)
{
    float4 q = pose.rotation;
    float3 x_row = float3(-q.y * q.y - q.z * q.z, q.x * q.y - q.z * q.w, q.x * q.z + q.y * q.w);
    float3 y_row = float3(q.x * q.y + q.z * q.w, -q.x * q.x - q.z * q.z, q.y * q.z - q.x * q.w);
    float3 z_row = float3(q.x * q.z - q.y * q.w, q.y * q.z + q.x * q.w, -q.x * q.x - q.y * q.y);
    Transform t;
    t.x = float4((float3(1, 0, 0) + 2 * x_row) * pose.scale, pose.translation.x);
    t.y = float4((float3(0, 1, 0) + 2 * y_row) * pose.scale, pose.translation.y);
    t.z = float4((float3(0, 0, 1) + 2 * z_row) * pose.scale, pose.translation.z);
    return t;
}

float3 sample_keyed(KeyedVector keyed, float clock)
{
    return sample_track(keyed.curve, clock, keyed.value);
}

[numthreads(THREAD_GROUP, 1, 1)]
void links_main(uint3 id : SV_DispatchThreadID)
{
    uint slot = thread_index(id);
    if (slot < threads.count) {
        Job job = find_job(slot, uint3(1, 0, 0));
        LinkRow link = load_link(job.actor.first_rows[STEP_LINKS] + job.item * LINK_ROWS);
        NodePose pose = pose_in_clip(link, link.own_curves, job.own_time);
        [branch] if (job.walk_share > 0) {
            NodePose walking = pose_in_clip(link, link.walk_curves, job.walk_time);
            pose.translation = lerp(pose.translation, walking.translation, job.walk_share);
            pose.rotation = turn_between(pose.rotation, walking.rotation, job.walk_share);
            pose.scale = lerp(pose.scale, walking.scale, job.walk_share);
        }
        Transform t = combine(link.before, pose_transform(pose));
        [branch] if (link.is_changed != 0) {
            t = combine(t, make_transform(sample_keyed(link.change_position, job.clock),
                                          sample_keyed(link.change_rotation, job.clock),
                                          sample_keyed(link.change_scale, job.clock)));
        }
        store_transform(slot, t);
    }
}

OutputRow load_output(uint row)
{
    uint4 second = motion_rows[row + 1];
    OutputRow output = {motion_rows[row], second.x, asfloat(second.y), second.zw,
                        load_motion_transform(row + 2)};
    return output;
}

Transform place_bone(Job job, OutputRow output)
{
    const uint parent_row = 3; // In a LinkRow.
    Transform t = output.link_from_bone;
    uint link = output.link;
    [loop] while (link != NO_SLOT) {
        t = combine(load_transform(earlier_rows, job.first_slots[STEP_LINKS] + link), t);
        link = motion_rows[job.actor.first_rows[STEP_LINKS] + link * LINK_ROWS + parent_row].w;
    }
    return t;
}

float sample_weight(Job job, OutputRow output)
{
    float own = sample_curve(output.own_curve, job.own_time, output.target, output.rest).x;
    float walking = sample_curve(output.walk_curve, job.walk_time, output.target, output.rest).x;
    return lerp(own, walking, job.walk_share);
}

[numthreads(THREAD_GROUP, 1, 1)]
void outputs_main(uint3 id : SV_DispatchThreadID)
{
    uint slot = thread_index(id);
    if (slot < threads.count) {
        Job job = find_job(slot, uint3(0, 1, 0));
        OutputRow output = load_output(job.actor.first_rows[STEP_OUTPUTS] + job.item * OUTPUT_ROWS);
        [branch] if (output.is_weight != 0) {
            out_rows[TRANSFORM_ROWS * slot] = sample_weight(job, output);
        } else {
            store_transform(slot, place_bone(job, output));
        }
    }
}

JointBoxRow load_joint_box(uint row)
{
    uint4 first = motion_rows[row];
    uint4 second = motion_rows[row + 1];
    JointBoxRow box = {asfloat(first.xyz), first.w, asfloat(second.xyz), second.w};
    return box;
}

[numthreads(THREAD_GROUP, 1, 1)]
void boxes_main(uint3 id : SV_DispatchThreadID)
{
    uint slot = thread_index(id);
    if (slot < threads.count) {
        Job job = find_job(slot, uint3(0, 0, 1));
        uint2 skin = motion_rows[job.actor.first_rows[STEP_BOXES] + job.item].xy;
        float3 low = HUGE;
        float3 high = -HUGE;
        [loop] for (uint i = 0; i < skin.y; i++) {
            JointBoxRow box = load_joint_box(skin.x + i * JOINT_BOX_ROWS);
            Transform t = NO_TRANSFORM;
            [branch] if (box.bone != NO_SLOT) {
                t = load_transform(earlier_rows, job.first_slots[STEP_OUTPUTS] + box.bone);
            }
            float3 center = apply(t, float4(box.center, 1));
            float3 reach = float3(dot(abs(t.x.xyz), box.half_size), dot(abs(t.y.xyz), box.half_size),
                                  dot(abs(t.z.xyz), box.half_size));
            low = min(low, center - reach);
            high = max(high, center + reach);
        }
        out_rows[POSED_BOX_ROWS * slot] = float4((low + high) / 2, 0);
        out_rows[POSED_BOX_ROWS * slot + 1] = float4((high - low) / 2, 0);
    }
}
