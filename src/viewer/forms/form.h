/* What can be edited of one item, as rows built from the field tables and from shader reflection.
 * A form keeps its stage alive, so it stays valid while a drag makes one stage after another. */
#ifndef VIEWER_FORM_H
#define VIEWER_FORM_H

#include "stage/stage.h"
#include "viewer/forms/row.h"
#include "viewer/items.h"

/* Zeroed is empty. */
typedef struct Form {
    Arena arena;
    const Stage *stage;
    Item item;
    ARRAY(Row) rows;
    ARRAY(double) key_times; /* Of all that the item has keyed, in no order. */
} Form;

/* `item` is of the stage's scene. An entity's form holds its materials too; of a model's, only the
 * one at the PATH `open_material` starts open. `clock` is as selection_clock gives it. */
void form_init(Form *form, const Stage *stage, const Item *item, double clock,
               const char *open_material);
/* As row_assign. Ticking one way of making copies also takes any other out. */
void form_assign(const Form *form, const Row *row, KeyWish wish, Assignments *out);
void form_set_time(Form *form, double time); /* Gives each keyed row its value. */
void form_release(Form *form);

/* Where a change to the material of an entity, or of a part of its model, is written. `material` is
 * null for the default. */
void material_add_path(Text *out, const Placement *placement, const Material *material);

#endif
