/* Go to definition: from a name to what it names, and from a path to its file. */
#include "lsp/answers.h"
#include "lsp/symbols.h"
#include "scene/values.h"

/* Null unless the caret is on a string that names a file which is there. */
static const char *file_under(const Query *query, const Caret *caret)
{
    const Node *node = caret->child;
    if (caret->is_on_key || !node || !role_names_file(reading_role(query->reading, node), node)) {
        return NULL;
    }
    const char *path = values_path(query->arena, node);
    return system_file_info(path).kind == FILE_REGULAR ? path : NULL;
}

bool answer_definition(const Query *query, JsonWriter *json, Error *error)
{
    (void)error;
    const Caret caret = caret_at(query->reading->root, query->offset);
    const Node *target = symbol_referred_to(query->reading, &caret);
    if (!target) {
        target = symbol_at(query->reading, &caret);
    }
    const char *file = file_under(query, &caret);
    if (target) {
        const Mention definition = symbol_definition(target);
        write_location(json, "result", &(Locator){.source = definition.source}, definition.span);
    } else if (file) {
        Locator top = {.source = source_create(query->arena, file, "", 0)};
        write_location(json, "result", &top, (Span){0});
    } else {
        json_write_null(json, "result");
    }
    return true;
}
