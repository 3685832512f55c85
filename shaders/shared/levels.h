/* How many simpler copies of an asset there are. */
#ifndef DIORAMA_SHARED_LEVELS_H
#define DIORAMA_SHARED_LEVELS_H

/* Of detail, with the full mesh. Culling has two bits for a level, and a uint4 for their counts. */
#define MAX_LEVELS 4

/* The blurred copies of a sky. Mip n is for a roughness of (n + 1) / this. */
#define SKY_ROUGHNESS_LEVELS 5

#endif
