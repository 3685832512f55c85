/* Two steps find the line that one of vkd3d's messages is about.
 *
 * A mark at the start of each line of the source shows which output line the preprocessor makes of
 * it. That output is then compiled with a blank line after each of its own. The lines that vkd3d
 * adds stay as they were, so a message moves down by just the number of output lines above it. */
#include "shader/compiler/line_marks.h"
#include "shader/compiler/messages.h"

#include <stdlib.h>
#include <string.h>

typedef ARRAY(size_t) LineNumbers;

/* For each line of the preprocessor's output: its first mark, or else the last one before it. */
static LineNumbers read_marks(const Text *output)
{
    LineNumbers numbers = {0};
    size_t last_seen = 0;
    const char *next_mark = strstr(text_string(output), LINE_MARK);
    for (const char *line = text_string(output); *line; line += line_size(line)) {
        const char *end = line + line_size(line);
        const bool has_mark = next_mark && next_mark < end;
        ARRAY_PUSH(numbers, has_mark ? marked_line_number(next_mark) : last_seen);
        while (next_mark && next_mark < end) {
            last_seen = marked_line_number(next_mark);
            next_mark = strstr(next_mark + 1, LINE_MARK);
        }
    }
    return numbers;
}

static Text double_space(const Text *text)
{
    Text spaced = {0};
    for (const char *line = text_string(text); *line; line += line_size(line)) {
        text_add_bytes(&spaced, line, line_size(line));
        text_add(&spaced, "\n");
    }
    return spaced;
}

static bool needs_true_line(const Message *message)
{
    return message->line && !message->has_true_line;
}

/* The two lists hold the same messages in the same order, but for the preprocessor's own. */
static void compare_lines(Messages *messages, const Messages *spaced, const LineNumbers *sources)
{
    size_t next = 0;
    for (size_t i = 0; i < messages->count; i++) {
        Message *message = &messages->items[i];
        if (!needs_true_line(message)) {
            continue;
        }
        while (next < spaced->count && !needs_true_line(&spaced->items[next])) {
            next++;
        }
        const size_t stated = message->line;
        message->line = 0;
        if (next < spaced->count && spaced->items[next].line >= stated && sources->count) {
            const size_t lines_above = spaced->items[next].line - stated;
            message->line = sources->items[MIN(lines_above, sources->count - 1)];
        }
        next++;
    }
}

static bool any_needs_true_line(const Messages *messages)
{
    for (size_t i = 0; i < messages->count; i++) {
        if (needs_true_line(&messages->items[i])) {
            return true;
        }
    }
    return false;
}

static Messages compile_double_spaced(Arena *arena, const CompileRequest *request)
{
    Text output = compiler_preprocess(arena, request, &request->source);
    Text spaced = double_space(&output);
    CompileRequest without_macros = *request; /* They have been applied. */
    without_macros.defines = NULL;
    Text code = {0};
    const Messages messages = compiler_run(arena, &without_macros, &spaced, &code);
    text_release(&code);
    text_release(&spaced);
    text_release(&output);
    return messages;
}

void messages_find_true_lines(Arena *arena, const CompileRequest *request, Messages *messages)
{
    if (!any_needs_true_line(messages)) {
        return;
    }
    Text marked_output = preprocess_with_marks(arena, request);
    const LineNumbers sources = read_marks(&marked_output);
    const Messages spaced = compile_double_spaced(arena, request);
    compare_lines(messages, &spaced, &sources);
    text_release(&marked_output);
    free(sources.items);
    free(spaced.items);
}
