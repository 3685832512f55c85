#include "scene/scene.h"

#include "scene/expand.h"
#include "scene/resolve.h"

#include <stdlib.h>

static void resolve_scene(Scene *scene, Diagnostics *diagnostics)
{
    Resolver resolver = {
        .reader = document_reader(&scene->document, diagnostics),
        .diagnostics = diagnostics,
        .arena = &scene->document.arena,
        .scene = scene,
    };
    resolve_settings(&resolver);
    resolve_meshes(&resolver);
    resolve_materials(&resolver);
    resolve_entities(&resolver);
    resolve_lights(&resolver);
    resolve_camera_mounts(&resolver);
    resolve_tests(&resolver);
    names_release(&resolver.names);
    map_release(&resolver.meshes);
    map_release(&resolver.materials);
    map_release(&resolver.sibling_names);
}

bool scene_init_unexpanded(Scene *scene, const DocumentDesc *desc, Diagnostics *diagnostics)
{
    *scene = (Scene){0};
    if (!document_init(&scene->document, desc, diagnostics)) {
        return false;
    }
    resolve_scene(scene, diagnostics);
    diagnostics_sort(diagnostics);
    return true;
}

bool scene_init(Scene *scene, const DocumentDesc *desc, const Expansion *earlier,
                Diagnostics *diagnostics)
{
    const size_t errors_before = diagnostics->errors;
    if (!scene_init_unexpanded(scene, desc, diagnostics) || diagnostics->errors > errors_before) {
        return false;
    }
    scene->expansion = expand_entities(scene, earlier);
    return true;
}

void scene_release(Scene *scene)
{
    shared_release(scene->expansion);
    free(scene->cameras.items);
    free(scene->meshes.items);
    free(scene->materials.items);
    free(scene->placements.items);
    free(scene->ranges.items);
    free(scene->lights.items);
    free(scene->tests.items);
    document_release(&scene->document);
    *scene = (Scene){0};
}
