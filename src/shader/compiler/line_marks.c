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
    for (const char *line = text_string(&request->source); *line; line += line_size(line)) {
        const bool is_directive = line[strspn(line, " \t")] == '#';
        const bool continues = marked.size >= 2 && marked.data[marked.size - 2] == '\\';
        if (!is_directive && !continues) {
            text_format(&marked, LINE_MARK "%zu ", number);
        }
        text_add_bytes(&marked, line, line_size(line));
        number++;
    }
    Text output = {0};
    compiler_preprocess(arena, request, &marked, &output);
    text_release(&marked);
    return output;
}

size_t marked_line_number(const char *word)
{
    const size_t size = strlen(LINE_MARK);
    return strncmp(word, LINE_MARK, size) == 0 ? strtoul(word + size, NULL, 10) : 0;
}
