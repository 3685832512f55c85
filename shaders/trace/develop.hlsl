// Mixes a strip of the film's layers into a picture, or into what the denoiser starts from.
#include "trace/film.hlsli"

ConstantBuffer<FilmConstants> film : DIORAMA_REGISTER(b, CONSTANTS_PASS);
Buffer<float> film_words : DIORAMA_REGISTER(t, SLOT_INPUT);
RWTexture2D<float4> out_light : DIORAMA_REGISTER(u, WRITABLE_OUTPUT);
RWTexture2D<float4> out_albedo : DIORAMA_REGISTER(u, WRITABLE_ALBEDO);
RWTexture2D<float4> out_normals : DIORAMA_REGISTER(u, WRITABLE_NORMALS);

// Even black reflects a highlight, and dividing that by its albedo must leave it in bounds.
static const float DARKEST_ALBEDO = 0.02;

struct Developed {
    float3 light;
    float cover;
    float variance; // Of its brightness.
    float count;
};

float4 load_film_row(uint index, uint row)
{
    uint at = film_word(index, row);
    return float4(film_words[at], film_words[at + 1], film_words[at + 2], film_words[at + 3]);
}

Developed develop(uint index)
{
    Developed pixel = (Developed)0;
    float4 gap = load_film_row(index, TALLY_GAP);
    pixel.count = gap.w;
    // What glass passes in every colour alike is left for the finish to fill, or to leave clear.
    float3 passed = gap.rgb / pixel.count;
    float untinted = saturate(-largest(-passed));
    pixel.cover = 1 - untinted;
    pixel.light = (passed - untinted) * film.behind_tint;

    [loop] for (uint layer = 0; TALLY_LAYERS + layer < trace.tally_rows; layer++) {
        float4 mean = load_film_row(index, TALLY_LAYERS + layer) / pixel.count;
        float3 color = film.colors[layer].rgb;
        pixel.light += mean.rgb * color;
        // A few samples may agree by chance, so their variance is never taken to be 0.
        float square = brightness(mean.rgb) * brightness(mean.rgb);
        float of_one = max(mean.w - square, 0) + square / (pixel.count * pixel.count);
        float scale = brightness(mean.rgb * color) / max(brightness(mean.rgb), 1e-20);
        pixel.variance += of_one * scale * scale / pixel.count;
    }
    pixel.light = clamp(pixel.light, 0, BRIGHTEST);
    return pixel;
}

[numthreads(TRACE_GROUP, 1, 1)]
void develop_main(uint3 id : SV_DispatchThreadID)
{
    uint index = trace.wave.first_pixel + id.x;
    uint2 at = film_pixel(index);
    if (is_on_film((int2)at)) {
        Developed pixel = develop(index);
        out_light[at] = float4(pixel.light, pixel.cover);
    }
}

// With the albedo divided out, a texture's detail is no longer there for the denoiser to blur.
[numthreads(TRACE_GROUP, 1, 1)]
void separate_main(uint3 id : SV_DispatchThreadID)
{
    uint index = trace.wave.first_pixel + id.x;
    uint2 at = film_pixel(index);
    if (is_on_film((int2)at)) {
        Developed pixel = develop(index);
        float3 albedo = load_film_row(index, TALLY_ALBEDO).rgb / pixel.count + DARKEST_ALBEDO;
        float gain = brightness(pixel.light / albedo) / max(brightness(pixel.light), 1e-20);
        out_light[at] = float4(pixel.light / albedo, min(pixel.variance * gain * gain, 1e30));
        out_albedo[at] = float4(albedo, pixel.cover);
        out_normals[at] = load_film_row(index, TALLY_NORMAL) / pixel.count;
    }
}
