// Asks one family of materials about the hits that wait for it. A user's shader is compiled ahead.
#include "trace/hit.hlsli"
#include "trace/lobes.hlsli"
#include "trace/queue.hlsli"

// A shadow ray that a surface dims to less than this may be ended there, or else stays so bright.
static const float FAINTEST_PASSING = 0.25;

// The light of a lamp goes straight through glass. That of the sky and of emitters does so only
// where a path would, since paths find the rest.
float3 passed_to_shadow_ray(Ray ray, Contact contact)
{
    float3 through = 0;
#ifdef HAS_LAYERS
    through = straight_through(contact);
    if (!contact.is_front && is_solid_glass(contact)) {
        through *= exp(-layering.extinction * (ray.hit.distance - ray.hit.from));
    }
    through = ray.kind == RAY_TO_LIGHT || !bends_rays(contact) ? through : 0;
#endif
    return lerp(1, through, contact.opacity);
}

// The ray keeps its hit, so that it goes on from there.
void dim_shadow_ray(uint slot, inout Ray ray, Contact contact)
{
    bool has_arrived = ray.hit.distance == ray.reach;
    float3 found = has_arrived ? contact.emitted * contact.opacity : 0;
    add_light_from(slot, SOURCE_GLOW, ray.weight * found);

    float3 passed = has_arrived ? 0 : passed_to_shadow_ray(ray, contact);
    float chance = saturate(largest(passed) / FAINTEST_PASSING);
    float u = roll_again(ray.direction.xy + ray.hit.distance + ray.origin.xz);
    ray.weight = u < chance ? ray.weight * passed / chance : 0;
}

[numthreads(TRACE_GROUP, 1, 1)]
void surface_main(uint3 id : SV_DispatchThreadID)
{
    uint span = SPAN_BINS + trace.family;
    bool is_for_shadow = id.x >= span_count(span);
    uint slot = queued_slot(is_for_shadow ? span + trace.family_count : span,
                            is_for_shadow ? id.x - span_count(span) : id.x);
    if (slot == NOTHING) {
        return;
    }
    uint index = is_for_shadow ? load_path(slot).waiting : 0;
    Ray ray = load_ray(slot, index);
    Contact contact = make_contact(ray);
    if (is_for_shadow) {
        dim_shadow_ray(slot, ray, contact);
        store_weight(slot, index, ray);
    } else {
        pass_contact(slot, contact);
    }
}
