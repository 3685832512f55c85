/* Finds what the compiler would ignore in silence, or never finish on. */
#ifndef SHADER_LINT_H
#define SHADER_LINT_H

#include "shader/flatten.h"

/* Warns of each state that the user's part gives a sampler, and that the sampler will not have. */
void lint_sampler_states(const Flat *flat, Diagnostics *diagnostics);

/* The name, in the flat text, of a macro that leads back to itself; or null. */
const char *lint_find_endless_macro(const Flat *flat);

#endif
