// The pixel stages of a mesh that need no light: which entity a pixel shows, and holes in shadows.
#include "layers.hlsli"
#include "shared/entity.h"

// Returns the members of a struct Identity.
uint4 identity_main(Varyings v, bool front : SV_IsFrontFace) : SV_Target
{
    Surface s = make_surface(v, front);
    if (is_masked_out(s) || (is_blended() && s.opacity <= 0)) {
        discard;
    }
    Instance instance = {v.instance};
    return uint4(instance.entity + 1, instance.part, instance.batch, asuint(v.clip.z));
}

// A surface casts a shadow where it is at least half opaque, and no more than half glass. This
// also finds the solid texels of a blended mesh.
void cutout_main(Varyings v, bool front : SV_IsFrontFace)
{
    Surface s = make_surface(v, front);
    float least_opacity = view.texels == TEXELS_OPAQUE ? LEAST_OPAQUE : 0.5;
    bool is_clear = is_masked_out(s) || (is_blended() && s.opacity < least_opacity);
#ifdef HAS_LAYERS
    is_clear = is_clear || glass_share(s, make_layers(v, front, s)) > 0.5;
#endif
    if (is_clear) {
        discard;
    }
}
