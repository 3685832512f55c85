/* What reading a file may cost, as docs/scenes.md states it. The limits start at a base, and grow
 * with the size of what is read. */
#ifndef ASSET_READ_LIMITS_H
#define ASSET_READ_LIMITS_H

#include "base/memory.h"

#define READ_BASE_SECONDS 8.0
#define READ_SECONDS_PER_MIB 2.0

#define READ_BASE_BYTES (768 * BYTES_PER_MIB)
enum { READ_BYTES_PER_BYTE = 256 }; /* Of memory, for each in a file. */

#endif
