/* Runs Direct3D's compiler, and reads what it says. Private to this folder. */
#ifndef SHADER_COMPILER_MESSAGES_H
#define SHADER_COMPILER_MESSAGES_H

#include "shader/compiler_wire.h"

typedef struct Message {
    bool is_error;
    bool has_true_line; /* `line` is one of the source as it was given. */
    size_t line;        /* From 1; 0 for none. */
    const char *text;
} Message;

typedef ARRAY(Message) Messages; /* Release with free(items). */

/* Compiles `source` in place of the request's own. Appends the code, if there is any, to `code`. */
Messages compiler_run(Arena *arena, const CompileRequest *request, const Text *source, Text *code);
/* The preprocessor's output for `source`; empty if it fails. */
Text compiler_preprocess(Arena *arena, const CompileRequest *request, const Text *source);

/* vkd3d counts lines in its preprocessor's output, and adds those of its own source for each use of
 * some intrinsics. This turns its numbers into lines of the request's source. */
void messages_find_true_lines(Arena *arena, const CompileRequest *request, Messages *messages);

/* A warning for each state that the source gives a sampler, and that the sampler will not have. */
void messages_add_sampler_states(Arena *arena, const CompileRequest *request, Messages *messages);

#endif
