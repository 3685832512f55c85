/* Code actions: a quick fix for each diagnostic that suggests a name, and the preview. */
#include "lsp/answers.h"
#include "syntax/suggest.h"

/* The part of a text that a suggestion is nearest to. */
typedef struct Misspelling {
    Span span;
    size_t distance; /* SIZE_MAX until one is found. */
} Misspelling;

static void consider(const Query *query, Span span, const char *name, Misspelling *best)
{
    const char *text = query->reading->source->text;
    Suggestion suggestion = {.wanted =
                                 arena_copy(query->arena, text + span.from, span.to - span.from)};
    suggest_consider(&suggestion, name);
    if (suggestion.best && suggestion.distance < best->distance) {
        *best = (Misspelling){.span = span, .distance = suggestion.distance};
    }
}

static Span inside_quotes(const Source *source, Span token)
{
    const bool is_quoted =
        token.to - token.from >= strlen("\"\"") && source->text[token.from] == '"';
    return is_quoted ? (Span){.from = token.from + 1, .to = token.to - 1} : (Span){0};
}

/* All of a string, or one step of it, as in "$name", "robot/arm" or a PATH. */
static void consider_string(const Query *query, Span token, const char *name, Misspelling *best)
{
    const Source *source = query->reading->source;
    const Span inside = inside_quotes(source, token);
    uint32_t from = inside.from;
    for (uint32_t at = inside.from; at <= inside.to && inside.to > 0; at++) {
        if (at == inside.to || strchr("$./[]", source->text[at])) {
            consider(query, (Span){.from = from, .to = at}, name, best);
            from = at + 1;
        }
    }
    if (inside.to > 0) {
        const uint32_t start = inside.from + (source->text[inside.from] == '$' ? 1 : 0);
        consider(query, (Span){.from = start, .to = inside.to}, name, best);
    }
}

/* A key that is a habit from another tool is not like the one that is suggested at all. */
static bool find_misspelling(const Query *query, uint32_t offset, const char *name, Span *out)
{
    const Caret caret = caret_at(query->reading->root, offset);
    if (!caret.child) {
        return false;
    }
    Misspelling best = {.distance = SIZE_MAX};
    consider_string(query, caret.token, name, &best);
    const bool is_found = best.distance != SIZE_MAX;
    *out = is_found ? best.span : inside_quotes(query->reading->source, caret.token);
    return is_found || (caret.is_on_key && out->to > 0);
}

static void write_fix(const Query *query, JsonWriter *json, const Node *diagnostic)
{
    const Source *source = query->reading->source;
    const Node *message = node_named(diagnostic, "message");
    const Node *start = node_named(node_named(diagnostic, "range"), "start");
    const char *name =
        node_is(message, NODE_STRING) ? suggest_find_in(query->arena, message->string) : NULL;
    uint32_t offset = 0;
    Span span;
    if (!name || !read_position(source, start, &offset) ||
        !find_misspelling(query, offset, name, &span)) {
        return;
    }
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_string(json, "title", arena_format(query->arena, "Change to \"%s\"", name));
    json_write_string(json, "kind", "quickfix");
    json_write_bool(json, "isPreferred", true);
    json_begin_object(json, "edit", JSON_INLINE);
    json_begin_object(json, "changes", JSON_INLINE);
    json_begin_list(json, uri_of_path(query->arena, source->name), JSON_INLINE);
    write_text_edit(json, NULL, &(Locator){.source = source}, span,
                    string_escape(query->arena, name));
    json_end_list(json);
    json_end_object(json);
    json_end_object(json);
    json_end_object(json);
}

static void write_preview(const Query *query, JsonWriter *json)
{
    static const char title[] = "Open the preview";
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_string(json, "title", title);
    json_write_string(json, "kind", "source");
    json_begin_object(json, "command", JSON_INLINE);
    json_write_string(json, "title", title);
    json_write_string(json, "command", PREVIEW_COMMAND);
    json_begin_list(json, "arguments", JSON_INLINE);
    json_write_string(json, NULL, uri_of_path(query->arena, query->reading->source->name));
    json_end_list(json);
    json_end_object(json);
    json_end_object(json);
}

/* An editor that fixes or sorts on every save asks for those kinds alone. */
static bool is_wanted(const Node *context, const char *kind)
{
    const Node *only = node_named(context, "only");
    for (const Node *item = node_first(only); item; item = item->next) {
        if (item->type == NODE_STRING && strcmp(item->string, kind) == 0) {
            return true;
        }
    }
    return !node_first(only);
}

bool answer_actions(const Query *query, JsonWriter *json, Error *error)
{
    (void)error;
    const Reading *reading = query->reading;
    const Node *context = node_named(query->params, "context");
    json_begin_list(json, "result", JSON_INLINE);
    if (reading->root && is_wanted(context, "quickfix")) {
        const Node *diagnostics = node_named(context, "diagnostics");
        for (const Node *item = node_first(diagnostics); item; item = item->next) {
            write_fix(query, json, item);
        }
    }
    const bool has_scene =
        reading->root || (path_is_shader(reading->source->name) && reading->scene_path);
    if (has_scene && is_wanted(context, "source")) {
        write_preview(query, json);
    }
    json_end_list(json);
    return true;
}
