#include "lsp/methods.h"

#include "base/helper.h"

/* Whole texts are sent, so a message that is lost or malformed is made up for by the next. */
static const char capabilities[] =
    "{\"positionEncoding\": \"utf-16\", "
    "\"textDocumentSync\": {\"openClose\": true, \"change\": 1, \"save\": true}, "
    "\"completionProvider\": {\"triggerCharacters\": [\"\\\"\", \"$\", \"/\", \".\"]}, "
    "\"hoverProvider\": true, \"definitionProvider\": true, \"referencesProvider\": true, "
    "\"renameProvider\": {\"prepareProvider\": true}, \"documentSymbolProvider\": true, "
    "\"colorProvider\": true, \"documentFormattingProvider\": true, "
    "\"codeActionProvider\": {\"codeActionKinds\": [\"quickfix\", \"source\"]}, "
    "\"executeCommandProvider\": {\"commands\": [\"" PREVIEW_COMMAND "\"]}}";

static void add_folder(Workspace *workspace, const Node *uri)
{
    const char *folder = uri_to_path(&workspace->arena, uri);
    if (folder) {
        ARRAY_PUSH(workspace->folders, folder);
    }
}

static bool initialize(Service *service, const Call *call, Error *error)
{
    const Node *folders = node_named(call->params, "workspaceFolders");
    for (const Node *folder = node_first(folders); folder; folder = folder->next) {
        add_folder(&service->workspace, node_named(folder, "uri"));
    }
    add_folder(&service->workspace, node_named(call->params, "rootUri"));

    const Node *of_workspace = node_named(node_named(call->params, "capabilities"), "workspace");
    const Node *versions = node_named(node_named(of_workspace, "workspaceEdit"), "documentChanges");
    service->edit_form = node_is_true(versions) ? EDITS_WITH_VERSIONS : EDITS_PLAIN;
    service->checker = checker_create(service->client, service->viewer->shader_folder);
    if (!service->checker) {
        return FAIL(error, FAULT_MACHINE, "cannot start a thread");
    }
    service->preview = preview_create(&(PreviewDesc){
        .client = service->client, .viewer = service->viewer, .edit_form = service->edit_form});

    json_begin_object(call->reply, "result", JSON_INLINE);
    json_write_raw(call->reply, "capabilities", capabilities);
    json_write_raw(call->reply, "serverInfo",
                   "{\"name\": \"diorama\", \"version\": \"" DIORAMA_VERSION "\"}");
    json_end_object(call->reply);
    return true;
}

static bool shut_down(Service *service, const Call *call, Error *error)
{
    (void)error;
    service->is_shut_down = true;
    json_write_null(call->reply, "result");
    return true;
}

static void note_file(Service *service, const char *path)
{
    text_truncate(&service->last_file, 0);
    text_add(&service->last_file, path);
}

/* `*path` is null for what is not a file, such as a text that has no name yet. */
static bool read_document(const Call *call, const char **path, Error *error)
{
    const Node *uri = node_named(node_named(call->params, "textDocument"), "uri");
    if (!node_is(uri, NODE_STRING)) {
        return FAIL(error, FAULT_USAGE, "%s needs a textDocument with a uri", call->method);
    }
    *path = uri_to_path(call->arena, uri);
    return true;
}

/* Opens, changes, saves or closes a file. */
static bool synchronize(Service *service, const Call *call, Error *error)
{
    const char *path = NULL;
    if (!read_document(call, &path, error)) {
        return false;
    }
    json_write_null(call->reply, "result");
    const Node *document = node_named(call->params, "textDocument");
    const Node *changes = node_named(call->params, "contentChanges");
    const Node *holder = node_first(changes) ? changes->last : document;
    const Node *text = node_named(holder, "text");
    const bool is_save = string_ends_with(call->method, "didSave");
    const bool is_close = string_ends_with(call->method, "didClose");
    if (!is_save && !is_close && (!node_is(text, NODE_STRING) || node_named(holder, "range"))) {
        return FAIL(error, FAULT_USAGE, "%s needs the file's whole text", call->method);
    }
    Workspace *workspace = &service->workspace;
    if (!path || (is_save && !workspace->buffers)) {
        return true;
    }
    if (!is_save && !is_close && !workspace_has_room_for(workspace, path)) {
        return FAIL(error, FAULT_INPUT, "%s is not read, since the limit is %d open files", path,
                    MAX_OPEN_FILES);
    }
    if (is_close) {
        workspace_set_text(workspace, path, NULL, 0);
    } else if (!is_save) {
        double version = 0;
        if (node_named(document, "version")) {
            node_number(node_named(document, "version"), &version);
        }
        workspace_set_text(workspace, path, text->string, (int64_t)CLAMP(version, 0, INT32_MAX));
        note_file(service, path);
    }
    preview_set_buffers(service->preview, workspace->buffers);
    if (!changes) {
        workspace_place_pieces(workspace);
    }
    checker_request(service->checker, workspace);
    return true;
}

static bool execute_command(Service *service, const Call *call, Error *error)
{
    const Node *command = node_named(call->params, "command");
    if (!node_is(command, NODE_STRING) || strcmp(command->string, PREVIEW_COMMAND) != 0) {
        return FAIL(error, FAULT_USAGE, "the only command is " PREVIEW_COMMAND);
    }
    const Node *uri = node_first(node_named(call->params, "arguments"));
    const char *file = uri ? uri_to_path(call->arena, uri) : service->last_file.data;
    if (!file) {
        return FAIL(error, FAULT_INPUT, "open a scene that has a file's name first");
    }
    const char *scene = workspace_scene_of(&service->workspace, file);
    if (!scene) {
        return FAIL(error, FAULT_INPUT, "no scene in this workspace uses %s", path_name(file));
    }
    json_write_null(call->reply, "result");
    text_truncate(&service->cursor, 0);
    return preview_show(service->preview, scene, error);
}

/* The window may have a selection of its own, so it hears only of a move to another value. */
static void tell_preview_of_cursor(Service *service, uint32_t offset)
{
    Reading *reading = &service->reading;
    const Caret caret = caret_at(reading->root, offset);
    const Node *node = caret.child ? caret.child : caret.container;
    const Node *merged = NULL;
    for (; node && !merged; node = node->parent) {
        merged = reading_merged(reading, node);
    }
    Text path = {0};
    if (merged) {
        node_add_path(&path, merged);
    }
    Text cursor = {0};
    text_format(&cursor, "%s\n%s", reading->source->name, text_string(&path));
    if (!texts_are_equal(&cursor, &service->cursor)) {
        preview_point_at(service->preview, reading->source->name, text_string(&path));
    }
    text_release(&service->cursor);
    service->cursor = cursor;
    text_release(&path);
}

typedef struct Method {
    const char *name;
    /* One of these two, or neither if it only says where the cursor is. */
    bool (*perform)(Service *service, const Call *call, Error *error);
    bool (*answer)(const Query *query, JsonWriter *json, Error *error);
    bool has_place;     /* Its params have a position or a range. */
    bool is_at_cursor;  /* That is where the user's cursor is. */
    bool takes_shaders; /* And any other file that has no tree. */
} Method;

static const Method methods[] = {
    {.name = "initialize", .perform = initialize},
    {.name = "shutdown", .perform = shut_down},
    {.name = "textDocument/didOpen", .perform = synchronize},
    {.name = "textDocument/didChange", .perform = synchronize},
    {.name = "textDocument/didSave", .perform = synchronize},
    {.name = "textDocument/didClose", .perform = synchronize},
    {.name = "workspace/executeCommand", .perform = execute_command},
    {.name = "diorama/cursor", .has_place = true, .is_at_cursor = true},
    {.name = "textDocument/codeAction",
     .answer = answer_actions,
     .has_place = true,
     .is_at_cursor = true,
     .takes_shaders = true},
    {.name = "textDocument/completion",
     .answer = answer_completion,
     .has_place = true,
     .is_at_cursor = true},
    {.name = "textDocument/hover", .answer = answer_hover, .has_place = true},
    {.name = "textDocument/definition", .answer = answer_definition, .has_place = true},
    {.name = "textDocument/references", .answer = answer_references, .has_place = true},
    {.name = "textDocument/prepareRename", .answer = answer_prepare_rename, .has_place = true},
    {.name = "textDocument/rename", .answer = answer_rename, .has_place = true},
    {.name = "textDocument/documentSymbol", .answer = answer_outline},
    {.name = "textDocument/documentColor", .answer = answer_colors},
    {.name = "textDocument/colorPresentation", .answer = answer_color_spellings, .has_place = true},
    {.name = "textDocument/formatting", .answer = answer_formatting},
};

static const Method *find_method(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (strcmp(methods[i].name, name) == 0) {
            return &methods[i];
        }
    }
    return NULL;
}

bool service_knows(const char *method)
{
    return find_method(method) != NULL;
}

static bool read_place(const Call *call, const Source *source, uint32_t *offset, Error *error)
{
    const Node *position = node_named(call->params, "position");
    const Node *start = node_named(node_named(call->params, "range"), "start");
    return read_position(source, position ? position : start, offset) ||
           FAIL(error, FAULT_USAGE, "%s needs a position, with a line and a character",
                call->method);
}

/* The answer about a file that is not open, or is no scene, is that there is none. */
static bool answer_about_file(Service *service, const Method *method, const Call *call,
                              Error *error)
{
    const char *path = NULL;
    if (!read_document(call, &path, error)) {
        return false;
    }
    const Buffer *buffer = path ? buffers_find(service->workspace.buffers, path) : NULL;
    const bool follows_cursor = method->is_at_cursor && preview_is_open(service->preview);
    if (buffer && method->is_at_cursor) {
        note_file(service, buffer->path);
    }
    if (!buffer || (!method->answer && !follows_cursor)) {
        json_write_null(call->reply, "result");
        return true;
    }
    reading_update(&service->reading, &service->workspace, buffer);
    Query query = {.arena = call->arena,
                   .client = service->client,
                   .params = call->params,
                   .workspace = &service->workspace,
                   .reading = &service->reading,
                   .catalog = &service->catalog,
                   .edit_form = service->edit_form};
    if (method->has_place && !read_place(call, service->reading.source, &query.offset, error)) {
        return false;
    }
    if (follows_cursor && service->reading.root) {
        tell_preview_of_cursor(service, query.offset);
    }
    if (!method->answer || !(service->reading.root || method->takes_shaders)) {
        /* The protocol has no null for these two. */
        const bool needs_list =
            method->answer == answer_colors || method->answer == answer_color_spellings;
        json_write_raw(call->reply, "result", needs_list ? "[]" : "null");
        return true;
    }
    return method->answer(&query, call->reply, error);
}

bool service_perform(Service *service, const Call *call, Error *error)
{
    const Method *method = find_method(call->method);
    return method->perform ? method->perform(service, call, error)
                           : answer_about_file(service, method, call, error);
}

void service_release(Service *service)
{
    helpers_cancel();
    preview_destroy(service->preview);
    checker_destroy(service->checker);
    reading_release(&service->reading);
    catalog_release(&service->catalog);
    workspace_release(&service->workspace);
    text_release(&service->last_file);
    text_release(&service->cursor);
}
