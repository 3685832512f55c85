#include "studio/explain.h"

static const char *const reasons[] = {
    NULL,        "out of range", "outside the cone",      "behind the surface",
    "in shadow", "disabled",     "the material is unlit", "the light or the material is black"};

void json_add_vector(Text *out, const char *key, Vec3 value)
{
    text_format(out, ", \"%s\": ", key);
    text_add_numbers(out, value.raw, 3);
}

void json_add_source(Text *out, const char *key, const Node *node)
{
    Text location = {0};
    if (node) {
        node_add_location(&location, node);
    }
    text_format(out, ", \"%s\": ", key);
    text_add_json(out, location.data);
    text_release(&location);
}

void explain_json(const Scene *scene, const Probe *probe, Text *out)
{
    const Placement *placement =
        probe->entity == NO_ENTITY ? NULL : entity_placement(scene, probe->entity);
    Text name = {0};
    if (placement) {
        entity_add_name(&name, placement, probe->entity - placement->first);
    }
    text_add(out, "{\"entity\": ");
    text_add_json(out, name.data);
    json_add_source(out, "source", placement ? placement->node : NULL);
    text_add(out, ", \"material\": ");
    text_add_json(out, probe->material ? probe->material->name : NULL);
    json_add_source(out, "material_source", probe->material ? probe->material->record.node : NULL);
    json_add_source(out, "environment_source", scene->file.environment.record.node);
    if (placement) {
        json_add_vector(out, "position", probe->position);
        json_add_vector(out, "normal", probe->normal);
    } else {
        text_add(out, ", \"position\": null, \"normal\": null");
    }
    json_add_vector(out, "ambient", probe->ambient);
    json_add_vector(out, "emissive", probe->emissive);
    json_add_vector(out, "sky", probe->sky);
    json_add_vector(out, "fog", probe->fog);
    json_add_vector(out, "linear", probe->linear);
    text_format(out, ", \"opacity\": %s, \"srgb\": [%d, %d, %d], \"lights\": [",
                number_text(probe->opacity).digits, probe->srgb[0], probe->srgb[1], probe->srgb[2]);
    for (size_t i = 0; placement && i < scene->lights.count; i++) {
        text_truncate(&name, 0);
        light_add_name(&name, &scene->lights.items[i]);
        text_add(out, i ? ",\n  {\"name\": " : "\n  {\"name\": ");
        text_add_json(out, name.data);
        json_add_source(out, "source", scene->lights.items[i].def->record.node);
        json_add_vector(out, "diffuse", probe->lights[i].diffuse);
        json_add_vector(out, "specular", probe->lights[i].specular);
        text_add(out, ", \"reason\": ");
        text_add_json(out, reasons[probe->lights[i].reason]);
        text_add(out, "}");
    }
    text_add(out, "]}\n");
    text_release(&name);
}

/* Finishes a line whose start is in `line`, with the place that is behind it. */
static void end_line(Text *out, Text *line, const Node *node)
{
    text_add(line, node ? "  " : "");
    if (node) {
        node_add_location(line, node);
    }
    text_add_printable(out, line->data, line->size);
    text_add(out, "\n");
    text_release(line);
}

static void add_term(Text *out, const char *label, Vec3 value, const Node *node)
{
    Text line = {0};
    text_format(&line, "%-10s %.4f %.4f %.4f", label, value.x, value.y, value.z);
    end_line(out, &line, node);
}

void explain_text(const Scene *scene, const Probe *probe, Text *out)
{
    text_format(out, "pixel      sRGB %d %d %d\n", probe->srgb[0], probe->srgb[1], probe->srgb[2]);
    if (probe->entity == NO_ENTITY) {
        text_add(out, "entity     none\n");
        return;
    }
    const Placement *placement = entity_placement(scene, probe->entity);
    const Node *material = probe->material ? probe->material->record.node : NULL,
               *environment = scene->file.environment.record.node;
    Text line = {0};
    text_add(&line, "entity     ");
    entity_add_name(&line, placement, probe->entity - placement->first);
    end_line(out, &line, placement->node);
    text_format(&line, "material   %s",
                !probe->material        ? "(default)"
                : probe->material->name ? probe->material->name
                                        : "(in place)");
    end_line(out, &line, material);
    add_term(out, "position", probe->position, NULL);
    add_term(out, "normal", probe->normal, NULL);
    add_term(out, "ambient", probe->ambient, environment);
    add_term(out, "emissive", probe->emissive, material);
    add_term(out, "sky", probe->sky, scene->file.environment.sky);
    if (scene->file.environment.fog.record.node) {
        add_term(out, "fog", probe->fog, scene->file.environment.fog.record.node);
    }
    for (size_t i = 0; i < scene->lights.count; i++) {
        const LightShare *share = &probe->lights[i];
        text_add(&line, "light      ");
        light_add_name(&line, &scene->lights.items[i]);
        if (share->reason) {
            text_format(&line, ": nothing, %s", reasons[share->reason]);
        }
        end_line(out, &line, scene->lights.items[i].def->record.node);
        if (!share->reason) {
            add_term(out, "  diffuse", share->diffuse, NULL);
            add_term(out, "  specular", share->specular, NULL);
        }
    }
    add_term(out, "sum", probe->linear, NULL);
    if (probe->opacity < 1) {
        text_format(out, "opacity    %.4f; the rest of the pixel is what lies behind\n",
                    probe->opacity);
    }
}
