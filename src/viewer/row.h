/* One row of a form, and the rules for editing its value, whatever draws it. */
#ifndef VIEWER_ROW_H
#define VIEWER_ROW_H

#include "format/fields.h"
#include "viewer/assignments.h"

typedef enum RowKind { ROW_FIELD, ROW_HEADING } RowKind;

typedef struct Row {
    RowKind kind;
    const char *owner;  /* The PATH of the object that holds the field. */
    Field field;        /* A heading has only the key, which is its label. */
    bool starts_open;   /* A heading folds the rows up to the next one. */
    float reach;        /* Where a slider ends; 0 if the field has no slider. */
    const Track *track; /* Null unless it is keyed. */
    double clock;       /* Added to the time, for its keys. */
    bool has_mouse;     /* In the last frame, the mouse was over its widget or held it. */
    union {
        bool truth;
        int integers[4];
        float numbers[4];
        Color color;
    } value;
} Row;

/* Copies the field, and its value from `value`. `owner` is borrowed. */
Row row_make(const char *owner, const Field *field, const void *value);
bool row_is_unset(const Row *row); /* Its value stands for "not given". */
/* Adds the change that gives the field the row's value, or a key of it. */
void row_assign(const Row *row, KeyWish wish, Assignments *out);

/* Gives a keyed row its value at the time: that of the key there, or else what lies between. */
void row_set_time(Row *row, double time, bool raw);

enum { ROW_MAX_DECIMALS = 7 }; /* All that a float holds. */

/* How a row of floats is edited. */
typedef struct NumberRules {
    uint32_t shown; /* How many numbers. One may stand for all. */
    float step;     /* What a pixel of dragging changes one by. */
    int decimals;   /* Enough for that step. */
    /* For a slider, which ends at the row's reach. */
    float low;
    bool is_logarithmic;
} NumberRules;

/* `view_size` is the distance from the camera to its target. */
NumberRules row_number_rules(const Row *row, float view_size);
/* After a widget has changed the numbers shown: makes all of them a value that the field takes. */
void row_settle_numbers(Row *row, const NumberRules *rules);

typedef struct IntegerRules {
    int count, low, high;
} IntegerRules;

IntegerRules row_integer_rules(const Row *row);

/* A picker works in sRGB. A colour written as numbers goes back as numbers, and hex as hex. `raw`
 * is that of the scene. */
Vec3 row_picker_color(const Row *row, bool raw);
void row_set_picker_color(Row *row, bool raw, Vec3 picked);

#endif
