/* A track: keys that stand in the place of a number, a vector or a colour.
 *
 * The member of a keyed field holds its first key. Whoever shows a record takes a copy of it, and
 * has fields_at_time fill in the values of the moment.
 */
#ifndef FORMAT_TRACK_H
#define FORMAT_TRACK_H

#include "format/curve.h"
#include "format/fields.h"

typedef struct Track {
    const Node *node;
    Field field;   /* What each of its values is. */
    Timing timing; /* It starts at the first key. */
    /* They differ only for colours in hex, which the first has decoded. */
    Curve curve, raw_curve;
    CurveRange range, raw_range; /* Of those. */
    float least, most;           /* What a spline is clamped to. */
    uint64_t key;                /* Equal for equal tracks. */
} Track;

bool node_is_track(const Node *node); /* An object with "keys". Accepts null. */
/* An object with any key of a track's, or one that is mistaken for that. */
bool node_resembles_track(const Node *node);
const Node *track_node_keys(const Node *node); /* That list; or null. */

/* Reports every fault, and then returns null. `first` is a member of the field's type. */
const Track *track_read(const Reader *reader, const Field *field, const Node *node, void *first);

double track_key_time(const Track *track, uint32_t key);

/* In these, `raw` is the scene's, and a colour comes out linear. */
const Curve *track_curve(const Track *track, bool raw);
Vec4 track_sample(const Track *track, double time, bool raw);
CurveRange track_range(const Track *track, bool raw);

/* The track of a member of the record at `pointer`, or null. */
#define TRACK_OF(table, pointer, member)                                                       \
    ((pointer)->record.tracks ? (pointer)->record.tracks[MEMBER_INDEX(table, pointer, member)] \
                              : NULL)

const Track *field_track(const Table *table, const void *record, const Field *field);

/* These set each keyed member of a record. They do not go into the objects within it. */
void fields_at_time(const Table *table, void *record, double time, bool raw);
void fields_at_least(const Table *table, void *record);
void fields_at_most(const Table *table, void *record);

#endif
