#include "scene/scene.h"

#include "scene/expand.h"
#include "scene/resolve.h"
#include "syntax/address.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_GUIDE_LINES = 100000 };

void resolve_unique_name(Resolver *resolver, const Node *item, const char *name)
{
    if (!name) {
        return;
    }
    const uint64_t key = hash_string((uintptr_t)item->parent, name);
    const Node *first = map_get(&resolver->sibling_names, key);
    if (first) {
        node_error(resolver->diagnostics, node_member(item, "name"),
                   "the name \"%s\" is repeated among siblings", name);
        node_note(resolver->diagnostics, first, "it is first given here");
    } else {
        map_put(&resolver->sibling_names, key, item);
    }
}

bool resolve_either(Resolver *resolver, const Node *object, const char *first, const char *second)
{
    const Node *a = node_member(object, first), *b = node_member(object, second);
    if (a && b && node_written_order(a) == node_written_order(b)) {
        node_key_error(resolver->diagnostics, b, "give \"%s\" or \"%s\", not both", first, second);
    }
    return b && (!a || node_written_order(b) > node_written_order(a));
}

/* The member of a named camera, or else the camera itself, since it may have inherited the value.
 */
static const Node *blame(const Record *record, const char *key)
{
    const Node *member = node_member(record->node, key);
    return member ? member : record->node;
}

static void settle_camera(Resolver *resolver, Camera *camera, const Camera *base)
{
    const Node *node = camera->record.node;
    camera->aims_by_rotation = resolve_either(resolver, node, "target", "rotation");
    if (base) {
        camera->aims_by_rotation |= base->aims_by_rotation && !node_member(node, "target");
        fields_inherit(&camera_table, camera, base);
    }
    camera->placed = GIVEN(camera_table, camera, position);
    if (!node) {
        return;
    }
    if (camera->placed && !camera->aims_by_rotation &&
        glms_vec3_eqv(camera->position, camera->target)) {
        node_error(resolver->diagnostics, blame(&camera->record, "position"),
                   "the camera's position equals its target, so it looks nowhere");
    }
    if (GIVEN(camera_table, camera, up) && vec3_is_zero(camera->up)) {
        node_error(resolver->diagnostics, blame(&camera->record, "up"),
                   "expected a direction, found zero");
    }
    if (camera->far_plane > 0 && camera->far_plane <= camera->near_plane) {
        node_error(resolver->diagnostics, blame(&camera->record, "far"),
                   "\"far\" must be greater than \"near\"");
    }
}

static void resolve_cameras(Resolver *resolver)
{
    Scene *scene = resolver->scene;
    settle_camera(resolver, &scene->file.camera, NULL);
    for (const Node *node = node_first(scene->file.cameras); node; node = node->next) {
        Camera camera;
        fields_read(&resolver->reader, &camera_table, node, &camera);
        camera.name = node->key;
        settle_camera(resolver, &camera, &scene->file.camera);
        ARRAY_PUSH(scene->cameras, camera);
    }
}

static void resolve_environment(Resolver *resolver)
{
    Environment *environment = &resolver->scene->file.environment;
    const Node *sky = environment->sky;
    const Field file = {.type = FIELD_FILE};
    if (node_is(sky, NODE_STRING)) {
        field_read(&resolver->reader, &file, sky, &environment->sky_files[0]);
    } else if (node_is(sky, NODE_OBJECT)) {
        fields_read(&resolver->reader, &gradient_table, sky, &environment->gradient);
    } else if (node_is(sky, NODE_LIST) && sky->count == 6) {
        for (uint32_t i = 0; i < 6; i++) {
            field_read(&resolver->reader, &file, node_item(sky, i), &environment->sky_files[i]);
        }
    } else if (sky) {
        node_expected(resolver->diagnostics, sky,
                      "an image, six faces (+X -X +Y -Y +Z -Z) or {zenith, horizon, ground}");
    }
    if (sky && environment->sky_light && !GIVEN(environment_table, environment, ambient)) {
        environment->ambient = (Color){{0, 0, 0, 1}, 0};
    }
    Fog *fog = &environment->fog;
    if (!GIVEN(fog_table, fog, color)) {
        fog->color = environment->background;
    }
    if (fog->record.node && fog->end <= fog->start) {
        node_error(resolver->diagnostics, blame(&fog->record, "end"),
                   "\"end\" must be greater than \"start\"");
    }
}

static void resolve_settings(Resolver *resolver)
{
    SceneFile *file = &resolver->scene->file;
    fields_read(&resolver->reader, &scene_table, resolver->scene->document.root, file);
    for (size_t i = 0; i < scene_table.count; i++) {
        const Field *field = &scene_table.fields[i];
        Record *section = (Record *)((char *)file + field->offset);
        if (field->type == FIELD_OBJECT && !section->node) {
            fields_read(&resolver->reader, field->table, NULL, section);
        }
    }
    if (file->include) {
        node_error(resolver->diagnostics, file->include,
                   "\"include\" can only be given once, in a file");
    }
    if (file->render.msaa & (file->render.msaa - 1)) {
        node_expected(resolver->diagnostics, blame(&file->render.record, "msaa"), "1, 2, 4 or 8");
    }
    const FloorGrid *grid = &file->guides.grid;
    if (grid->record.node && grid->size / grid->spacing > MAX_GUIDE_LINES) {
        node_error(resolver->diagnostics, grid->record.node,
                   "the grid has more than the limit of 100,000 lines each way");
    }
    resolver->scene->raw = file->render.color_space == COLOR_SPACE_RAW;
    resolve_cameras(resolver);
    resolve_environment(resolver);
}

static void resolve_test(Resolver *resolver, const Node *node)
{
    Test test;
    fields_read(&resolver->reader, &test_table, node, &test);
    resolve_unique_name(resolver, node, test.name);
    PixelTest *pixel = ARENA_NEW(resolver->arena, PixelTest, test.pixels ? test.pixels->count : 0);
    test.pixel_tests = pixel;
    for (const Node *item = node_first(test.pixels); item; item = item->next, pixel++) {
        if (fields_read(&resolver->reader, &pixel_table, item, pixel) && !pixel->entity &&
            !GIVEN(pixel_table, pixel, color)) {
            node_error(resolver->diagnostics, item,
                       "this checks nothing; give \"entity\" or \"color\"");
        }
        if (pixel->entity && pixel->entity->type != NODE_STRING &&
            (pixel->entity->type != NODE_BOOL || pixel->entity->truth)) {
            node_expected(resolver->diagnostics, pixel->entity,
                          "an entity's name, or false for none");
        }
    }
    if (node_is(test.image, NODE_BOOL)) {
        test.image = test.image->truth ? test.image : NULL;
    } else if (test.image && test.image->type != NODE_STRING) {
        node_expected(resolver->diagnostics, test.image, "a PNG's path, or true");
    }
    for (const Node *member = node_first(test.set); member; member = member->next) {
        Address address;
        Error error;
        if (!address_parse(resolver->arena, member->key, &address, &error)) {
            node_key_error(resolver->diagnostics, member, "%s", error.message);
        } else if (path_starts_with_key(member->key, "tests")) {
            node_warning(resolver->diagnostics, member,
                         "this has no effect: a test cannot change the tests");
        }
    }
    ARRAY_PUSH(resolver->scene->tests, test);
}

bool scene_init(Scene *scene, const DocumentDesc *desc, const Expansion *earlier,
                Diagnostics *diagnostics)
{
    *scene = (Scene){0};
    const size_t errors_before = diagnostics->errors;
    if (!document_init(&scene->document, desc, diagnostics)) {
        return false;
    }
    Resolver resolver = {.reader = document_reader(&scene->document, diagnostics),
                         .diagnostics = diagnostics,
                         .arena = &scene->document.arena,
                         .scene = scene};
    resolve_settings(&resolver);
    resolve_meshes(&resolver);
    resolve_materials(&resolver);
    resolve_entities(&resolver);
    resolve_lights(&resolver);
    for (const Node *node = node_first(scene->file.tests); node; node = node->next) {
        resolve_test(&resolver, node);
    }
    map_release(&resolver.meshes);
    map_release(&resolver.materials);
    map_release(&resolver.sibling_names);
    diagnostics_sort(diagnostics);
    if (diagnostics->errors > errors_before) {
        return false;
    }
    scene->expansion = expand_entities(scene, earlier);
    return true;
}

void scene_release(Scene *scene)
{
    shared_release(scene->expansion);
    free(scene->cameras.items);
    free(scene->materials.items);
    free(scene->placements.items);
    free(scene->ranges.items);
    free(scene->lights.items);
    free(scene->tests.items);
    document_release(&scene->document);
    *scene = (Scene){0};
}
