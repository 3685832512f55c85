/* Finds the values in which two scenes differ. */
#ifndef STUDIO_VALUES_COMPARING_H
#define STUDIO_VALUES_COMPARING_H

#include "studio/values/resolved.h"

/* A whole item that has come or gone is one change. */
typedef struct ValueChange {
    const char *path;                /* For an asset, such as files["wood.png"]. */
    const char *old_json, *new_json; /* "null" for none. */
    const char *source; /* The "file:line" of the new value, or else the old one's; or null. */
} ValueChange;

typedef ARRAY(ValueChange) ValueChanges; /* Release with free(items). */

/* The text goes in `arena`. `before` need not list what is usual. The order of named items does not
 * count. One with no name is paired with its equal, or else with the next that has no equal. */
ValueChanges values_compare(Arena *arena, const ResolvedTree *before, const ResolvedTree *after);

/* As in "lights.sun.intensity: 1 -> 1.1 (studio.json:10)". Long values are cut to where they
 * differ. */
void value_change_add_text(Text *out, const ValueChange *change);
/* Writes its members into an object that has been begun. */
void value_change_write_json(JsonWriter *json, const ValueChange *change);

#endif
