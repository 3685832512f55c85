// The pixel stages of a mesh that need no light: which entity a pixel shows, and holes in shadows.
#include "material.hlsli"

cbuffer Identity : register(b4, space1) {
    uint identity_batch;
};

uint4 identity_main(Varyings v, bool front : SV_IsFrontFace) : SV_Target
{
    Surface s = make_surface(v, front);
    if (is_masked_out(s) || (material_alpha_mode == ALPHA_BLEND && s.opacity <= 0)) {
        discard;
    }
    return uint4(v.instance.x + 1, v.instance.y, identity_batch, asuint(v.clip.z));
}

// A blended surface casts a shadow where it is at least half opaque.
void cutout_main(Varyings v, bool front : SV_IsFrontFace)
{
    Surface s = make_surface(v, front);
    if (is_masked_out(s) || (material_alpha_mode == ALPHA_BLEND && s.opacity < 0.5)) {
        discard;
    }
}
