#include "viewer/forms/choices.h"

#include "scene/values.h"

#include <stdlib.h>

typedef struct Lister {
    Choices *choices;
    const char *search;
} Lister;

static void add_choice(const Lister *lister, Choice choice)
{
    if (string_contains(choice.label, lister->search)) {
        ARRAY_PUSH(lister->choices->list, choice);
    }
}

static void add_name(const Lister *lister, const char *name, const Material *material)
{
    const char *json = values_quote(&lister->choices->arena, name);
    add_choice(lister, (Choice){.label = name, .json = json, .material = material});
}

static bool is_based_on(const Material *material, const char *name)
{
    for (; material && name; material = material->base) {
        if (strcmp(material->name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A material cannot be based on itself, even by way of others. */
static void add_materials(const Lister *lister, const Scene *scene, const Row *row)
{
    const char *own_name = row->field.type == FIELD_NAME ? row->owner_name : NULL;
    for (size_t i = 0; i < scene->materials.count; i++) {
        const Material *material = scene->materials.items[i];
        if (!is_based_on(material, own_name)) {
            add_name(lister, material->name, material);
        }
    }
}

static void add_meshes(const Lister *lister, const Scene *scene)
{
    for (size_t i = 0; shape_words[i]; i++) {
        if (!node_named(scene->file.meshes, shape_words[i])) {
            add_name(lister, shape_words[i], NULL);
        }
    }
    for (size_t i = 0; i < scene->meshes.count; i++) {
        add_name(lister, scene->meshes.items[i]->name, NULL);
    }
}

static void add_entities(const Lister *lister, const Scene *scene)
{
    NameIndex names = {0};
    for (size_t i = 0; i < scene->placements.count; i++) {
        Text name = {0};
        if (names_add_reference(&name, &names, scene, scene->placements.items[i])) {
            add_name(lister, arena_copy_string(&lister->choices->arena, name.data), NULL);
        }
        text_release(&name);
    }
    names_release(&names);
}

static void add_clips(const Lister *lister, const Model *model)
{
    Arena *arena = &lister->choices->arena;
    for (size_t i = 0; i < model->clips.count; i++) {
        const char *name = model->clips.items[i].name;
        if (name && name[0] != '\0') {
            add_name(lister, name, NULL);
        } else {
            add_choice(lister, (Choice){.label = arena_format(arena, "Clip %zu", i),
                                        .json = arena_format(arena, "%zu", i)});
        }
    }
}

static const char *label_of_none(const Row *row)
{
    if (!row_chooses_worn_material(row)) {
        return "None";
    }
    return row->is_of_model ? "The model's own" : "Default";
}

const char *choices_label_of_value(const Row *row)
{
    if (row->field.type == FIELD_WORD) {
        return row->field.words[row->value.integers[0]];
    }
    return row->text ? row->text : label_of_none(row);
}

void choices_list(Choices *choices, const Stage *stage, const Item *item, const Row *row,
                  const char *search)
{
    arena_release(&choices->arena);
    choices->list.count = 0;
    const Lister lister = {.choices = choices, .search = search};
    const Model *model = item->placement ? stage_model(stage, item->placement->mesh) : NULL;
    if (row->field.type == FIELD_WORD) {
        for (const char *const *word = row->field.words; *word; word++) {
            add_name(&lister, *word, NULL);
        }
        return;
    }
    if (row_chooses_worn_material(row)) {
        add_choice(&lister, (Choice){.label = "New material"});
    }
    add_choice(&lister, (Choice){.label = label_of_none(row), .json = "null"});
    switch (field_refers(&row->field)) {
    case REFERS_TO_MATERIAL:
        add_materials(&lister, &stage->scene, row);
        break;
    case REFERS_TO_MESH:
        add_meshes(&lister, &stage->scene);
        break;
    case REFERS_TO_ENTITY:
        add_entities(&lister, &stage->scene);
        break;
    case REFERS_TO_CLIP:
        add_clips(&lister, model);
        break;
    case REFERS_TO_VARIANT:
        for (size_t i = 0; i < model->variants.count; i++) {
            add_name(&lister, model->variants.items[i], NULL);
        }
        break;
    default:
        break;
    }
}

void choices_release(Choices *choices)
{
    arena_release(&choices->arena);
    free(choices->list.items);
    *choices = (Choices){0};
}
