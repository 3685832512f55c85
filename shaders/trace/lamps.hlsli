// The light that a point gets straight from the scene's lights.
#pragma once
#include "trace/light_tree.hlsli"
#include "trace/lobes.hlsli"

Buffer<float4> light_colors : DIORAMA_REGISTER(t, SLOT_LIGHT_COLORS);

static const float SHORT_OF_LIGHT = 0.9999; // So a light may lie in the plane of a ceiling.

// A point of a path, from which light is looked for.
struct Stop {
    Contact contact;
    Lobes lobes;
    Dice dice;
    float3 weight;
    float3 reflection; // The direction that its lobes gave; or zero, if it goes through glass.
    bool takes_light_from_behind;
};

// One direction toward a light.
struct Sight {
    float3 direction;
    float distance;
    float strength;    // What the whole light would give if it all lay that way; 0 for a miss.
    float solid_angle; // Likewise, what it would then take up.
};

Sight sight_rectangle(GpuLight light, float3 middle, float3 direction)
{
    float facing = -dot(direction, light.direction);
    Sight sight;
    sight.direction = direction;
    sight.distance = -dot(middle, light.direction) / max(facing, 1e-9);
    sight.strength = sight.distance > 0 ? max(facing, 0) / (sight.distance * sight.distance) : 0;
    sight.solid_angle = sight.strength * 4 * length(light.half_width) * light.size;
    return sight;
}

bool is_within_rectangle(GpuLight light, float3 from_middle)
{
    float3 along = rectangle_height(light);
    return abs(dot(from_middle, light.half_width)) <= dot(light.half_width, light.half_width) &&
           abs(dot(from_middle, along)) <= dot(along, along);
}

// One less the cosine, in a way that keeps a small angle's digits.
float cone_depth(float sine)
{
    return sine * sine / (1 + sqrt(1 - sine * sine));
}

// A bulb's light starts at its surface.
Sight sight_disc(GpuLight light, float3 middle, float3 direction)
{
    float3 aside = cross(direction, middle);
    float inside = sqrt(max(light.size * light.size - dot(aside, aside), 0));
    Sight sight;
    sight.direction = direction;
    float to_surface = max(dot(direction, middle) - inside, 0);
    sight.distance = light.type == LIGHT_DIRECTIONAL ? ENDLESS : to_surface;
    // Its rim is at a slant to a surface that faces it, so it is as much brighter.
    float depth = cone_depth(disc_sine(light, middle));
    sight.strength = 2 / (2 - depth);
    sight.solid_angle = 2 * PI * depth;
    return sight;
}

// Toward a random point of the light; or if `given` is not zero, that way.
Sight sight_light(GpuLight light, float3 middle, float2 u, float3 given)
{
    bool is_given = any(given != 0);
    float3 axis = light.type == LIGHT_DIRECTIONAL ? -light.direction : unit(middle);
    float sine = disc_sine(light, middle);
    float depth = u.y * cone_depth(sine);
    float3 on_disc = about_axis(axis, sqrt(depth * (2 - depth)), 1 - depth, u.x);
    Sight sight = sight_disc(light, middle, is_given ? given : on_disc);
    bool is_on_light = dot(given, axis) > 0 && length(cross(given, axis)) <= sine;
    if (light.type == LIGHT_AREA) {
        float2 aside = 2 * u - 1;
        float3 on_area = middle + light.half_width * aside.x + rectangle_height(light) * aside.y;
        sight = sight_rectangle(light, middle, is_given ? given : unit(on_area));
        is_on_light = is_within_rectangle(light, given * sight.distance - middle);
    }
    sight.strength *= !is_given || is_on_light ? 1 : 0;
    return sight;
}

// All that dims a light and is the same all over it.
float light_falloff(GpuLight light, float3 middle)
{
    float distance2 = dot(middle, middle);
    float of_bulb = distance_falloff(light, distance2) *
                    (light.type == LIGHT_SPOT ? cone_falloff(light, unit(middle)) : 1);
    float of_lamp = light.type == LIGHT_AREA ? range_falloff(light, distance2) : of_bulb;
    return light.type == LIGHT_DIRECTIONAL ? 1 : of_lamp;
}

// What a light would give with nothing in the way, and the one direction in which to look.
struct Offer {
    float3 diffuse, specular;
    Sight sight;
};

// Tries a point of the light, which suits a wide lobe, and the path's own reflection, which suits a
// narrow one. One shadow ray then stands for both, in proportion to what they bring.
Offer make_offer(GpuLight light, Stop stop, float2 u)
{
    SurfacePoint p = stop.contact.p;
    Offer offer = (Offer)0;
    float total = 0;
    float chosen = 0;
    uint tries = light.size > 0 && any(stop.reflection != 0) ? 2 : 1;
    [loop] for (uint i = 0; i < tries; i++) {
        float3 given = i == 0 ? 0 : stop.reflection;
        Sight sight = sight_light(light, light.relative - p.relative, u, given);
        bool is_in_front = dot(p.surface.normal, sight.direction) > 0;
        if (sight.strength <= 0 || !(is_in_front || stop.takes_light_from_behind)) {
            continue;
        }
        float likelihood = reflection_likelihood(p, stop.lobes, sight.direction);
        float ratio = likelihood / PI * sight.solid_angle;
        float weight = sight.strength * share_against(ratio) * (i == 0 ? 1 : ratio);
        float3 diffuse, specular;
        reflect_light(p, sight.direction, diffuse, specular);
        diffuse *= light.diffuse * weight;
        specular *= light.specular * weight;

        float worth = brightness(abs(diffuse + specular));
        total += worth;
        if (roll_again(u) * total < worth) {
            offer.diffuse = diffuse;
            offer.specular = specular;
            offer.sight = sight;
            chosen = worth;
        }
    }
    float scale = chosen > 0 ? total / chosen : 0;
    offer.diffuse *= scale;
    offer.specular *= scale;
    return offer;
}

Ray ray_to_light(Contact contact, Sight sight)
{
    Ray ray = make_ray(point_for_shadow(contact, sight.direction), sight.direction, 0);
    ray.kind = RAY_TO_LIGHT;
    if (sight.distance < ENDLESS) {
        float3 way = (contact.p.relative - ray.origin) + sight.direction * sight.distance;
        ray.direction = unit(way);
        ray.reach = length(way) * SHORT_OF_LIGHT;
    }
    return ray;
}

// Nothing in the film's layer for one light may depend on that light's colour, or on any other's.
void try_light(inout Path path, Stop stop, uint index, float share, float2 u)
{
    GpuLight light = load_light(index);
    Surface s = stop.contact.p.surface;
    float3 middle = light.relative - stop.contact.p.relative;
    float3 color = trace.layout == LAYOUT_BY_LIGHT ? 1 : light_colors[index].rgb;
    float3 weight = stop.weight * color * light_falloff(light, middle) * share;
    uint source = SOURCE_LIGHTS + SHARES_OF_LIGHT * index;

    float ambient_strength =
        light.type == LIGHT_AREA ? sight_rectangle(light, middle, unit(middle)).strength : 1;
    add_light_from(path.slot, trace.layout == LAYOUT_BY_SOURCE ? SOURCE_AMBIENT : source,
                   weight * light.ambient * s.ambient * ambient_strength);

    // A probe tells the two terms apart, which takes a ray for each.
    bool tells_apart = trace.layout == LAYOUT_BY_SOURCE && path.bounces == 0;
    Offer offer = make_offer(light, stop, u);
    Ray ray = ray_to_light(stop.contact, offer.sight);
    [loop] for (uint term = 0; term < (tells_apart ? 2 : 1); term++) {
        float3 of_term = term == SHARE_DIFFUSE ? offer.diffuse : offer.specular;
        ray.weight = weight * (tells_apart ? of_term : offer.diffuse + offer.specular);
        ray.source = source + (tells_apart ? term : SHARE_BOUNCED);
        if (light.first_shadow >= 0) {
            cast_shadow_ray(path, ray);
        } else {
            add_light_from(path.slot, ray.source, ray.weight);
        }
    }
}

void try_lights(inout Path path, Stop stop, float u_for_picks)
{
    bool picks = lighting.light_count > MOST_MIXED_LIGHTS;
    uint count = picks ? PICKED_LIGHTS : lighting.light_count;
    bool looks_behind = stop.takes_light_from_behind || trace.has_ambient_lights != 0;
    float3 normal = looks_behind ? 0 : stop.contact.p.surface.normal;
    [loop] for (uint i = 0; i < count; i++) {
        float chance = 1;
        uint root = picks ? trace.light_root : LEAF_BIT | i << LEAF_COUNT_BITS;
        uint index = pick_light(root, stop.contact.p.relative, normal,
                                ((float)i + u_for_picks) / PICKED_LIGHTS, chance);
        if (chance > 0) {
            float share = picks ? 1 / (chance * PICKED_LIGHTS) : 1;
            try_light(path, stop, index, share, roll(stop.dice, FOR_LIGHT_POINTS + i));
        }
    }
}
