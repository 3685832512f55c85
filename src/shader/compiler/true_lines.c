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

/* The line of the source that each line of the preprocessor's output begins with. */
static LineNumbers read_marks(const Text *output)
{
    LineNumbers numbers = {0};
    size_t last_seen = 0;
    const char *next_mark = strstr(text_string(output), LINE_MARK);
    for (const char *line = text_string(output); *line; line += line_size(line)) {
        const char *end = line + line_size(line);
        const size_t index = ARRAY_PUSH(numbers, last_seen);
        for (bool is_first = true; next_mark && next_mark < end; is_first = false) {
            last_seen = marked_line_number(next_mark);
            if (is_first) {
                numbers.items[index] = last_seen;
            }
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

void messages_find_true_lines(Arena *arena, const CompileRequest *request, Messages *messages)
{
    bool is_needed = false;
    for (size_t i = 0; i < messages->count; i++) {
        is_needed |= needs_true_line(&messages->items[i]);
    }
    if (!is_needed) {
        return;
    }
    Text marked_output = preprocess_with_marks(arena, request);
    Text output = {0};
    compiler_preprocess(arena, request, &request->source, &output);
    LineNumbers sources = read_marks(&marked_output);
    Text spaced = double_space(&output);
    Text code = {0};
    CompileRequest without_macros = *request;
    without_macros.defines = NULL;
    Messages moved = compiler_run(arena, &without_macros, &spaced, &code);
    compare_lines(messages, &moved, &sources);

    Text *const texts[] = {&marked_output, &output, &spaced, &code};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        text_release(texts[i]);
    }
    free(sources.items);
    free(moved.items);
}
