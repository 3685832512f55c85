/* Checks a PLY file's length against its header. assimp trusts the counts there: it allocates for
 * them, and pads what the file lacks. */
#ifndef ASSET_IMPORTER_PLY_H
#define ASSET_IMPORTER_PLY_H

#include "base/text.h"

/* False if it has no header, or is certainly too short for what that promises. */
bool ply_is_whole(const Text *file);

#endif
