/* Soft shadows, as the picture's surfaces get them. Their image has a layer of each pixel's depth
 * along the view, as a float's bits, and then a layer for each light that has a size. */
#ifndef DIORAMA_SHARED_PENUMBRA_H
#define DIORAMA_SHARED_PENUMBRA_H

#define PENUMBRA_DEPTH_LAYER 0

/* A light's word holds the share of it that arrives in its low half. In the high half is that
 * share's weight: what is left of 1 goes to the sharp shadow. */
#define PENUMBRA_HALF_BITS 16
#define PENUMBRA_HALF_MASK 0xffff

#define WRITABLE_ROUGH_PENUMBRA 0
#define WRITABLE_PENUMBRAS 1

#endif
