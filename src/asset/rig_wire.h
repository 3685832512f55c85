/* Carries an imported model's skin, rigs and clips from the importer. Private to this folder. */
#ifndef ASSET_RIG_WIRE_H
#define ASSET_RIG_WIRE_H

#include "asset/model.h"
#include "base/wire.h"

/* After its meshes and its nodes. The receiver then bends the skinned meshes to their rest pose. */
void wire_rigs(Wire *wire, Model *model);

#endif
