// The shadow of a light that has a size: sharp where its caster touches, and softer with distance.
// Rays go to points all over the light, and are stopped where they pierce either of the two
// surfaces that the shadow atlas holds: the nearest front, and the nearest back. They are followed
// in the world, so they cross freely from tile to tile.
//
// A "spread" says how far along such a ray something is, by how wide it would make a shadow's edge,
// in sizes of the light. That is its distance from the receiver, over its distance from the light
// unless that is a sun.
#pragma once
#include "raster/patches.hlsli"
#include "shadows.hlsli"

static const uint SEARCH_TAPS = 24;
static const uint RAYS = 8; // For each pixel of a tile.
static const uint MOST_STEPS = 8;
static const float SHORTEST_STRIDE = 1.0 / 16; // As a share of the way to the highest caster.
static const float LATER_STRIDE = 0.8;         // As a share of the way so far.
static const float JUST_UNDER = 0.97;
static const float WIDEST_SEARCH = 1.5; // A lamp's spread for a caster three fifths of the way up.
static const float STEEPEST_FLOOR = 3;  // The slope that a receiver may have, beyond its plane's.
static const float NO_SURFACE = -1e9;
static const float GOLDEN_ANGLE = 2.39996323;

struct Penumbra {
    GpuLight light;
    float3 relative, normal; // Of the receiver.
    float3 across, along;    // From the light's middle to its sides.
    Scatter scatter;
};

Penumbra make_penumbra(GpuLight light, Patch patch, Scatter scatter)
{
    Penumbra penumbra;
    penumbra.light = light;
    penumbra.scatter = scatter;
    penumbra.normal = along_world_axes(patch.normal);
    // In a vast scene, rounding may have sunk a patch into its own surface.
    float rounding = shadows.tiles[(uint)light.first_shadow].position_error;
    float lift = min(rounding, pixel_width(patch.position.z));
    penumbra.relative = along_world_axes(patch.position) + penumbra.normal * lift;

    bool is_area = light.type == LIGHT_AREA;
    float3 axis = is_area ? light.direction : toward_light(light, penumbra.relative);
    penumbra.across = is_area ? light.half_width : any_side_of(axis) * light.size;
    penumbra.along = cross(axis, unit(penumbra.across)) * light.size;
    return penumbra;
}

// A point of the light on a spiral, at this share of the way to its rim.
float3 point_on_light(Penumbra penumbra, uint index, float share)
{
    float angle = (float)index * GOLDEN_ANGLE + penumbra.scatter.turn * 2 * PI;
    float2 on_rim = float2(cos(angle), sin(angle));
    if (penumbra.light.type == LIGHT_AREA) {
        // Four equal sectors, each drawn out to one side of the square.
        float in_sector = frac(angle / (PI / 2) + 0.5) * 2 - 1;
        float2 side = round(on_rim / max(abs(on_rim.x), abs(on_rim.y)) * 0.5001);
        on_rim = side + float2(-side.y, side.x) * in_sector;
    }
    return (penumbra.across * on_rim.x + penumbra.along * on_rim.y) * share;
}

// The spreads, counted from this point, of the front and the back that the light's middle sees in
// its direction. One that is behind the point is negative.
float2 spread_to_surfaces(GpuLight light, uint tile, float3 at)
{
    float4 projected = shadow_project(tile, float4(at, 1));
    float3 p = projected.xyz / projected.w;
    float2 uv = shadows.tiles[tile].corner + p.xy * shadows.tiles[tile].extent;
    float2 atlas_size = 1 / (shadows.tiles[tile].tile_texel * shadows.tiles[tile].extent);
    float2 uv_of_back = uv + float2(0, 0.5);
    float2 stored = float2(shadow_atlas.Load(int3((int2)(uv * atlas_size), 0)),
                           shadow_atlas.Load(int3((int2)(uv_of_back * atlas_size), 0)));

    float3 depth_row = shadows.tiles[tile].rows[2].xyz;
    float at_infinity = dot(depth_row, shadows.tiles[tile].rows[3].xyz);
    float for_one_spread = light.type == LIGHT_DIRECTIONAL ? length(depth_row) : p.z - at_infinity;
    bool is_in_tile = projected.w > 0 && all(abs(p.xy - 0.5) < 0.5);
    return is_in_tile && stored > 0 ? (stored - p.z) / for_one_spread : NO_SURFACE;
}

// The spread of what shades a point so far from the receiver, or 0 if nothing does. The point is
// first slid along the light into the surface's plane, which then cannot shade itself.
float caster_spread(Penumbra penumbra, float3 offset)
{
    float3 normal = penumbra.normal;
    float3 at = penumbra.relative + offset;
    float3 L = toward_light(penumbra.light, at);
    float NoL = saturate(dot(normal, L));
    at -= L * dot(normal, offset) / max(NoL, 0.2);
    at -= normal * min(dot(normal, at - penumbra.relative), 0);

    uint tile = find_shadow_tile(penumbra.light, at);
    at += normal * shadow_lift(tile, at, 0, normal, NoL);
    return max(spread_to_surfaces(penumbra.light, tile, at).x, 0);
}

// The spread of the highest caster that is near enough to hide some of the light; or 0.
float find_highest(Penumbra penumbra, float widest)
{
    float highest = 0;
    [loop] for (uint i = 0; i < SEARCH_TAPS; i++) {
        float share = (float)i / (SEARCH_TAPS - 1);
        float aside = share * share * widest;
        float spread = caster_spread(penumbra, point_on_light(penumbra, i, aside));
        highest = max(highest, spread > aside / 2 ? spread : 0);
    }
    return highest;
}

// The spreads of the surfaces that lie over or under a ray, where that has come so far.
float2 surfaces_along(GpuLight light, float3 start, float3 way, float spread)
{
    bool is_sun = light.type == LIGHT_DIRECTIONAL;
    float3 at = start + way * (is_sun ? spread : spread / (1 + spread));
    float2 further = spread_to_surfaces(light, find_shadow_tile(light, at), at);
    return spread + further * (is_sun ? 1 : 1 + spread);
}

struct ShadowRay {
    float3 start, way;
    float first_stride; // It differs from one ray to the next.
    float floor_rise;   // What lies higher than this share of the ray's spread is not the receiver.
};

// A ray may pass under a caster and out at the side. So under one, it steps up to the surface to
// see whether that is still there. `surfaces` are those at its start.
bool is_stopped(GpuLight light, ShadowRay ray, float2 surfaces, float highest)
{
    float spread = 0;
    float stride = ray.first_stride;
    bool2 is_under = surfaces > 0;
    bool was_always_hidden = is_under.x;
    bool has_pierced = false;
    [loop] for (uint i = 0; i < MOST_STEPS && !has_pierced && spread < highest * JUST_UNDER; i++) {
        float2 ceilings = is_under ? min(surfaces, highest) : highest;
        float last_spread = spread;
        spread = min(spread + stride, min(ceilings.x, ceilings.y) * JUST_UNDER);
        stride = max(highest * SHORTEST_STRIDE, spread * LATER_STRIDE);
        surfaces = surfaces_along(light, ray.start, ray.way, spread);

        // It may now be over the same surface, and not merely over the floor beside that.
        bool2 came_through = is_under && surfaces > max(0.7 * last_spread, 0.25 * spread);
        bool2 touches = spread > 0.9 * surfaces;
        is_under = surfaces > spread;
        has_pierced = any(is_under ? touches : came_through);

        // What it comes out over is likely to go on under the caster, unseen by the atlas.
        bool came_out = was_always_hidden && !is_under.x;
        has_pierced = has_pierced || (came_out && surfaces.x > ray.floor_rise * spread);
        was_always_hidden = was_always_hidden && is_under.x;
    }
    return has_pierced || is_under.x; // One that is still under something will meet it.
}

// Returns the share of the light that this pixel's rays reach, and that share's weight.
float2 follow_rays(Penumbra penumbra)
{
    GpuLight light = penumbra.light;
    bool is_sun = light.type == LIGHT_DIRECTIONAL;
    float highest = find_highest(penumbra, is_sun ? shadows.longest_shadow : WIDEST_SEARCH);

    // An edge of a few texels is better left to the sharp shadow's filter.
    uint tile = find_shadow_tile(light, penumbra.relative);
    float depth = shadow_project(tile, float4(penumbra.relative, 1)).w;
    float radius = max(length(penumbra.across), length(penumbra.along));
    float width = highest * radius;
    float texels = width / (shadows.tiles[tile].world_texel * depth);
    float softness = saturate(texels / 2 - 0.5);

    float3 normal = penumbra.normal;
    float3 L = toward_light(light, penumbra.relative);
    float NoL = saturate(dot(normal, L));
    float lift = shadow_lift(tile, penumbra.relative, 0, normal, NoL);
    // In a crease, it must also get out from under the texels of the other side.
    float3 start = penumbra.relative + (normal + 2 * L) * lift;
    float3 to_middle = is_sun ? -light.direction : light.relative - start;
    float2 overhead = spread_to_surfaces(light, tile, start);

    float lit = 0;
    float total = 0;
    uint ray_count = softness > 0 ? RAYS : 0;
    [loop] for (uint i = 0; i < ray_count; i++) {
        float outward = sqrt(((float)i + penumbra.scatter.stagger) / RAYS);
        float3 aside = point_on_light(penumbra, i, outward);
        ShadowRay ray;
        ray.start = start;
        ray.way = to_middle + aside;
        ray.first_stride =
            highest * SHORTEST_STRIDE * frac(penumbra.scatter.turn + (float)i * sqrt(2));
        float rise = max(-dot(normal, aside), 0) / max(NoL, 0.01) + STEEPEST_FLOOR * radius;
        ray.floor_rise = rise / length(to_middle);
        float weight = saturate(dot(normal, unit(ray.way)));
        lit += is_stopped(light, ray, overhead, highest) ? 0 : weight;
        total += weight;
    }
    return total > 0 ? float2(lit / total, softness) : float2(1, 0);
}
