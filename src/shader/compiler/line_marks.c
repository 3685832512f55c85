#include "shader/compiler/line_marks.h"

#include "shader/compiler/messages.h"

#include <stdlib.h>
#include <string.h>

size_t line_size(const char *line)
{
    const size_t size = strcspn(line, "\n");
    return line[size] ? size + 1 : size;
}

Text preprocess_with_marks(Arena *arena, const CompileRequest *request)
{
    Text marked = {0};
    size_t number = 1;
    bool is_continuation = false; /* The line before ended with a backslash. */
    for (const char *line = text_string(&request->source); *line; line += line_size(line)) {
        const bool is_directive = line[strspn(line, " \t")] == '#';
        if (!is_directive && !is_continuation) {
            text_format(&marked, LINE_MARK "%zu ", number);
        }
        text_add_bytes(&marked, line, line_size(line));
        is_continuation = marked.size >= 2 && marked.data[marked.size - 2] == '\\';
        number++;
    }
    const Text output = compiler_preprocess(arena, request, &marked);
    text_release(&marked);
    return output;
}

size_t marked_line_number(const char *word)
{
    if (!string_starts_with(word, LINE_MARK)) {
        return 0;
    }
    return strtoul(word + strlen(LINE_MARK), NULL, 10);
}
