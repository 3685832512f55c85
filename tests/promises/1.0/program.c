/* Calls every function of diorama.h as version 1.0 declared it, and prints what each gives. */
#include <diorama.h>
#include <stdio.h>
#include <string.h>

static const char *or_none(const char *text)
{
    return text ? text : "none";
}

/* In thousandths, so that the last bits of a float do not show. */
static void print_numbers(const char *label, const float *numbers, int count)
{
    printf("  %s", label);
    for (int i = 0; i < count; i++) {
        const float half = numbers[i] < 0 ? -0.5F : 0.5F;
        printf(" %d", (int)(numbers[i] * 1000 + half));
    }
    printf("\n");
}

static void print_diagnostics(const DioramaScene *scene)
{
    for (size_t i = 0; i < diorama_diagnostic_count(scene); i++) {
        printf("%s at %s:%u:%u, %s, %s\n",
               diorama_diagnostic_is_error(scene, i) ? "error" : "warning",
               diorama_diagnostic_file(scene, i), diorama_diagnostic_line(scene, i),
               diorama_diagnostic_column(scene, i), diorama_diagnostic_path(scene, i),
               *diorama_diagnostic_message(scene, i) ? "with a message" : "with no message");
    }
}

static void print_entities(DioramaScene *scene, double time)
{
    for (size_t i = 0; i < diorama_entity_count(scene); i++) {
        printf("entity %s, mesh %s, material %s\n", diorama_entity_name(scene, i),
               or_none(diorama_entity_mesh(scene, i)), or_none(diorama_entity_material(scene, i)));
        float transform[16];
        if (diorama_entity_transform(scene, i, time, transform)) {
            print_numbers("transform", transform, 16);
        }
    }
}

static void print_lights(DioramaScene *scene, double time)
{
    for (size_t i = 0; i < diorama_light_count(scene); i++) {
        printf("light %s, %s\n", diorama_light_name(scene, i), diorama_light_type(scene, i));
        float color[3];
        if (diorama_light_color(scene, i, color)) {
            print_numbers("color", color, 3);
        }
        float position[3];
        float direction[3];
        if (diorama_light_pose(scene, i, time, position, direction)) {
            print_numbers("position", position, 3);
            print_numbers("direction", direction, 3);
        }
    }
}

static void print_materials(const DioramaScene *scene)
{
    static const char *const keys[] = {"diffuse", "ambient", "shininess", "opacity", "shading"};
    for (size_t i = 0; i < diorama_material_count(scene); i++) {
        printf("material %s\n", diorama_material_name(scene, i));
        for (size_t k = 0; k < sizeof keys / sizeof *keys; k++) {
            float value[3] = {0};
            if (diorama_material_value(scene, i, keys[k], value)) {
                print_numbers(keys[k], value, 3);
            }
        }
    }
}

static void print_and_free(DioramaScene *scene)
{
    const double time = 2;
    printf("%s\n", diorama_ok(scene) ? "ok" : "not ok");
    print_diagnostics(scene);
    print_entities(scene, time);
    print_lights(scene, time);
    print_materials(scene);
    diorama_free(scene);
}

int main(void)
{
    const char *out_of_range = "{\n  \"camera\": {\"fov\": 200}\n}";
    print_and_free(diorama_load_file("language.json"));
    print_and_free(diorama_load_memory(out_of_range, strlen(out_of_range), "memory.json"));
    diorama_free(NULL);
    return 0;
}
