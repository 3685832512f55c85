/* Draws a list of groups, a section at a time.
 *
 * A heavy section is tested for occlusion in two phases: draw what showed last time, build a depth
 * pyramid, then draw what else that does not hide. This changes the order of instances, which could
 * decide a tie in depth. So in the picture, unless they cannot touch, the first phase writes depth
 * alone and the second draws all that show. Each section goes one of these ways:
 *
 *                         early depth   then, in its turn
 *   no occlusion          none          all in view
 *     among many lights   all in view   all in view
 *   occlusion             none          the remembered; a pyramid; the revealed
 *     if order can show,  remembered    a pyramid; all that it does not hide
 *     or many lights
 */
#ifndef RENDER_RASTER_SECTIONS_H
#define RENDER_RASTER_SECTIONS_H

#include "render/raster/occlusion.h"

/* With no occlusion. */
void sections_draw(Culler *culler, MeshPass *pass, const DrawList *list);

/* For the picture or a shadow. `occlusion` is that view's own. */
void sections_draw_occluded(Culler *culler, MeshPass *pass, const DrawList *list,
                            Occlusion *occlusion);

#endif
