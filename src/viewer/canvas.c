#include "viewer/canvas.h"

/* Lines end at this share of the focus in front of the eye, where projection is still tame. */
enum { NEAREST_LINE_DIVISOR = 100 };

Canvas canvas_make(const Stage *stage, const Viewpoint *viewpoint, ScreenSize size)
{
    return (Canvas){
        .stage = stage,
        .scene = &stage->scene,
        .moment = viewpoint->moment,
        .view = view_make(stage, &viewpoint->camera, size.width, size.height, &viewpoint->moment),
        .camera_target = viewpoint->camera.target,
        .pixels_per_point = size.pixels_per_point,
    };
}

/* The distance in front of the eye; or in an orthographic view, where that changes nothing, 1. */
static float depth_of(const Canvas *canvas, Vec3 point)
{
    return view_to_clip(&canvas->view, point).w;
}

bool canvas_is_in_front(const Canvas *canvas, Vec3 point)
{
    return depth_of(canvas, point) > 0;
}

ScreenPoint canvas_project(const Canvas *canvas, Vec3 point)
{
    const Vec4 clip = view_to_clip(&canvas->view, point);
    return (ScreenPoint){.x = (1 + clip.x / clip.w) * (float)canvas->view.width / 2,
                         .y = (1 - clip.y / clip.w) * (float)canvas->view.height / 2};
}

bool canvas_project_line(const Canvas *canvas, Vec3 from, Vec3 to, ScreenPoint *start,
                         ScreenPoint *end)
{
    const float nearest = canvas->view.orthographic ? 0 : canvas->view.focus / NEAREST_LINE_DIVISOR;
    const float from_depth = depth_of(canvas, from) - nearest;
    const float to_depth = depth_of(canvas, to) - nearest;
    const bool from_shows = from_depth > 0;
    const bool to_shows = to_depth > 0;
    if (!from_shows && !to_shows) {
        return false;
    }
    const Vec3 cut = glms_vec3_lerp(from, to, from_depth / (from_depth - to_depth));
    *start = canvas_project(canvas, from_shows ? from : cut);
    *end = canvas_project(canvas, to_shows ? to : cut);
    return true;
}

Ray canvas_ray(const Canvas *canvas, ScreenPoint through)
{
    const View *view = &canvas->view;
    const float rightward = (2 * through.x / (float)view->width - 1) * view->half_width;
    const float upward = (1 - 2 * through.y / (float)view->height) * view->half_height;
    const Vec3 across = vec3_along(glms_vec3_scale(view->right, rightward), view->up, upward);
    if (view->orthographic) {
        return (Ray){.start = glms_vec3_add(view->eye, across), .direction = view->forward};
    }
    return (Ray){.start = view->eye, .direction = glms_vec3_add(view->forward, across)};
}

float canvas_world_length(const Canvas *canvas, Vec3 at, float points)
{
    const float pixels = points * canvas->pixels_per_point;
    return pixels * depth_of(canvas, at) * 2 * canvas->view.half_height /
           (float)canvas->view.height;
}

float canvas_points_between(const Canvas *canvas, Vec3 point, ScreenPoint mouse)
{
    if (!canvas_is_in_front(canvas, point)) {
        return INFINITY;
    }
    const ScreenPoint at = canvas_project(canvas, point);
    return hypotf(at.x - mouse.x, at.y - mouse.y) / canvas->pixels_per_point;
}
