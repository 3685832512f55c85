#include "format/track.h"

#include <string.h>

double track_key_time(const Track *track, uint32_t key)
{
    return track->timing.start + track->curve.times[key];
}

const Curve *track_curve(const Track *track, bool raw)
{
    return raw ? &track->raw_curve : &track->curve;
}

static Vec4 within_bounds(const Track *track, Vec4 value)
{
    return glms_vec4_clamp(value, track->least, track->most);
}

Vec4 track_sample(const Track *track, double time, bool raw)
{
    const Playhead playhead = timing_playhead(&track->timing, time);
    return within_bounds(track, curve_sample(track_curve(track, raw), (float)playhead.time, 0));
}

CurveRange track_range(const Track *track, bool raw)
{
    const CurveRange range = raw ? track->raw_range : track->range;
    return (CurveRange){.low = within_bounds(track, range.low),
                        .high = within_bounds(track, range.high)};
}

const Track *field_track(const Table *table, const void *record, const Field *field)
{
    const Record *header = record;
    return header->tracks ? header->tracks[field - table->fields] : NULL;
}

static void store(const Track *track, Vec4 value, void *record)
{
    void *member = (char *)record + track->field.offset;
    memcpy(member, value.raw, track->curve.width * sizeof(float));
    if (track->field.type == FIELD_COLOR) {
        ((Color *)member)->hex = false;
    }
}

void fields_at_time(const Table *table, void *record, double time, bool raw)
{
    const Track *const *tracks = ((const Record *)record)->tracks;
    for (size_t i = 0; tracks && i < table->count; i++) {
        if (tracks[i]) {
            store(tracks[i], track_sample(tracks[i], time, raw), record);
        }
    }
}

void fields_at_least(const Table *table, void *record)
{
    const Track *const *tracks = ((const Record *)record)->tracks;
    for (size_t i = 0; tracks && i < table->count; i++) {
        if (tracks[i]) {
            store(tracks[i], track_range(tracks[i], false).low, record);
        }
    }
}

void fields_at_most(const Table *table, void *record)
{
    const Track *const *tracks = ((const Record *)record)->tracks;
    for (size_t i = 0; tracks && i < table->count; i++) {
        if (tracks[i]) {
            store(tracks[i], track_range(tracks[i], false).high, record);
        }
    }
}
