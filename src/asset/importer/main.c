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

/* The process ends with the reply, so nothing is released. */
static void serve(Wire *request, Wire *reply)
{
    static Import import;
    import = (Import){.model = model_create(), .announce_file = announce_file, .context = reply};
    wire_string(request, &import.model->arena, &import.path);
    if (request->failed) {
        return;
    }
    Error error;
    const bool ok = import_model(&import, &error);
    ImportNews news = {.kind = ok ? NEWS_OF_MODEL : NEWS_OF_FAILURE,
                       .text = ok ? "" : error.message};
    wire_import_news(reply, NULL, &news);
    if (ok) {
        wire_model(reply, import.model);
    }
}

int main(void)
{
    return helper_serve(serve);
}
