#include "studio/match/finishing.h"

#define LEAST_COVER 1e-6F

Finishing finishing_of(const Scene *scene)
{
    const RenderSettings *render = &scene->file.render;
    return (Finishing){.tone_map = render->tone_map,
                       .encodes = !scene->raw,
                       .is_transparent = render->transparent};
}

static Vec3 saturate(Vec3 color)
{
    return glms_vec3_clamp(color, 0, 1);
}

static Vec3 tone_neutral(Vec3 color)
{
    const float knee = 0.76F;
    const float room = 1 - knee;
    const float least = glms_vec3_min(color);
    color = glms_vec3_subs(color, least < 0.08F ? least - 6.25F * least * least : 0.04F);
    const float peak = fmaxf(glms_vec3_max(color), knee);
    const float new_peak = 1 - room * room / (peak + room - knee);
    return glms_vec3_lerp(glms_vec3_broadcast(new_peak), glms_vec3_scale(color, new_peak / peak),
                          1 / (0.15F * (peak - new_peak) + 1));
}

static Vec3 tone_aces(Vec3 color)
{
    for (size_t i = 0; i < COUNT_OF(color.raw); i++) {
        const float x = color.raw[i];
        color.raw[i] = x * (2.51F * x + 0.03F) / (x * (2.43F * x + 0.59F) + 0.14F);
    }
    return color;
}

static float agx_curve(float light)
{
    static const float terms[] = {15.5F, -40.14F, 31.96F, -6.868F, 0.4298F, 0.1191F, -0.00232F};
    const float darkest = -12.47393F; /* In stops, as is the next. */
    const float brightest = 4.026069F;
    const float x = glm_clamp_zo((log2f(fmaxf(light, 1e-10F)) - darkest) / (brightest - darkest));
    float curve = 0;
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        curve = curve * x + terms[i];
    }
    return curve;
}

static Vec3 tone_agx(Vec3 color)
{
    static const Vec3 inset[] = {{{0.8424791F, 0.0784336F, 0.0792237F}},
                                 {{0.0423282F, 0.8784686F, 0.0791661F}},
                                 {{0.0423757F, 0.0784336F, 0.8791430F}}};
    static const Vec3 outset[] = {{{1.1968790F, -0.0980209F, -0.0990297F}},
                                  {{-0.0528969F, 1.1519031F, -0.0989612F}},
                                  {{-0.0529716F, -0.0980435F, 1.1510737F}}};
    Vec3 curve;
    for (size_t i = 0; i < COUNT_OF(curve.raw); i++) {
        curve.raw[i] = agx_curve(glms_vec3_dot(color, inset[i]));
    }
    for (size_t i = 0; i < COUNT_OF(color.raw); i++) {
        color.raw[i] = srgb_decode(glm_clamp_zo(glms_vec3_dot(curve, outset[i])));
    }
    return color;
}

static Vec3 tone_map(Vec3 color, uint32_t kind)
{
    switch (kind) {
    case TONE_MAP_NEUTRAL:
        return saturate(tone_neutral(color));
    case TONE_MAP_ACES:
        return saturate(tone_aces(color));
    case TONE_MAP_AGX:
        return saturate(tone_agx(color));
    default:
        return saturate(color);
    }
}

Vec3 finishing_levels(Finishing finishing, Vec3 light, float cover)
{
    Vec3 color;
    if (finishing.is_transparent) {
        color = tone_map(glms_vec3_divs(light, fmaxf(cover, LEAST_COVER)), finishing.tone_map);
    } else {
        color = glms_vec3_lerp(saturate(light), tone_map(light, finishing.tone_map),
                               glm_clamp_zo(cover));
    }
    for (size_t i = 0; finishing.encodes && i < COUNT_OF(color.raw); i++) {
        color.raw[i] = srgb_encode(color.raw[i]);
    }
    return glms_vec3_scale(color, UINT8_MAX);
}
