/* Turns the fields of a table into a form's rows. Private to this folder. */
#ifndef VIEWER_FORMS_BUILDER_H
#define VIEWER_FORMS_BUILDER_H

#include "scene/lookup.h"
#include "viewer/forms/form.h"

typedef struct Builder {
    Form *form;
    const Stage *stage;
    const Model *model; /* The item's, or null. */
    Reader reader;      /* What it reads lasts as long as the form. */
    Lookup lookup;
    /* For the rows that are being added. */
    double clock;
    uint32_t depth; /* Of their headings. */
} Builder;

/* An object of the scene, which need not be written yet. */
typedef struct Owner {
    const char *path;
    const Table *table;
    const void *record;
    uint32_t variant;         /* It picks among the fields that belong to some kinds only. */
    const char *name;         /* If it is a named material. */
    const GpuMaterial *drawn; /* If it is a material that something is drawn with. */
} Owner;

const char *builder_path(Builder *builder, const char *owner, const char *key);

/* Each returns the row, which is good until the next is added. `track` may be null. */
Row *builder_add_value(Builder *builder, const char *owner, const Field *field, const void *value,
                       const Track *track);
Row *builder_add_heading(Builder *builder, const char *path, const char *label, bool starts_open);

void builder_add_key_times(Builder *builder, const Track *track); /* Accepts null. */

/* A row for each of the owner's fields that is in the group, and for the objects in those. */
void builder_add_fields(Builder *builder, const Owner *owner, FieldGroup group);

/* Adds what a table cannot say, at the end of a group. */
typedef void (*AddExtras)(Builder *builder, const Owner *owner, FieldGroup group);

/* Each group that has any rows, under its heading. `extras` may be null. */
void builder_add_groups(Builder *builder, const Owner *owner, AddExtras extras);

/* `written` is the owner's "params", or null. */
void builder_add_params(Builder *builder, const char *owner, const Node *written,
                        const UserShader *user);

#endif
