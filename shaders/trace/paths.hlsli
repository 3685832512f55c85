// What is kept of each path of a wave, between one shader and the next.
#pragma once
#include "trace/film.hlsli"
#include "trace/random.hlsli"

// Direct3D promises that a shader can read back what it writes only a word at a time.
RWBuffer<uint> path_words : DIORAMA_REGISTER(u, WRITABLE_PATHS);

static const float ENDLESS = 1e30;
static const uint NOTHING = 0xffffffffu;

// A path's flags.
static const uint PATH_IS_FROM_CAMERA = 1; // It has only gone through things, and never bounced.
static const uint PATH_CULLS = 2;          // It passes the backs of one-sided faces.
static const uint PATH_HAS_GUIDED = 4;     // It has given the denoiser an albedo and a normal.
static const uint PATH_HAS_DEPTH = 8;

struct Path {
    uint slot;
    uint flags;
    uint bounces;
    uint step;    // The surfaces that it has met.
    uint waiting; // Its shadow rays, which are numbered from 1. They go before its own ray, 0.
    float3 extinction; // Of the glass that it is in.
    float blur;        // The least roughness that it now sees.
    // How likely its direction was, times pi; or 0 if no shadow ray could find the same light.
    float likelihood;
    uint2 emitter; // The instance and the triangle that its RAY_TO_EMITTER is for.
    uint turn;     // Of its slot.
};

// A ray meets things in order of distance, and at one distance in falling order of the other two.
struct Hit {
    float distance;
    uint instance, triangle_index;
    float from; // The distance of the one before.
};

static const uint RAY_OF_PATH = 0;
static const uint RAY_TO_LIGHT = 1;
static const uint RAY_TO_SKY = 2;
static const uint RAY_TO_EMITTER = 3;

struct Ray {
    float3 origin;
    float reach;
    float3 direction;
    uint kind;
    float3 weight; // The pixel's share of the light that it finds; or the light, if that is known.
    uint source;
    Hit hit; // The last.
};

uint4 load_path_row(uint slot, uint row)
{
    uint at = (slot * trace.path_rows + row) * 4;
    return uint4(path_words[at], path_words[at + 1], path_words[at + 2], path_words[at + 3]);
}

void store_path_row(uint slot, uint row, uint4 words)
{
    uint at = (slot * trace.path_rows + row) * 4;
    path_words[at] = words.x;
    path_words[at + 1] = words.y;
    path_words[at + 2] = words.z;
    path_words[at + 3] = words.w;
}

// The rows' components fill the structs' members in order.
Path load_path(uint slot)
{
    uint4 last = load_path_row(slot, 2);
    Path path = {slot, load_path_row(slot, 0), asfloat(load_path_row(slot, 1)), asfloat(last.x),
                 last.yzw};
    return path;
}

void store_path_counts(Path path)
{
    store_path_row(path.slot, 0, uint4(path.flags, path.bounces, path.step, path.waiting));
}

void store_path(Path path)
{
    store_path_counts(path);
    store_path_row(path.slot, 1, asuint(float4(path.extinction, path.blur)));
    store_path_row(path.slot, 2, uint4(asuint(path.likelihood), path.emitter, path.turn));
}

uint ray_row(uint index)
{
    return PATH_HEADER_ROWS + RAY_ROWS * index;
}

Ray load_ray(uint slot, uint index)
{
    uint4 aim = load_path_row(slot, ray_row(index) + 1);
    uint4 load = load_path_row(slot, ray_row(index) + 2);
    uint4 hit = load_path_row(slot, ray_row(index) + 3);
    Ray ray = {asfloat(load_path_row(slot, ray_row(index))), asfloat(aim.xyz), aim.w,
               asfloat(load.xyz), load.w, asfloat(hit.x), hit.yz, asfloat(hit.w)};
    return ray;
}

void store_hit(uint slot, uint index, Hit hit)
{
    store_path_row(slot, ray_row(index) + 3,
                   uint4(asuint(hit.distance), hit.instance, hit.triangle_index, asuint(hit.from)));
}

void store_weight(uint slot, uint index, Ray ray)
{
    store_path_row(slot, ray_row(index) + 2, uint4(asuint(ray.weight), ray.source));
}

void store_ray(uint slot, uint index, Ray ray)
{
    store_path_row(slot, ray_row(index), asuint(float4(ray.origin, ray.reach)));
    store_path_row(slot, ray_row(index) + 1, uint4(asuint(ray.direction), ray.kind));
    store_weight(slot, index, ray);
    store_hit(slot, index, ray.hit);
}

Ray make_ray(float3 origin, float3 direction, float3 weight)
{
    Ray ray = (Ray)0;
    ray.origin = origin;
    ray.reach = ENDLESS;
    ray.direction = direction;
    ray.kind = RAY_OF_PATH;
    ray.weight = weight;
    return ray;
}

// False for NaN too.
bool is_worth_following(float3 weight)
{
    return brightness(weight) > 0;
}

void cast_shadow_ray(inout Path path, Ray ray)
{
    [branch] if (is_worth_following(ray.weight)) {
        path.waiting++;
        store_ray(path.slot, path.waiting, ray);
    }
}

uint2 path_pixel(uint slot)
{
    return film_pixel(trace.wave.first_pixel + slot % trace.wave.pixel_count);
}

Dice path_dice(Path path)
{
    uint sample = trace.wave.first_sample + path.slot / trace.wave.pixel_count + path.turn;
    return make_dice(path_pixel(path.slot), sample, path.step);
}

uint tally_row(uint row)
{
    return ray_row(1 + trace.shadow_rays) + row;
}

uint contact_row(uint row)
{
    return tally_row(trace.tally_rows) + row;
}

// A user's shader may give NaN, which would spoil the pixel's sum for good.
void add_to_tally(uint slot, uint row, float4 value)
{
    [branch] if (any(value != 0) && !any(is_nan(value.xyz))) {
        float4 sum = asfloat(load_path_row(slot, tally_row(row))) + clamp(value, -1e15, 1e15);
        store_path_row(slot, tally_row(row), asuint(sum));
    }
}

void add_light_from(uint slot, uint source, float3 light)
{
    uint of_light = 1 + (max(source, SOURCE_LIGHTS) - SOURCE_LIGHTS) / SHARES_OF_LIGHT;
    bool is_apart = trace.layout == LAYOUT_BY_LIGHT && source >= SOURCE_LIGHTS;
    uint layer = trace.layout == LAYOUT_BY_SOURCE ? source : (is_apart ? of_light : 0);
    add_to_tally(slot, TALLY_LAYERS + layer, float4(light, 0));
}
