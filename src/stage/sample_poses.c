/* Samples the poses that a stage gives a mesh, for its levels of detail to be fitted to. */
#include "stage/staging.h"

#include <stdlib.h>

enum { POSES_IN_CLIP = 12 };

typedef struct Sampler {
    const Stage *stage;
    Map seen; /* Bends. */
    SampledPoses sampled;
} Sampler;

static void add_pose(Sampler *sampler, const Part *part, const PoseTime *time)
{
    const Bend *bend = part->bend;
    const BendPose pose = puppet_pose_bend(part->actor->puppet, bend, time);
    sampler->sampled.key =
        hash_bytes(sampler->sampled.key, pose.joints, bend->joint_count * sizeof *pose.joints);
    sampler->sampled.key =
        hash_bytes(sampler->sampled.key, pose.weights, bend->weight_count * sizeof *pose.weights);
    ARRAY_PUSH(sampler->sampled.poses, pose);
}

/* Evenly through each of its clips, and through the duration for its keyed parts. */
static void add_poses(Sampler *sampler, const Part *part)
{
    for (uint32_t clip = 0; clip < CLIPS_AT_ONCE; clip++) {
        const bool is_played = clip == CLIP_OWN || part->actor->puppet->clips[clip];
        for (uint32_t i = 0; is_played && i < POSES_IN_CLIP; i++) {
            const double share = (double)i / (POSES_IN_CLIP - 1);
            PoseTime time = {.scene_time = share * stage_duration(sampler->stage),
                             .walk_share = clip == CLIP_WALK ? 1 : 0};
            time.in_clip[clip] = (float)(share * part->actor->timings[clip].span);
            add_pose(sampler, part, &time);
        }
    }
}

SampledPoses stage_sample_poses(const Stage *stage, const Binding *binding)
{
    Sampler sampler = {.stage = stage};
    for (size_t i = 0; i < stage->parts.count; i++) {
        const Part *part = &stage->parts.items[i];
        const bool is_bent = part->actor && part->bend && part->bend->binding == binding;
        if (is_bent && !map_get(&sampler.seen, hash_pointer(part->bend))) {
            map_put(&sampler.seen, hash_pointer(part->bend), part);
            add_poses(&sampler, part);
        }
    }
    map_release(&sampler.seen);
    return sampler.sampled;
}

void sampled_poses_release(SampledPoses *sampled)
{
    for (size_t i = 0; i < sampled->poses.count; i++) {
        bend_pose_release(&sampled->poses.items[i]);
    }
    free(sampled->poses.items);
}
