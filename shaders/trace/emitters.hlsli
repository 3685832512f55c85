// Emissive surfaces as lights. One is picked by its power, and then a point of it by area.
#pragma once
#include "trace/contact.hlsli"

Buffer<float> emitter_odds : DIORAMA_REGISTER(t, SLOT_EMITTER_ODDS);

static const float SHORT_OF_EMITTER = 0.9995; // Its own triangles must not hide it.

float emitter_chance(uint instance, InstanceLook look, uint triangle_index)
{
    uint listed = min(triangle_index, max(look.odds_count, 1) - 1);
    float chance = chance_of(emitter_odds, 0, instance) *
                   chance_of(emitter_odds, look.first_odds, listed);
    return look.odds_count > 0 ? chance : 0;
}

// Times pi. `seen_area` is the triangle's, as it is foreshortened.
float emitter_likelihood(float chance, float distance, float seen_area)
{
    return PI * chance * distance * distance / max(seen_area, 1e-30);
}

// The share of this light that is left to a path's own ray, since a shadow ray may find it too.
float share_of_emitter(Path path, Ray ray, Contact contact)
{
    InstanceLook look = load_look(ray.hit.instance);
    float chance = emitter_chance(ray.hit.instance, look, ray.hit.triangle_index);
    float seen_area = contact.area * abs(dot(contact.face_normal, ray.direction));
    float likelihood = emitter_likelihood(chance, ray.hit.distance, seen_area);
    return path.likelihood > 0 && chance > 0 ? share_against(likelihood / path.likelihood) : 1;
}

// A ray to a random point of an emitter. That emitter's material will say what
// it gives there, if the ray arrives.
Ray ray_to_emitter(float3 origin, Dice dice, out uint2 emitter, out float likelihood)
{
    float2 u = roll(dice, FOR_EMITTER);
    emitter.x = pick(emitter_odds, 0, trace.instance_count, u.x);
    InstanceEntry entry = load_entry(emitter.x);
    InstanceLook look = load_look(emitter.x);
    emitter.y = pick(emitter_odds, look.first_odds, look.odds_count, u.y);
    Triangle corners = load_triangle(entry.first_triangle + emitter.y);

    float2 on = roll(dice, FOR_EMITTER_POINT);
    float3 in_shape = lerp(corners.a, lerp(corners.b, corners.c, on.y), sqrt(on.x));
    float3 way = out_of_shape(look, in_shape) + entry_position(entry) - origin;
    Ray ray = make_ray(origin, unit(way), 1);
    ray.kind = RAY_TO_EMITTER;
    ray.source = SOURCE_GLOW;
    ray.reach = length(way) * SHORT_OF_EMITTER;

    float3 face = cross(out_of_shape(look, corners.b - corners.a),
                        out_of_shape(look, corners.c - corners.a));
    float seen_area = abs(dot(face, ray.direction)) / 2;
    float chance = emitter_chance(emitter.x, look, emitter.y);
    likelihood = emitter_likelihood(chance, length(way), seen_area);
    return ray;
}
