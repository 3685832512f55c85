#include "support/stages.h"

#include "base/console.h"
#include "support/near.h"

#include <stdlib.h>
#include <string.h>

typedef struct Stages {
    Loader *loader;
    ARRAY(const Stage *) loaded;
} Stages;

int stages_set_up(void **state)
{
    shader_prepare();
    Stages *stages = NEW(Stages, 1);
    stages->loader = loader_create(NULL, NULL);
    *state = stages;
    return 0;
}

int stages_tear_down(void **state)
{
    Stages *stages = *state;
    for (size_t i = 0; i < stages->loaded.count; i++) {
        shared_release(stages->loaded.items[i]);
    }
    loader_destroy(stages->loader);
    free(stages->loaded.items);
    free(stages);
    return 0;
}

char *stages_requote(const char *quoted)
{
    char *text = memory_copy_string(quoted);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return text;
}

const Stage *stages_load(void **state, const char *quoted)
{
    Stages *stages = *state;
    char *text = stages_requote(quoted);
    const Draft drafts[] = {
        {.path = "scene.json", .text = text, .size = strlen(text)},
        {.path = "other.json", .text = "{}", .size = strlen("{}")},
    };
    const DocumentDesc desc = {
        .path = drafts[0].path, .drafts = drafts, .draft_count = COUNT_OF(drafts)};
    Diagnostics diagnostics = {0};
    const Stage *stage = loader_load(stages->loader, &desc, NULL, NULL, &diagnostics);
    if (!stage) {
        console_diagnostics(&diagnostics);
    }
    diagnostics_release(&diagnostics);
    free(text);
    assert_non_null(stage);
    ARRAY_PUSH(stages->loaded, stage);
    return stage;
}
