/* What can be edited of one item, as rows built from the field tables and from shader reflection.
 * A form copies what it needs, so it stays valid while a drag makes one stage after another. */
#ifndef VIEWER_FORM_H
#define VIEWER_FORM_H

#include "stage/stage.h"
#include "viewer/items.h"

typedef struct Row {
    const char *owner; /* The PATH of the object that holds the field. */
    Field field;       /* A FIELD_OBJECT is a heading for the rows up to the next one. */
    bool starts_open;  /* For a heading. */
    float reach;       /* Where a slider ends; 0 if the field has no slider. */
    bool has_mouse;    /* In the last frame, the mouse was over its widget or held it. */
    union {
        bool truth;
        uint32_t integers[4];
        float numbers[4];
        Color color;
    } value;
} Row;

/* Zeroed is empty. */
typedef struct Form {
    Arena arena;
    ARRAY(Row) rows;
} Form;

/* An entity's form holds its materials too; the one at the PATH `picked` starts open. */
void form_build(Form *form, const Stage *stage, const Item *item, const char *picked);
void form_release(Form *form);

/* Where a change to the material of an entity, or of a part of its model, is written. */
void material_add_path(Text *out, const Placement *placement, const Material *material);

#endif
