/* The scene that a model stands in when it is opened alone: a key light, a fill, and an unseen
 * studio for metal and glass to reflect. */
#include "stage/stage.h"

/* In a scene, a $ would begin the name of a value, so it is doubled. */
static void add_file_name(Text *out, const char *path)
{
    Text name = {0};
    for (const char *at = path_name(path); *at; at++) {
        if (*at == '$') {
            text_add(&name, "$");
        }
        text_add_bytes(&name, at, 1);
    }
    text_add_json(out, text_string(&name));
    text_release(&name);
}

Draft loader_model_scene(Arena *arena, const char *path)
{
    Text text = {0};
    text_add(&text, "{\"camera\": {\"fov\": 30, \"fill\": 0.88},"
                    "\"environment\": {\"sky_visible\": false, \"sky\": "
                    "{\"zenith\": 0.42, \"horizon\": 0.36, \"ground\": 0.14, \"soft_boxes\": 3}},"
                    "\"lights\": ["
                    "{\"name\": \"key\", \"type\": \"directional\", "
                    "\"direction\": [0.25, -0.7, 1], \"intensity\": 0.35},"
                    "{\"name\": \"fill\", \"type\": \"directional\", "
                    "\"direction\": [-1, -0.3, -0.6], \"intensity\": 0.05}],"
                    "\"entities\": [{\"name\": \"model\", \"animation\": {\"clip\": 0}, "
                    "\"model_lights\": true, \"model_light_limit\": 1.5, \"mesh\": {\"file\": ");
    add_file_name(&text, path);
    text_add(&text, "}}]}");
    Draft draft = {.path = path, .size = text.size, .synthetic = true};
    draft.text = arena_take_text(arena, &text);
    return draft;
}
