/* How many simpler copies of an asset there are. */
#ifndef DIORAMA_SHARED_LEVELS_H
#define DIORAMA_SHARED_LEVELS_H

#define MAX_LEVELS 16 /* Of detail, with the full mesh. */

/* The blurred copies of a sky. Mip n is for a roughness of (n + 1) / this. */
#define SKY_ROUGHNESS_LEVELS 5

#endif
