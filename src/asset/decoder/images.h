/* Decodes an image, and sends the whole reply. */
#ifndef ASSET_DECODER_IMAGES_H
#define ASSET_DECODER_IMAGES_H

#include "asset/decoding_wire.h"

void reply_with_webp(Wire *reply, Bytes file);
void reply_with_exr(Wire *reply, Bytes file);

#endif
