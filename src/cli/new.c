/* diorama new: writes a starter scene, and beside it the schema that an editor needs. */
#include "base/console.h"
#include "cli/commands.h"
#include "format/describe.h"

#include <string.h>

static const char starter[] =
    "// Open this with \"diorama FILE\", then edit and save: the window follows.\n"
    "{\n"
    "  \"$schema\": \"diorama.schema.json\", // Lets your editor complete and explain each key.\n"
    "  \"version\": 1,\n\n"
    "  // +X is right, +Y is up, and +Z goes into the screen.\n"
    "  \"camera\": { \"position\": [2.5, 2, -4.5], \"target\": [0, 0.5, 0] },\n"
    "  \"environment\": { \"ambient\": 0.15 },\n\n"
    "  // A colour is \"#rrggbb\", [r, g, b] from 0 to 1, or one number for a grey.\n"
    "  \"materials\": { \"clay\": { \"diffuse\": \"#e8743b\", \"specular\": 0.4, \"shininess\": 32 "
    "} },\n"
    "  \"lights\": [{ \"name\": \"sun\", \"type\": \"directional\", \"direction\": [1, -2, 1.5], "
    "\"shadows\": true }],\n"
    "  \"entities\": [\n"
    "    { \"name\": \"floor\", \"mesh\": \"plane\", \"scale\": 8, \"material\": { \"diffuse\": "
    "0.3 } },\n"
    "    { \"name\": \"ball\", \"mesh\": \"sphere\", \"material\": \"clay\", \"position\": [-0.8, "
    "0.5, 0] },\n"
    "    { \"name\": \"box\", \"mesh\": \"cube\", \"position\": [0.8, 0.5, 0], \"spin\": 20 }\n"
    "  ]\n"
    "}\n";

/* One that is there already is left alone. */
static bool write_schema(const char *path, Error *error)
{
    if (system_file_info(path).kind != FILE_MISSING) {
        return true;
    }
    Text schema = {0};
    describe_schema(&schema);
    const bool ok = system_write_file(path, schema.data, schema.size, WRITE_NEW, error);
    text_release(&schema);
    return ok;
}

bool command_new(Options *options, Error *error)
{
    const char *path = options->words.items[0];
    const char *schema_path = path_beside(&options->arena, path, "diorama.schema.json");
    file_make_folders(path);
    if (!system_write_file(path, starter, strlen(starter), WRITE_NEW, error) ||
        !write_schema(schema_path, error)) {
        return false;
    }
    console_message("Wrote %s. Open it with: diorama %s", path, path);
    return true;
}
