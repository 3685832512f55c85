// The pixel stages of a mesh that need no light: which entity a pixel shows, and holes in shadows.
#include "material.hlsli"
#include "shared/entity.h"
#include "shared/inspect.h"

ConstantBuffer<IdentityConstants> identity : DIORAMA_REGISTER(b, CONSTANTS_INSPECT);

// Returns the members of a struct Identity.
uint4 identity_main(Varyings v, bool front : SV_IsFrontFace) : SV_Target
{
    Surface s = make_surface(v, front);
    if (is_masked_out(s) || (is_blended() && s.opacity <= 0)) {
        discard;
    }
    Instance instance = {v.instance};
    return uint4(instance.entity + 1, instance.part, identity.batch, asuint(v.clip.z));
}

// A blended surface casts a shadow where it is at least half opaque.
void cutout_main(Varyings v, bool front : SV_IsFrontFace)
{
    Surface s = make_surface(v, front);
    if (is_masked_out(s) || (is_blended() && s.opacity < 0.5)) {
        discard;
    }
}
