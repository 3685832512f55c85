// The sky as rays see it, and the picking of its bright parts.
#pragma once
#include "lights.hlsli"
#include "trace/paths.hlsli"

Buffer<float> sky_odds : DIORAMA_REGISTER(t, SLOT_SKY_ODDS);

static const uint2 SKY_CELLS = uint2(SKY_ODDS_COLUMNS, SKY_ODDS_ROWS);

float3 sky_light_from(float3 direction)
{
    float4 texel = sky_panorama.SampleLevel(panorama_sampler, panorama_uv(direction), 0);
    return sky_color(texel) * lighting.sky_light;
}

uint odds_of_sky_row(uint row)
{
    return SKY_ODDS_ROWS + row * SKY_ODDS_COLUMNS;
}

// Of a direction in this cell, times pi.
float sky_cell_likelihood(uint2 cell, float3 direction)
{
    float chance =
        chance_of(sky_odds, 0, cell.y) * chance_of(sky_odds, odds_of_sky_row(cell.y), cell.x);
    return chance * (SKY_ODDS_COLUMNS * SKY_ODDS_ROWS) / (2 * PI * max(length(direction.xz), 1e-6));
}

float sky_likelihood(float3 direction)
{
    uint2 cell = min((uint2)(panorama_uv(direction) * SKY_CELLS), SKY_CELLS - 1);
    return trace.has_sky_odds != 0 ? sky_cell_likelihood(cell, direction) : 0;
}

float3 pick_sky_direction(float2 u, out float likelihood)
{
    uint2 cell;
    cell.y = pick(sky_odds, 0, SKY_ODDS_ROWS, u.y);
    cell.x = pick(sky_odds, odds_of_sky_row(cell.y), SKY_ODDS_COLUMNS, u.x);

    // This undoes panorama_uv.
    float2 uv = ((float2)cell + u) / SKY_CELLS;
    float yaw = (uv.x - 0.5) * 2 * PI;
    float2 level = float2(sin(yaw), cos(yaw)) * sin(uv.y * PI);
    float2 turn = lighting.sky_turn;
    float3 direction = float3(level.x * turn.x + level.y * turn.y, cos(uv.y * PI),
                              level.y * turn.x - level.x * turn.y);
    likelihood = sky_cell_likelihood(cell, direction);
    return direction;
}

// A path's own ray has left the scene.
void meet_sky(Path path, Ray ray)
{
    bool is_from_camera = (path.flags & PATH_IS_FROM_CAMERA) != 0;
    float ratio = path.likelihood > 0 ? sky_likelihood(ray.direction) / path.likelihood : 0;
    float3 sky = sky_light_from(ray.direction) * share_against(ratio);
    if (is_from_camera) {
        sky = sky_reflection(ray.direction, lighting.sky_blur) * lighting.sky_intensity;
        sky = trace.shows_sky != 0 ? sky : 0;
    }
    add_light_from(path.slot, SOURCE_SKY, ray.weight * sky);
    add_light_from(path.slot, SOURCE_AMBIENT, is_from_camera ? 0 : ray.weight * lighting.ambient);

    bool sees_background = is_from_camera && trace.shows_sky == 0;
    add_to_tally(path.slot, TALLY_GAP, float4(sees_background ? ray.weight : 0, 0));
    bool guides = (path.flags & PATH_HAS_GUIDED) == 0 && !sees_background;
    add_to_tally(path.slot, TALLY_ALBEDO, float4(guides ? ray.weight : 0, 0));
}
