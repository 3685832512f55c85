#include "viewer/assignments.h"

#include "syntax/node.h"
#include "syntax/writer.h"

#include <stdlib.h>

void assignments_add_at(Assignments *assignments, const char *path, const char *json)
{
    const Assignment assignment = {.path = arena_copy_string(&assignments->arena, path),
                                   .json = arena_copy_string(&assignments->arena, json)};
    ARRAY_PUSH(assignments->list, assignment);
}

void assignments_add(Assignments *assignments, const char *owner, const char *key, const char *json)
{
    Text path = {0};
    text_add(&path, owner);
    path_add_name(&path, key);
    assignments_add_at(assignments, path.data, json);
    text_release(&path);
}

void assignments_add_number(Assignments *assignments, const char *owner, const char *key,
                            float value)
{
    Text text = {0};
    json_write_number(&(JsonWriter){.out = &text}, NULL, value);
    assignments_add(assignments, owner, key, text.data);
    text_release(&text);
}

void assignments_add_vector(Assignments *assignments, const char *owner, const char *key,
                            Vec3 value)
{
    Text text = {0};
    json_write_numbers(&(JsonWriter){.out = &text}, NULL, value.raw, COUNT_OF(value.raw));
    assignments_add(assignments, owner, key, text.data);
    text_release(&text);
}

void assignments_add_removal(Assignments *assignments, const char *owner, const char *key)
{
    assignments_add(assignments, owner, key, "null");
}

Assignment *assignments_last(Assignments *assignments)
{
    return &assignments->list.items[assignments->list.count - 1];
}

void assignments_wish(Assignments *assignments, KeyWish wish, const Track *track)
{
    Assignment *last = assignments_last(assignments);
    last->wish = wish;
    if (track) {
        Text path = {0};
        node_add_path(&path, track->node);
        last->track_path = arena_take_text(&assignments->arena, &path);
    }
}

void assignments_release(Assignments *assignments)
{
    arena_release(&assignments->arena);
    free(assignments->list.items);
    *assignments = (Assignments){0};
}
