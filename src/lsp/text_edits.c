#include "lsp/text_edits.h"

#include "base/line_diff.h"

const char *string_escape(Arena *arena, const char *text)
{
    Text json = {0};
    text_add_json(&json, text);
    text_truncate(&json, json.size - 1);
    return arena_take_text(arena, &json) + 1;
}

void write_text_edit(JsonWriter *json, const char *key, Locator *locator, Span span,
                     const char *text)
{
    json_begin_object(json, key, JSON_INLINE);
    write_range(json, "range", locator, span);
    json_write_string(json, "newText", text);
    json_end_object(json);
}

/* An edit may not split a character, or a CRLF. */
static bool may_cut(Line text, size_t at)
{
    if (at == 0 || at == text.size) {
        return true;
    }
    return !utf8_is_continuation(text.text[at]) && text.text[at - 1] != '\r';
}

/* `old` lies in the locator's source. What the two have alike at their ends is left alone. */
static void write_replacement(JsonWriter *json, Locator *locator, Line old, Line now)
{
    const size_t shorter = MIN(old.size, now.size);
    size_t head = 0;
    while (head < shorter && old.text[head] == now.text[head]) {
        head++;
    }
    while (!may_cut(old, head) || !may_cut(now, head)) {
        head--;
    }
    size_t tail = 0;
    while (head + tail < shorter &&
           old.text[old.size - 1 - tail] == now.text[now.size - 1 - tail]) {
        tail++;
    }
    while (!may_cut(old, old.size - tail) || !may_cut(now, now.size - tail)) {
        tail--;
    }
    if (head + tail == old.size && old.size == now.size) {
        return;
    }
    const size_t start = (size_t)(old.text - locator->source->text);
    const Span span = {.from = (uint32_t)(start + head), .to = (uint32_t)(start + old.size - tail)};
    Text text = {0};
    text_add_bytes(&text, now.text + head, now.size - head - tail);
    write_text_edit(json, NULL, locator, span, text_string(&text));
    text_release(&text);
}

/* So many lines of the whole text as one. With none, it still lies where they would. */
static Line join_lines(Line whole, const Lines *lines, size_t first, size_t count)
{
    const char *end_of_all = whole.text + whole.size;
    const char *start = first < lines->count ? lines->items[first].text : end_of_all;
    const char *end = first + count < lines->count ? lines->items[first + count].text : end_of_all;
    return (Line){.text = start, .size = (size_t)(end - start)};
}

void write_text_edits(JsonWriter *json, const char *key, const Source *old, const Text *edited)
{
    const Line old_text = {.text = old->text, .size = old->size};
    const Line new_text = {.text = text_string(edited), .size = edited->size};
    LineDiff diff = line_diff(old_text, new_text);
    Locator locator = {.source = old};
    json_begin_list(json, key, JSON_INLINE);
    for (size_t i = 0; i < diff.hunks.count; i++) {
        const Hunk *hunk = &diff.hunks.items[i];
        if (hunk->old_count != hunk->new_count) {
            write_replacement(
                json, &locator,
                join_lines(old_text, &diff.old_lines, hunk->old_first, hunk->old_count),
                join_lines(new_text, &diff.new_lines, hunk->new_first, hunk->new_count));
            continue;
        }
        for (size_t line = 0; line < hunk->old_count; line++) {
            write_replacement(json, &locator, diff.old_lines.items[hunk->old_first + line],
                              diff.new_lines.items[hunk->new_first + line]);
        }
    }
    json_end_list(json);
    line_diff_release(&diff);
}

static void write_draft(JsonWriter *json, const Drafts *drafts, size_t index, EditForm form)
{
    Arena arena = {0};
    const Draft original = drafts_original(drafts, index);
    const Buffer *buffer = buffers_find(drafts->buffers, original.path);
    const char *path = buffer ? buffer->path : path_tidy(&arena, original.path);
    const Source *old = source_create(&arena, path, original.text, original.size);
    const Text *edited = &drafts->texts.items[index].edited;
    if (form == EDITS_PLAIN) {
        write_text_edits(json, uri_of_path(&arena, path), old, edited);
    } else {
        json_begin_object(json, NULL, JSON_INLINE);
        json_begin_object(json, "textDocument", JSON_INLINE);
        json_write_string(json, "uri", uri_of_path(&arena, path));
        if (buffer) {
            json_write_integer(json, "version", buffer->version);
        } else {
            json_write_null(json, "version");
        }
        json_end_object(json);
        write_text_edits(json, "edits", old, edited);
        json_end_object(json);
    }
    arena_release(&arena);
}

void write_drafts(JsonWriter *json, const char *key, const Drafts *drafts, EditForm form)
{
    json_begin_object(json, key, JSON_INLINE);
    if (form == EDITS_PLAIN) {
        json_begin_object(json, "changes", JSON_INLINE);
    } else {
        json_begin_list(json, "documentChanges", JSON_INLINE);
    }
    for (size_t i = 0; i < drafts->files.count; i++) {
        if (drafts_differ(drafts, i)) {
            write_draft(json, drafts, i, form);
        }
    }
    if (form == EDITS_PLAIN) {
        json_end_object(json);
    } else {
        json_end_list(json);
    }
    json_end_object(json);
}
