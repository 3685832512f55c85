#include "render/raster/opaque.h"

void opaque_draw(const PassContext *context, const DrawList *list, const Geometry *geometry,
                 const Lighting *lighting, Culler *culler, const SceneTarget *target)
{
    if (list->count) {
        MeshPass pass = mesh_pass_for_picture(context, geometry, lighting, target);
        cull_draw_list(culler, &pass, list);
    }
}
