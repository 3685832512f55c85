/* diorama-import: the helper that runs assimp. model_wire.h says what it is sent, and replies. */
#include "asset/importer/import.h"
#include "asset/model_wire.h"
#include "base/helper.h"

static void announce_file(void *context, const char *path, FileInfo info)
{
    Wire *reply = context;
    ImportNews news = {.kind = NEWS_OF_FILE, .text = path, .file = info};
    wire_import_news(reply, NULL, &news);
    helper_flush(reply);
}

/* The process ends with the reply, so nothing is released. Being static, it is no leak. */
static void serve(Wire *request, Wire *reply)
{
    static Import import;
    import = (Import){.model = model_create(), .announce_file = announce_file, .context = reply};
    wire_string(request, &import.model->arena, &import.path);
    if (request->failed) {
        return;
    }
    import.finder = (FileFinder){.model = import.model, .model_path = import.path};
    Error error;
    if (import_model(&import, &error)) {
        wire_import_news(reply, NULL, &(ImportNews){.kind = NEWS_OF_MODEL, .text = ""});
        wire_model(reply, import.model);
    } else {
        wire_import_news(reply, NULL,
                         &(ImportNews){.kind = NEWS_OF_FAILURE, .text = error.message});
    }
}

int main(void)
{
    return helper_serve(serve);
}
