// Takes a path through glass.
#pragma once
#include "trace/lobes.hlsli"

// A smooth or a bumped normal may send a ray to the wrong side of its triangle, so it is turned
// over. `side` is 1 for the side that the path came from, and -1 for the other.
float3 keep_to_side(Contact contact, float3 direction, float side)
{
    bool is_astray = dot(direction, contact.face_normal) * side < 0;
    return is_astray ? reflect(direction, contact.face_normal) : direction;
}

#ifdef HAS_LAYERS
float glass_index()
{
    return layering.ior > 0 ? max(layering.ior, 1) : 1e6; // An index of 0 stands for infinity.
}

float3 frosted_normal(SurfacePoint p, float frosting, float2 u)
{
    return pick_facet(round_facets(p.surface.normal, frosting), p.to_eye, u);
}

Ray bent_ray(Contact contact, float3 direction, float side, float3 weight)
{
    direction = keep_to_side(contact, unit(direction), side);
    return make_ray(leaving_point(contact, contact.face_normal * side), direction, weight);
}

// Into a solid, or through a sheet. The ray's weight already has what the surface passes.
void enter_glass(inout Path path, inout Ray ray, Contact contact, float frosting, float2 u)
{
    SurfacePoint p = contact.p;
    bool is_solid = is_solid_glass(contact);
    if (!is_solid && frosting <= CLEAREST_FROST) {
        return; // It goes on as it was, and so would a shadow ray.
    }
    // A solid's two faces each scatter it. A sheet does so once, as a reflection turned over.
    float3 H = frosted_normal(p, is_solid ? pow(saturate(p.surface.roughness), 2) : frosting, u);
    float3 of_sheet = reflect(reflect(ray.direction, H), p.surface.normal);
    float3 of_solid = refract(ray.direction, H, 1 / glass_index());
    ray = bent_ray(contact, is_solid ? of_solid : of_sheet, -1, ray.weight);
    path.likelihood = 0;
    if (is_solid) {
        path.extinction = layering.extinction;
        path.flags &= ~PATH_CULLS;
    }
}

// From the inside, a face is bare glass. Being turned back there is not counted as a bounce.
void leave_glass(inout Path path, inout Ray ray, Contact contact, Dice dice)
{
    SurfacePoint p = contact.p;
    float3 H = frosted_normal(p, pow(saturate(p.surface.roughness), 2), roll(dice, FOR_DIRECTION));
    float3 outward = refract(ray.direction, H, glass_index());
    float3 reflected, passed;
    split_at_facet(p, saturate(-dot(outward, H)), reflected, passed);
    float escapes = any(outward != 0) ? brightness(passed) : 0;
    if (roll(dice, FOR_LOBE).x < escapes) {
        ray = bent_ray(contact, outward, -1, ray.weight * sqrt(max(p.surface.diffuse, 0)));
        path.extinction = 0;
    } else {
        ray = bent_ray(contact, reflect(ray.direction, H), 1, ray.weight);
        path.extinction = layering.extinction;
        path.flags &= ~PATH_IS_FROM_CAMERA;
        path.step += 3; // It may be trapped, so this counts as four crossings.
    }
    path.likelihood = 0;
    path.flags &= ~PATH_CULLS;
}
#endif
