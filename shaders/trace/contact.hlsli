// The surface where a ray has hit, as its material leaves it for the shader that scatters the path.
#pragma once
#include "reflection.hlsli"
#include "trace/world.hlsli"

struct Contact {
    SurfacePoint p;
    uint bits; // Of its instance.
    bool is_front;
    float opacity;
    float3 emitted;     // Back along the ray.
    float3 face_normal; // The triangle's own, on the ray's side.
    float clearance;    // A ray starts so far off it.
    float3 bulge;       // From the flat triangle to the curved surface that its normals stand for.
    float area;
};

// Where to start a ray that leaves this way.
float3 leaving_point(Contact contact, float3 direction)
{
    float side = dot(direction, contact.face_normal) < 0 ? -1 : 1;
    return contact.p.relative + contact.face_normal * (side * contact.clearance);
}

// The same for a light. Where that grazes a smooth mesh, flat triangles would shade one another.
// Hanika, "Hacking the Shadow Terminator", 2021.
float3 point_for_shadow(Contact contact, float3 L)
{
    float height = dot(L, contact.face_normal);
    float grazing = saturate(2 - 8 * height);
    float3 above = leaving_point(contact, contact.face_normal) + contact.bulge * grazing;
    return dot(L, contact.p.surface.normal) > 0 ? above : leaving_point(contact, L);
}

// Each `pass_` function here stores some of a contact, or under DIORAMA_SCATTERS loads it. What the
// lighting code reads from a material's constants goes along.
void pass_row(uint slot, uint row, inout float3 three, inout float one)
{
#ifdef DIORAMA_SCATTERS
    float4 stored = asfloat(load_path_row(slot, contact_row(row)));
    three = stored.xyz;
    one = stored.w;
#else
    store_path_row(slot, contact_row(row), asuint(float4(three, one)));
#endif
}

#ifdef HAS_LAYERS
void pass_layers(uint slot, inout Layers layers, inout Optics optics)
{
    float3 extinction = layering.extinction;
    float ior = layering.ior;
    float3 amounts = float3(layers.transmission, layers.clearcoat, layers.clearcoat_roughness);
    pass_row(slot, CONTACT_ROWS, amounts, layers.thickness);
    pass_row(slot, CONTACT_ROWS + 1, layers.clearcoat_normal, layers.iridescence);
    pass_row(slot, CONTACT_ROWS + 2, layers.sheen, layers.sheen_roughness);
    pass_row(slot, CONTACT_ROWS + 3, layers.grain, layers.anisotropy);
    pass_row(slot, CONTACT_ROWS + 4, optics.base.F0, optics.base.weight);
    pass_row(slot, CONTACT_ROWS + 5, optics.film, optics.coat);
    pass_row(slot, CONTACT_ROWS + 6, extinction, ior);
    layers.transmission = amounts.x;
    layers.clearcoat = amounts.y;
    layers.clearcoat_roughness = amounts.z;
#ifdef DIORAMA_SCATTERS
    layering.extinction = extinction;
    layering.ior = ior;
#endif
}
#endif

void pass_contact(uint slot, inout Contact contact)
{
    float3 reflectance = material.reflectance;
    float specular_weight = material.specular_weight;
    float shading_and_side = (float)(material.shading * 2 + (contact.is_front ? 1 : 0));
    pass_row(slot, 0, contact.p.relative, contact.clearance);
    pass_row(slot, 1, contact.face_normal, contact.area);
    pass_row(slot, 2, contact.bulge, contact.opacity);
    pass_row(slot, 3, contact.p.surface.diffuse, contact.p.surface.metallic);
    pass_row(slot, 4, contact.p.surface.normal, contact.p.surface.roughness);
    pass_row(slot, 5, contact.emitted, shading_and_side);
    pass_row(slot, 6, contact.p.surface.ambient, specular_weight);
#ifdef HAS_PBR
    pass_row(slot, 7, reflectance, specular_weight);
#else
    pass_row(slot, 7, contact.p.surface.specular, contact.p.surface.shininess);
#endif
#ifdef HAS_LAYERS
    pass_layers(slot, contact.p.layers, contact.p.optics);
    contact.p.optics.glass = glass_passes(contact.p.surface, contact.p.layers);
#endif
#ifdef DIORAMA_SCATTERS
    material.reflectance = reflectance;
    material.specular_weight = specular_weight;
    material.shading = (uint)shading_and_side / 2;
    contact.is_front = (uint)shading_and_side % 2 != 0;
#endif
}
