// Starts paths at the camera, and adds those that have ended to the film. A pixel's samples are
// added one by one and in order, so its sums do not depend on how they were put in waves.
#include "trace/queue.hlsli"

RWBuffer<uint> out_queue : DIORAMA_REGISTER(u, WRITABLE_QUEUE);
RWBuffer<float> film_words : DIORAMA_REGISTER(u, WRITABLE_FILM);

// Through a random point of the pixel, from a random point of the lens.
Ray camera_ray(uint2 pixel, Dice dice)
{
    float2 uv = ((float2)pixel + roll(dice, FOR_PIXEL)) / view.size;
    float3 across = view.right * (uv.x * 2 - 1) + view.up * (1 - uv.y * 2);
    float3 origin = trace.camera + (view.orthographic != 0 ? across : 0);
    float3 for_each_depth = view.forward + (view.orthographic != 0 ? 0 : across);

    float2 u = roll(dice, FOR_LENS);
    float3 on_lens = unit(view.right) * cos(2 * PI * u.x) + unit(view.up) * sin(2 * PI * u.x);
    on_lens *= sqrt(u.y) * trace.aperture;
    for_each_depth -= on_lens / trace.focus;

    float3 on_near_plane = origin + on_lens + for_each_depth * trace.near_plane;
    Ray ray = make_ray(on_near_plane, unit(for_each_depth), 1);
    ray.reach = min((trace.far_plane - trace.near_plane) * length(for_each_depth), ENDLESS);
    return ray;
}

void start_path(uint slot, uint turn)
{
    Path path = (Path)0;
    path.slot = slot;
    path.turn = turn;
    path.flags = PATH_IS_FROM_CAMERA | PATH_CULLS;
    store_path(path);

    uint2 pixel = path_pixel(slot);
    Ray ray = camera_ray(pixel, path_dice(path));
    ray.weight = is_on_film((int2)pixel) ? 1 : 0;
    store_ray(slot, 0, ray);

    [loop] for (uint row = 0; row < trace.tally_rows; row++) {
        store_path_row(slot, tally_row(row), asuint(float4(0, 0, 0, row == TALLY_GAP ? 1 : 0)));
    }
}

// `pixel` counts from the wave's first. This adds one row of its tally, from every lane.
void add_to_film(uint pixel, uint turn, uint row)
{
    uint at = film_word(trace.wave.first_pixel + pixel, row);
    float4 sum = float4(film_words[at], film_words[at + 1], film_words[at + 2], film_words[at + 3]);
    sum = trace.wave.first_sample + turn > 0 ? sum : 0;
    [loop] for (uint lane = 0; lane < trace.wave.lanes; lane++) {
        uint slot = lane * trace.wave.pixel_count + pixel;
        float4 value = asfloat(load_path_row(slot, tally_row(row)));
        precise float square = brightness(value.rgb) * brightness(value.rgb);
        sum += float4(value.rgb, row >= TALLY_LAYERS ? square : value.w);
    }
    film_words[at] = sum.x;
    film_words[at + 1] = sum.y;
    film_words[at + 2] = sum.z;
    film_words[at + 3] = sum.w;
}

[numthreads(TRACE_GROUP, 1, 1)]
void start_main(uint3 id : SV_DispatchThreadID)
{
    start_path(id.x, 0);
    out_queue[id.x] = id.x;
}

[numthreads(TRACE_GROUP, 1, 1)]
void next_turn_main(uint3 id : SV_DispatchThreadID)
{
    uint slot = queued_slot(SPAN_BINS + bin_for_next_turn(), id.x);
    if (slot != NOTHING) {
        uint turn = load_path(slot).turn;
        [loop] for (uint row = 0; row < trace.tally_rows; row++) {
            add_to_film(slot, turn, row);
        }
        start_path(slot, turn + 1);
    }
}

// After the wave's last turn. A thread has one row of one pixel.
[numthreads(TRACE_GROUP, 1, 1)]
void gather_main(uint3 id : SV_DispatchThreadID)
{
    add_to_film(id.x, trace.wave.turns - 1, id.y);
}
