/* Runs the HLSL compiler, and puts its errors at their true file and line. */
#ifndef SHADER_COMPILE_H
#define SHADER_COMPILE_H

#include "shader/flatten.h"
#include "shader/shader.h"

const char *compile_target(ShaderStage stage);

/* Fills `code`, or returns false after reporting. An error with no line is put down to `path`. */
bool compile_flat(const ShaderDesc *desc, Flat *flat, const char *path, Text *code,
                  Diagnostics *diagnostics);

#endif
