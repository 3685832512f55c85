/* What is selected, and what the user has hidden or soloed. */
#include "studio/explain.h"
#include "viewer/state.h"

#include <stdlib.h>
#include <string.h>

void selection_refresh(Viewer *viewer)
{
    if (!viewer->items.all.count) {
        items_list(&viewer->items, &viewer->stage->scene);
        items_filter(&viewer->items, viewer->search);
        viewer->selection = items_find(&viewer->items, text_string(&viewer->selected));
        viewer->form_is_stale = true;
    }
}

void selection_set(Viewer *viewer, const char *path, uint32_t copy)
{
    selection_refresh(viewer);
    viewer->selection = items_find(&viewer->items, path);
    viewer->selected_copy = copy;
    viewer->form_is_stale = true;
    form_release(&viewer->form);
    text_truncate(&viewer->probe, 0);
    text_truncate(&viewer->selected, 0);
    text_add(&viewer->selected, path);
    viewer_trace(viewer, "selected %s", path);
}

static void pick_now(Viewer *viewer, uint32_t x, uint32_t y)
{
    const Scene *scene = &viewer->stage->scene;
    Probe probe;
    Error error;
    if (x >= viewer->shot.width || y >= viewer->shot.height) {
        return;
    }
    if (!renderer_draw(viewer->renderer, &viewer->shot, &error) ||
        !renderer_probe(viewer->renderer, x, y, &probe, &error)) {
        viewer_say(viewer, "%s", error.message);
        return;
    }
    if (probe.entity == NO_ENTITY) {
        selection_set(viewer, "", NO_ENTITY);
    } else {
        const Placement *placement = entity_placement(scene, probe.entity);
        Text path = {0};
        placement_add_path(&path, placement);
        selection_set(viewer, path.data, probe.entity - placement->first);
        text_release(&path);
        text_truncate(&viewer->picked_material, 0);
        material_add_path(&viewer->picked_material, placement, probe.material);
        explain_text(scene, &probe, &viewer->probe);
        viewer->shows_inspector = viewer->reveals_material = viewer->picture_is_stale = true;
    }
    free(probe.lights);
}

void selection_pick(Viewer *viewer, uint32_t x, uint32_t y)
{
    viewer->pick.is_waiting = true;
    viewer->pick.x = x;
    viewer->pick.y = y;
    viewer->pick.frames_to_wait = viewer->pick.was_quick ? 0 : FRAMES_TO_SETTLE;
    viewer_start_inspecting(viewer);
}

void selection_answer_pick(Viewer *viewer)
{
    Pick *pick = &viewer->pick;
    pick->frames_to_wait -= pick->frames_to_wait > 0;
    if (!pick->is_waiting || pick->frames_to_wait) {
        return;
    }
    if (viewer->stage->is_inspectable) {
        const double started = system_seconds();
        pick_now(viewer, pick->x, pick->y);
        pick->was_quick = system_seconds() - started < QUICK_SECONDS;
    } else if (viewer->problems.size) {
        viewer_say(viewer, "A pixel can be explained once the scene loads again.");
    } else {
        return; /* Its shaders are on their way. */
    }
    pick->is_waiting = false;
    viewer->frames_owed = FRAMES_TO_SETTLE;
}

EntityRange selection_entities(const Viewer *viewer)
{
    const Placement *placement = viewer->selection ? viewer->selection->placement : NULL;
    if (!placement) {
        return (EntityRange){0};
    }
    return viewer->selected_copy < placement->count
               ? (EntityRange){placement->first + viewer->selected_copy, 1}
               : (EntityRange){placement->first, placement->count};
}

static bool is_selected_or_carried(const Scene *scene, uint32_t entity, EntityRange range)
{
    while (entity != NO_ENTITY && entity - range.first >= range.count) {
        entity = scene->expansion->entities[entity].parent;
    }
    return entity != NO_ENTITY;
}

void selection_frame(Viewer *viewer)
{
    selection_refresh(viewer);
    const Stage *stage = viewer->stage;
    const EntityRange range = selection_entities(viewer);
    Box box = box_empty();
    for (size_t i = 0; i < stage->batches.count && range.count; i++) {
        const Batch *batch = &stage->batches.items[i];
        for (const InstanceRange *run = batch->first_range; run; run = run->next) {
            Box local = box_empty();
            for (uint32_t part = 0; part < run->part_count; part++) {
                local = box_union(local, box_transform(batch->mesh->bounds,
                                                       stage->parts.items[run->first_part + part]));
            }
            for (uint32_t entity = run->first_entity;
                 entity < run->first_entity + run->entity_count; entity++) {
                if (is_selected_or_carried(&stage->scene, entity, range)) {
                    box = box_union(box,
                                    box_transform(local, entity_transform(&stage->scene, entity,
                                                                          &viewer->shot.moment)));
                }
            }
        }
    }
    const Sphere sphere = box_sphere(box_is_empty(box) ? stage->framed_bounds : box);
    Camera *camera = &viewer->shot.camera;
    camera->height = 2 * fmaxf(sphere.radius, 1e-6F);
    camera_look_at(camera, sphere.center,
                   camera->height / 2 / sinf(glm_rad(camera->fov_degrees) / 2));
}

static size_t hidden_index(const Viewer *viewer, const char *path)
{
    size_t index = 0;
    while (index < viewer->hidden.count && strcmp(viewer->hidden.items[index], path) != 0) {
        index++;
    }
    return index;
}

bool selection_is_hidden(const Viewer *viewer, const char *path)
{
    return hidden_index(viewer, path) < viewer->hidden.count;
}

void selection_toggle_hidden(Viewer *viewer, const char *path)
{
    const size_t index = hidden_index(viewer, path);
    if (index == viewer->hidden.count) {
        ARRAY_PUSH(viewer->hidden, memory_copy_string(path));
    } else {
        free(viewer->hidden.items[index]);
        viewer->hidden.items[index] = viewer->hidden.items[--viewer->hidden.count];
    }
    viewer_request_load(viewer);
}

void selection_show_all(Viewer *viewer)
{
    while (viewer->hidden.count) {
        free(viewer->hidden.items[--viewer->hidden.count]);
    }
    text_truncate(&viewer->solo, 0);
    viewer_request_load(viewer);
}
