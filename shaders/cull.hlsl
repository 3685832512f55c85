// Picks which instances of a batch to draw, and at which level of detail, keeping their order.
//
// Verdicts are packed into words of 32 instances. Counts are summed over blocks of 64 words, twice,
// and each word then finds its place from those sums: no atomics, so the order never varies.
#include "entity.hlsli"

static const uint FAN = 64, WORD_SIZE = 3, LEVELS = 4;
static const uint PHASE_ALL = 0, PHASE_REMEMBERED = 1, PHASE_REVEALED = 2, PHASE_UNHIDDEN = 3;

cbuffer Cull : register(b1, space1) {
    float4 cull_spare;
    float3 box_center;
    uint first_instance;
    float3 box_half;
    uint instance_count;
    float4 level_errors; // In pixels, at distance and scale 1.
    uint4 level_firsts;
    uint4 level_counts;
    uint phase;
    uint reversed;
    uint tests_frustum;
    float edge_margin; // How far from a pixel's centre its samples lie.
    uint3 count_starts; // Where each tier of counts begins.
    uint word_count;
    uint sum_tier;
    uint pyramid_taps; // Along each side of a footprint.
    uint tallies;
    uint cull_padding;
    uint4 pyramid_levels[14]; // Width and start.
};

Buffer<uint2> instances : register(t17, space1);
Buffer<float> pyramid : register(t18, space1);
RWBuffer<uint> words : register(u0, space1); // Drawn, and two bits of level.
RWBuffer<uint> counts : register(u1, space1); // One a level.
RWBuffer<uint> history : register(u2, space1); // What was visible when last tested.
RWBuffer<uint> drawn : register(u3, space1);
RWBuffer<uint> arguments : register(u4, space1);
RWBuffer<uint> tally : register(u5, space1);

uint2 instance_at(uint position)
{
    return instances[first_instance + (reversed != 0 ? instance_count - 1 - position : position)];
}

// Whether every sample that the rectangle covers already holds something nearer.
bool is_hidden(float2 low, float2 high, float nearest)
{
    float2 first = max(ceil((float2(low.x, -high.y) * 0.5 + 0.5) * view_size - 0.5 - edge_margin), 0);
    float2 last = min(floor((float2(high.x, -low.y) * 0.5 + 0.5) * view_size - 0.5 + edge_margin), view_size - 1);
    bool hidden = true;
    [branch] if (all(first <= last)) {
        uint level = (uint)max(ceil(log2((max(last.x - first.x, last.y - first.y) + 1) / pyramid_taps)), 0);
        uint2 a = (uint2)first >> level, b = (uint2)last >> level, at = a;
        [loop] while (hidden && at.y <= b.y) {
            hidden = pyramid[pyramid_levels[level].y + at.y * pyramid_levels[level].x + at.x] > nearest;
            at = at.x < b.x ? uint2(at.x + 1, at.y) : uint2(a.x, at.y + 1);
        }
    }
    return hidden;
}

bool is_visible(Transform t, out uint level)
{
    float3 ax = float3(t.x.x, t.y.x, t.z.x), ay = float3(t.x.y, t.y.y, t.z.y), az = float3(t.x.z, t.y.z, t.z.z);
    float4 center = to_clip(float4(apply(t, float4(box_center, 1)), 1));
    float4 x = to_clip(float4(ax * box_half.x, 0)), y = to_clip(float4(ay * box_half.y, 0)), z = to_clip(float4(az * box_half.z, 0));
    float3 low = 1e30, high = -1e30;
    float4 inside = -1e30; // How far the best corner is inside each side plane.
    float least_w = 1e30, front = -1e30;
    [unroll] for (uint i = 0; i < 8; i++) {
        float4 c = center + ((i & 1) != 0 ? x : -x) + ((i & 2) != 0 ? y : -y) + ((i & 4) != 0 ? z : -z);
        inside = max(inside, c.w * (1 + 4 / view_size.xyxy) + float4(c.xy, -c.xy));
        least_w = min(least_w, c.w);
        front = max(front, c.w - c.z);
        low = min(low, c.xyz / c.w);
        high = max(high, c.xyz / c.w);
    }
    // Gershgorin's bound on the stretch, which shear could make larger than any one axis.
    float3 shear = abs(float3(dot(ax, ay), dot(ay, az), dot(az, ax)));
    float stretch = sqrt(largest(float3(dot(ax, ax), dot(ay, ay), dot(az, az)) + shear + shear.zxy));
    float3 fine = level_errors.yzw * stretch < 0.5 * least_w ? 1 : 0;
    level = (uint)(fine.x + fine.y + fine.z);
    bool visible = tests_frustum == 0 || (all(inside >= 0) && front >= 0);
    [branch] if (visible && phase >= PHASE_REVEALED && least_w > 0 && high.z < 1) {
        visible = !is_hidden(low.xy, high.xy, high.z * 1.00001);
    }
    return visible;
}

void store_counts(uint index, uint4 value)
{
    [unroll] for (uint level = 0; level < LEVELS; level++) {
        counts[index * LEVELS + level] = value[level];
    }
}

uint4 sum_counts(uint from, uint to)
{
    uint4 sum = 0;
    [loop] for (uint at = from * LEVELS; at < to * LEVELS; at += LEVELS) {
        sum += uint4(counts[at], counts[at + 1], counts[at + 2], counts[at + 3]);
    }
    return sum;
}

groupshared uint verdicts[512]; // Visible, and two bits of level.

[numthreads(512, 1, 1)] void classify_main(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint thread : SV_GroupIndex)
{
    uint verdict = 0, level = 0;
    [branch] if (id.x < instance_count) {
        [branch] if (phase != PHASE_REMEMBERED || (history[id.x / 32] >> id.x % 32 & 1) != 0) {
            verdict = is_visible(place(instance_at(id.x)).transform, level) ? 1 : 0;
        }
    }
    verdicts[thread] = verdict | level << 1;
    GroupMemoryBarrierWithGroupSync();

    uint word = group.x * 16 + thread;
    [branch] if (thread < 16 && word < word_count) {
        uint remembered = phase == PHASE_REVEALED ? history[word] : 0, visible = 0, odd = 0, coarse = 0;
        [loop] for (uint bit = 0; bit < 32; bit++) {
            verdict = verdicts[thread * 32 + bit];
            visible |= (verdict & 1) << bit;
            odd |= (verdict >> 1 & 1) << bit;
            coarse |= verdict >> 2 << bit;
        }
        if (phase >= PHASE_REVEALED) {
            history[word] = visible;
        }
        visible &= ~remembered;
        words[word * WORD_SIZE] = visible;
        words[word * WORD_SIZE + 1] = odd;
        words[word * WORD_SIZE + 2] = coarse;
        store_counts(word, countbits(visible & uint4(~odd & ~coarse, odd & ~coarse, ~odd & coarse, odd & coarse)));
    }
}

[numthreads(64, 1, 1)] void sum_main(uint3 id : SV_DispatchThreadID)
{
    uint2 tier = sum_tier == 0 ? count_starts.xy : count_starts.yz;
    uint from = tier.x + id.x * FAN;
    if (from < tier.y) {
        store_counts(tier.y + id.x, sum_counts(from, min(from + FAN, tier.y)));
    }
}

[numthreads(64, 1, 1)] void compact_main(uint3 id : SV_DispatchThreadID)
{
    uint word = id.x, block = word / FAN, top = block / FAN;
    if (word < word_count && (word == 0 || words[word * WORD_SIZE] != 0)) {
        uint4 total = sum_counts(count_starts.z, count_starts.z + (word_count - 1) / (FAN * FAN) + 1);
        uint4 starts = uint4(0, total.x, total.x + total.y, total.x + total.y + total.z);
        uint4 next = starts + sum_counts(count_starts.z, count_starts.z + top) +
                     sum_counts(count_starts.y + top * FAN, count_starts.y + block) + sum_counts(block * FAN, word);
        uint odd = words[word * WORD_SIZE + 1], coarse = words[word * WORD_SIZE + 2];
        [loop] for (uint bits = words[word * WORD_SIZE]; bits != 0; bits &= bits - 1) {
            uint bit = firstbitlow(bits);
            uint4 chosen = uint4(0, 1, 2, 3) == ((odd >> bit & 1) | (coarse >> bit & 1) << 1) ? 1 : 0;
            uint4 slot = next * chosen;
            uint at = 2 * (slot.x + slot.y + slot.z + slot.w);
            uint2 instance = instance_at(word * 32 + bit);
            drawn[at] = instance.x;
            drawn[at + 1] = instance.y;
            next += chosen;
        }
        if (word == 0) {
            [unroll] for (uint level = 0; level < LEVELS; level++) {
                arguments[5 * level] = level_counts[level];
                arguments[5 * level + 1] = total[level];
                arguments[5 * level + 2] = level_firsts[level];
                arguments[5 * level + 3] = 0;
                arguments[5 * level + 4] = starts[level];
            }
            tally[0] += tallies * (starts.w + total.w);
        }
    }
}
