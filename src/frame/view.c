#include "frame/view.h"

#include <float.h>

Camera camera_settle(const Camera *camera, Box bounds, float aspect)
{
    Camera settled = *camera;
    Sphere sphere = box_sphere(bounds);
    sphere.radius = sphere.radius > 0 ? sphere.radius : 1;
    Vec3 forward = vec3_direction(VEC3(-0.5F, -0.4F, 1));
    if (camera->aims_by_rotation) {
        const Mat4 turn = transform_rotation(camera->rotation);
        forward = glms_vec3(turn.col[2]);
        settled.up = glms_vec3(turn.col[1]);
        settled.target = vec3_along(
            camera->position, forward,
            fmaxf(glms_vec3_distance(camera->position, sphere.center), sphere.radius / 10));
    }
    if (!camera->placed) {
        const float half_angle = atanf(tanf(glm_rad(camera->fov_degrees) / 2) * fminf(aspect, 1));
        settled.target = sphere.center;
        settled.position = vec3_along(sphere.center, forward, -sphere.radius / sinf(half_angle));
        settled.height = GIVEN(camera_table, camera, height) ? camera->height
                                                             : 2 * sphere.radius / fminf(aspect, 1);
    }
    settled.placed = true;
    settled.aims_by_rotation = false;
    return settled;
}

void view_aim(View *view, Vec3 forward, Vec3 up)
{
    const Vec3 choices[] = {vec3_direction(up), VEC3(0, 0, 1), VEC3(0, 1, 0)};
    view->forward = vec3_direction(forward);
    size_t choice = 0;
    while (choice < 2 && glms_vec3_norm(glms_vec3_cross(choices[choice], view->forward)) < 1e-6F) {
        choice++;
    }
    view->right = vec3_direction(glms_vec3_cross(choices[choice], view->forward));
    view->up = glms_vec3_cross(view->forward, view->right);
}

void view_project(View *view)
{
    const float n = view->near_plane, f = view->far_plane;
    const float scale = view->orthographic ? -1 / (f - n) : f > 0 ? -n / (f - n) : 0;
    const float offset = view->orthographic ? f / (f - n) : n - scale * n;
    const Mat4 rows = {
        .col = {glms_vec4(glms_vec3_divs(view->right, view->half_width), 0),
                glms_vec4(glms_vec3_divs(view->up, view->half_height), 0),
                glms_vec4(glms_vec3_scale(view->forward, scale), offset),
                view->orthographic ? VEC4(0, 0, 0, 1) : glms_vec4(view->forward, 0)}};
    view->clip_from_relative = glms_mat4_transpose(rows);
}

Box stage_bounds(const Stage *stage, const Moment *moment)
{
    const Box start = stage->player_bounds;
    if (box_is_empty(start)) {
        return stage->bounds;
    }
    return box_union(stage->bounds,
                     box_grow((Box){glms_vec3_add(start.low, moment->player_offset),
                                    glms_vec3_add(start.high, moment->player_offset)},
                              box_sphere(start).radius));
}

static void depth_range(const View *view, Box box, float *low, float *high)
{
    const Mat4 along = {.raw = {{view->forward.x}, {view->forward.y}, {view->forward.z}}};
    const Box depths = box_transform(
        (Box){glms_vec3_sub(box.low, view->eye), glms_vec3_sub(box.high, view->eye)}, along);
    *low = depths.low.x;
    *high = depths.high.x;
}

void camera_follow(Camera *camera, const Scene *scene, const Moment *moment)
{
    if (camera->control != CONTROL_FOLLOW || !scene->player) {
        return;
    }
    const Vec3 forward = vec3_direction(glms_vec3_sub(camera->target, camera->position));
    camera->target = glms_vec3(entity_transform(scene, scene->player->first, moment).col[3]);
    camera->position = vec3_along(camera->target, forward, -camera->distance);
}

View view_make(const Stage *stage, const Camera *camera, uint32_t width, uint32_t height,
               const Moment *moment)
{
    const float aspect = (float)width / (float)height;
    Camera c = camera_settle(camera, stage->framed_bounds, aspect);
    camera_follow(&c, &stage->scene, moment);
    View view = {.eye = c.position,
                 .orthographic = c.projection == PROJECTION_ORTHOGRAPHIC,
                 .focus = glms_vec3_distance(c.position, c.target),
                 .width = width,
                 .height = height};
    view_aim(&view, glms_vec3_sub(c.target, c.position), c.up);
    view.half_height = view.orthographic ? c.height / 2 : tanf(glm_rad(c.fov_degrees) / 2);
    view.half_width = view.half_height * aspect;

    Box bounds = stage_bounds(stage, moment);
    bounds = box_is_empty(bounds) ? box_grow((Box){0}, 1) : bounds;
    const float radius = fmaxf(box_sphere(bounds).radius, FLT_MIN);
    depth_range(&view, box_grow(bounds, radius / 100), &view.nearest, &view.farthest);
    /* Float depth is as precise near 0 as near 1, so the planes can be generous: room is left for
     * guides, and for whatever a deform shader does. */
    const Guides *guides = &stage->scene.file.guides;
    const float room = radius + (guides->grid.record.node || guides->axes
                                     ? fmaxf(guides->grid.size, 100) + box_reach(bounds)
                                     : 0);
    view.near_plane = c.near_plane > 0    ? c.near_plane
                      : view.orthographic ? view.nearest - room
                                          : fminf(radius, view.focus) * 1e-4F;
    view.far_plane = c.far_plane > 0 || !view.orthographic
                         ? c.far_plane
                         : fmaxf(view.farthest, view.near_plane) + room;
    view.near_plane = view.far_plane > 0 && view.near_plane >= view.far_plane ? view.far_plane / 2
                                                                              : view.near_plane;
    view.nearest = fmaxf(view.nearest, view.near_plane);
    view.farthest = fmaxf(c.far_plane > 0 ? fminf(view.farthest, c.far_plane) : view.farthest,
                          view.nearest + radius / 100);
    view_project(&view);
    return view;
}

bool view_depth_is_coarse(const View *view)
{
    /* In perspective, a float's depth is fine wherever the picture is. */
    const float step = (view->far_plane - view->near_plane) * FLT_EPSILON / 2;
    return view->orthographic && step > view->half_height / 20;
}

Vec4 view_to_clip(const View *view, Vec3 point)
{
    return glms_mat4_mulv(view->clip_from_relative, glms_vec4(glms_vec3_sub(point, view->eye), 1));
}

bool view_sees(const View *view, Box box)
{
    const float slack =
        1 + 4 / (float)MIN(view->width, view->height); /* Lines spill over a pixel. */
    uint32_t outside = 0x3f;
    for (int i = 0; i < 8 && outside; i++) {
        const Vec4 c =
            view_to_clip(view, VEC3(i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y,
                                    i & 4 ? box.high.z : box.low.z));
        const float w = c.w * slack;
        outside &= (uint32_t)((c.x < -w) | (c.x > w) << 1 | (c.y < -w) << 2 | (c.y > w) << 3 |
                              (c.z < 0) << 4 | (c.z > w) << 5);
    }
    return !outside;
}
