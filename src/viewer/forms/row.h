/* One row of a form, and the rules for editing its value, whatever draws it. */
#ifndef VIEWER_ROW_H
#define VIEWER_ROW_H

#include "format/fields.h"
#include "viewer/assignments.h"

typedef enum RowKind {
    ROW_VALUE,  /* Numbers, a colour, a word or a box to tick. */
    ROW_CHOICE, /* It names something: see choices.h. */
    ROW_FILE,
    ROW_NAME,    /* Of the material at its PATH. */
    ROW_HEADING, /* It folds the rows up to the next heading that is no deeper. */
} RowKind;

typedef struct Row {
    RowKind kind;
    const char *owner; /* The PATH of the object that holds the field. */
    const char *path;  /* The field's own. */
    const char *label;
    Field field;
    const Node *written; /* Null unless a file sets it. */
    const char
        *reset_path; /* What to take out for its default: also an object left empty. Or null. */
    bool is_inside;  /* An object that the row above turns on. */

    /* For a heading. */
    uint32_t depth;
    bool starts_open, is_material;

    /* For a choice, a file or a name. Each may be null. */
    const char *text;       /* What it shows. */
    const char *file;       /* From the working folder. */
    const char *owner_name; /* Of a named material. */
    bool is_of_model;       /* With no material named, it has those of its model. */

    /* For a value. */
    bool is_linked;     /* A scale whose numbers change together. */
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
bool row_chooses_worn_material(const Row *row); /* And not one to be based on. */
bool row_is_unset(const Row *row);              /* Its value stands for "not given". */
/* Adds the change that gives the field the row's value, or a key of it. */
void row_assign(const Row *row, KeyWish wish, Assignments *out);

/* Gives a keyed row its value at the time: that of the key there, or else what lies between. */
void row_set_time(Row *row, double time, bool raw);

enum { ROW_MAX_DECIMALS = 7 }; /* All that a float holds. */

/* How a row of floats is edited. */
typedef struct NumberRules {
    uint32_t count;
    float step;   /* What a pixel of dragging changes one by. */
    int decimals; /* Enough for that step. */
    /* For a slider, which ends at the row's reach. */
    float low;
    bool is_logarithmic;
} NumberRules;

/* `view_size` is the distance from the camera to its target. */
NumberRules row_number_rules(const Row *row, float view_size);
float row_slider_share(const Row *row,
                       const NumberRules *rules); /* From 0 to 1; 0 with no slider. */

/* Gives one of its numbers the nearest value that the field takes. Linked ones keep their ratios.
 */
void row_set_number(Row *row, const NumberRules *rules, uint32_t index, float value);

typedef struct IntegerRules {
    int count, low, high;
} IntegerRules;

IntegerRules row_integer_rules(const Row *row);

/* A picker works in sRGB, and what it picks is written as hex. `raw` is that of the scene. */
Vec3 row_picker_color(const Row *row, bool raw);
void row_set_picker_color(Row *row, Vec3 picked);

#endif
