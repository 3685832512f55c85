/* The headers in this folder are read by both C and HLSL, so each fact in them is written once.
 * Keep to what the two languages share:
 *
 *   Numbers  `#define NAME 3`, with a plain number, so that it can also name a register.
 *   Structs  `struct Name {...};` of float, uint and their vectors. C calls it `struct Name`.
 *
 * HLSL packs a constant buffer in rows of 16 bytes. No vector may cross from one row to the next,
 * and an array or a struct starts a row. C leaves no such gaps, so order the members to need none:
 * a float3 and then a float fill a row. The build checks this by reflection, and names the member.
 *
 * A constant buffer begins with a spare row that nothing reads. Mesa 22's lavapipe tries to inline
 * that row into a shader that branches on the buffer, and if the row is read, it compiles and leaks
 * a copy of the shader at every draw. It also crashes on a compute shader that branches on b3. */
#ifndef DIORAMA_SHARED_PRELUDE_H
#define DIORAMA_SHARED_PRELUDE_H

#ifdef DIORAMA_C
#include "base/hlsl.h"
#else
/* DIORAMA_REGISTER(t, SLOT_INPUT) is register(t33, space1). Space 0 is left to a user's shader. */
#define DIORAMA_REGISTER(kind, slot) DIORAMA_REGISTER_NUMBER(kind, slot)
#define DIORAMA_REGISTER_NUMBER(kind, number) register(kind##number, space1)
#endif

#endif
