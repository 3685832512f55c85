// How a surface sends on the light that comes from all around it, and the picking of a direction.
//
// Its highlights are those of reflect_light. That function's matte colour would add to them more
// light than arrived, at a glancing angle, so here it gets only what one random facet lets by. What
// a rough reflection loses among its facets comes back as matte colour too, as under the fixed
// frame's sky.
#pragma once
#include "trace/contact.hlsli"
#include "trace/facets.hlsli"

static const float CLEAREST_FROST = 0.005; // As an alpha. Clearer thin glass bends no ray.
static const float LEAST_GLOSS_ODDS = 0.25; // A faint reflection of a bright thing needs rays too.

struct Lobes {
    float3 matte, through; // The shares of light that these two carry.
    float coat_odds, gloss_odds, matte_odds, glass_odds;
    Facets coat, gloss;
    float frosting; // As an alpha.
};

#ifdef HAS_PBR
Facets gloss_facets(SurfacePoint p)
{
    float alpha = pow(clamp(p.surface.roughness, SMOOTHEST, 1), 2);
    Facets facets = round_facets(p.surface.normal, alpha);
#ifdef HAS_LAYERS
    float3 grain = unit(p.layers.grain - facets.normal * dot(facets.normal, p.layers.grain));
    facets.along = p.layers.anisotropy > 0 ? grain : facets.along;
    facets.alpha.x = lerp(facets.alpha.y, 1, p.layers.anisotropy * p.layers.anisotropy);
#endif
    return facets;
}

// What a facet at this angle reflects, and what its non-metal passes to the colour under it.
void split_at_facet(SurfacePoint p, float EoH, out float3 reflected, out float3 passed)
{
    Surface non_metal = p.surface;
    non_metal.metallic = 0;
    float3 unused;
#ifdef HAS_LAYERS
    split_at_base(p.surface, p.layers, p.optics, EoH, reflected, unused);
    split_at_base(non_metal, p.layers, p.optics, EoH, unused, passed);
#else
    float3 kept;
    split_light(p.surface, material_reflectance(), EoH, reflected, unused);
    split_light(non_metal, material_reflectance(), EoH, unused, kept);
    passed = 1 - kept;
#endif
}
#endif

#ifdef HAS_LAYERS
// Of light toward the eye, what the coat and the sheen leave to the base.
float left_to_base(SurfacePoint p)
{
    return (1 - p.optics.coat) * left_by_sheen(p.layers, saturate(dot(p.surface.normal, p.to_eye)));
}

// It has an inside, and rays bend as they enter and leave that.
bool is_solid_glass(Contact contact)
{
    return contact.p.layers.thickness > 0 && !has_bit(contact.bits, INSTANCE_IS_FLAT) &&
           glass_share(contact.p.surface, contact.p.layers) > 0;
}

// Of what gets past the reflection. A solid has its colour once, between its two faces.
float3 glass_color(Contact contact)
{
    SurfacePoint p = contact.p;
    float3 of_one_face = sqrt(max(p.surface.diffuse, 0)) * glass_share(p.surface, p.layers);
    return is_solid_glass(contact) ? of_one_face : p.optics.glass;
}

// What goes through, if a ray is taken not to bend.
float3 straight_through(Contact contact)
{
    float NoE = saturate(dot(contact.p.surface.normal, contact.p.to_eye));
    float3 reflected, passed;
    split_at_facet(contact.p, NoE, reflected, passed);
    return left_to_base(contact.p) * passed * glass_color(contact);
}

bool bends_rays(Contact contact)
{
    return is_solid_glass(contact) || frosting_alpha(contact.p.surface) > CLEAREST_FROST;
}
#endif

// After a wide bounce, a small highlight could only be found by luck, and would be a speck in the
// picture. So a path sees later surfaces as rougher than they are.
void roughen(inout SurfacePoint p, float least_roughness)
{
    p.surface.roughness = max(p.surface.roughness, least_roughness);
#ifdef HAS_LAYERS
    p.layers.clearcoat_roughness = max(p.layers.clearcoat_roughness, least_roughness);
#endif
}

#ifdef HAS_PBR
void weigh_pbr_lobes(Contact contact, float2 u, inout Lobes lobes)
{
    SurfacePoint p = contact.p;
    lobes.gloss = gloss_facets(p);
    float3 H = pick_facet(lobes.gloss, p.to_eye, u);
    float3 reflected, passed;
    split_at_facet(p, saturate(dot(p.to_eye, H)), reflected, passed);
    float lost = 1 - facets_reached(lobes.gloss, reflect(-p.to_eye, H));
    float3 colored = passed * p.surface.diffuse * (1 - p.surface.metallic);
    // Each further bounce among the facets tints it again, and about 0.4 of it takes another.
    float3 tint = saturate(reflected + colored);
    float3 regained = reflected * lost * tint * 0.6 / (1 - tint * 0.4);
    lobes.gloss_odds = brightness(reflected);
    lobes.matte = colored + regained;
    float sheen = 0;
#ifdef HAS_LAYERS
    float left = left_to_base(p);
    lobes.matte = (colored * (1 - p.layers.transmission) + regained) * left;
    bool bends = is_solid_glass(contact) || lobes.frosting > CLEAREST_FROST;
    lobes.through = bends ? left * passed * glass_color(contact) : straight_through(contact);
    lobes.coat = round_facets(p.layers.clearcoat_normal,
                              pow(clamp(p.layers.clearcoat_roughness, SMOOTHEST, 1), 2));
    lobes.coat_odds = p.optics.coat > 0 ? max(p.optics.coat, LEAST_GLOSS_ODDS / 2) : 0;
    sheen = brightness(p.layers.sheen) / 2;
#endif
    lobes.matte_odds = brightness(lobes.matte) + sheen;
    lobes.glass_odds = brightness(lobes.through);
    float least = LEAST_GLOSS_ODDS * (lobes.matte_odds + lobes.glass_odds);
    lobes.gloss_odds = lobes.gloss_odds > 0 ? max(lobes.gloss_odds, least) : 0;
}
#endif

// `frosting` is from before the surface was roughened. If it may not reflect, only glass is left.
Lobes make_lobes(Contact contact, float frosting, bool may_reflect, Dice dice)
{
    Lobes lobes = (Lobes)0;
    lobes.frosting = frosting;
#ifdef HAS_PBR
    weigh_pbr_lobes(contact, roll(dice, FOR_FACET), lobes);
#else
    lobes.matte = contact.p.surface.diffuse;
    lobes.matte_odds = 1;
#endif
    float3 of_reflection = float3(lobes.coat_odds, lobes.gloss_odds, lobes.matte_odds);
    float4 odds = max(float4(may_reflect ? of_reflection : 0, lobes.glass_odds), 0);
    odds /= max(dot(odds, 1), 1e-20);
    lobes.coat_odds = odds.x;
    lobes.gloss_odds = odds.y;
    lobes.matte_odds = odds.z;
    lobes.glass_odds = odds.w;
    return lobes;
}

// That pick_reflection gives this direction, times pi.
float reflection_likelihood(SurfacePoint p, Lobes lobes, float3 L)
{
    float likelihood = lobes.matte_odds * saturate(dot(p.surface.normal, L));
    // A lobe is its own likelihood, but for the facets that L does not reach.
#if defined(HAS_LAYERS)
    likelihood += lobes.gloss_odds * stretched_lobe(p.surface, p.layers, p.to_eye, L) /
                  max(facets_reached(lobes.gloss, L), 1e-9);
    float of_coat = ggx_lobe(p.layers.clearcoat_roughness, lobes.coat.normal, p.to_eye, L);
    likelihood += lobes.coat_odds * of_coat / max(facets_reached(lobes.coat, L), 1e-9);
#elif defined(HAS_PBR)
    likelihood += lobes.gloss_odds * ggx_lobe(p.surface.roughness, p.surface.normal, p.to_eye, L) /
                  max(facets_reached(lobes.gloss, L), 1e-9);
#endif
    return likelihood;
}

// What goes to the eye of the light from around L, with N.L and pi as reflect_light has them.
float3 reflect_surroundings(SurfacePoint p, Lobes lobes, float3 L)
{
    float NoL = dot(p.surface.normal, L);
    float3 specular = 0;
#ifdef HAS_PBR
    float3 unused;
    reflect_light(p, L, unused, specular);
#endif
    return NoL > 0 ? lobes.matte * NoL + specular : 0;
}

// `u` chooses the lobe, and `roughness` becomes that lobe's.
float3 pick_reflection(SurfacePoint p, Lobes lobes, float u, float2 on_lobe, out float roughness)
{
    float3 direction = pick_matte_direction(p.surface.normal, on_lobe);
    roughness = 1;
#ifdef HAS_PBR
    Facets facets = lobes.gloss;
    if (u < lobes.coat_odds) {
        facets = lobes.coat;
    }
    if (u < lobes.coat_odds + lobes.gloss_odds) {
        direction = reflect(-p.to_eye, pick_facet(facets, p.to_eye, on_lobe));
        roughness = sqrt(facets.alpha.x);
    }
#endif
    return direction;
}
