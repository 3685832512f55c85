/* Finds what the compiler would never finish on. */
#ifndef SHADER_LINT_H
#define SHADER_LINT_H

#include "shader/flatten.h"

/* The name, in the flat text, of a macro that leads back to itself; or null. */
const char *lint_find_endless_macro(const Flat *flat);

#endif
