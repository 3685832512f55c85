#include "viewer/canvas.h"

/* Lines end at this share of the focus in front of the eye, where projection is still tame. */
enum { NEAREST_LINE_DIVISOR = 100 };

enum { LEAST_SNAP_POINTS = 10 };

Canvas canvas_make(const Stage *stage, const Viewpoint *viewpoint, ScreenRect area,
                   float pixels_per_point)
{
    const uint32_t width = (uint32_t)rect_width(area);
    const uint32_t height = (uint32_t)rect_height(area);
    const Camera camera = viewpoint_camera(viewpoint, (float)width / (float)height);
    return (Canvas){
        .stage = stage,
        .scene = &stage->scene,
        .moment = viewpoint->moment,
        .view = view_make(stage, &camera, width, height, &viewpoint->moment),
        .camera_target = camera.target,
        .camera_name = viewpoint->camera_name,
        .area = area,
        .pixels_per_point = pixels_per_point,
    };
}

/* The distance in front of the eye; or in an orthographic view, where that changes nothing, 1. */
static float depth_of(const Canvas *canvas, Vec3 point)
{
    return view_to_clip(&canvas->view, point).w;
}

/* What is nearer than this has no useful place in the picture, as the camera that is at the eye. */
static float nearest_depth(const Canvas *canvas)
{
    return canvas->view.orthographic ? 0 : canvas->view.focus / NEAREST_LINE_DIVISOR;
}

bool canvas_is_in_front(const Canvas *canvas, Vec3 point)
{
    return depth_of(canvas, point) > nearest_depth(canvas);
}

ScreenPoint canvas_project(const Canvas *canvas, Vec3 point)
{
    const Vec4 clip = view_to_clip(&canvas->view, point);
    return (ScreenPoint){
        .x = canvas->area.left + (1 + clip.x / clip.w) * (float)canvas->view.width / 2,
        .y = canvas->area.top + (1 - clip.y / clip.w) * (float)canvas->view.height / 2};
}

bool canvas_project_line(const Canvas *canvas, Vec3 from, Vec3 to, ScreenPoint *start,
                         ScreenPoint *end)
{
    const float nearest = nearest_depth(canvas);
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
    const float rightward =
        (2 * (through.x - canvas->area.left) / (float)view->width - 1) * view->half_width;
    const float upward =
        (1 - 2 * (through.y - canvas->area.top) / (float)view->height) * view->half_height;
    const Vec3 across = vec3_along(glms_vec3_scale(view->right, rightward), view->up, upward);
    if (view->orthographic) {
        return (Ray){.start = glms_vec3_add(view->eye, across), .direction = view->forward};
    }
    return (Ray){.start = view->eye, .direction = glms_vec3_add(view->forward, across)};
}

Vec3 canvas_sight_line(const Canvas *canvas, Vec3 point)
{
    const View *view = &canvas->view;
    return view->orthographic ? view->forward : vec3_direction(glms_vec3_sub(point, view->eye));
}

Vec3 canvas_point_in_plane(const Canvas *canvas, ScreenPoint through, Vec3 point, Vec3 normal)
{
    const Ray ray = canvas_ray(canvas, through);
    const float to_plane = glms_vec3_dot(glms_vec3_sub(point, ray.start), normal);
    const float distance = to_plane / glms_vec3_dot(ray.direction, normal);
    const bool is_behind = distance < 0 && !canvas->view.orthographic;
    return vec3_along(ray.start, ray.direction, is_behind ? NAN : distance);
}

float canvas_snap_step(const Canvas *canvas, Vec3 at)
{
    const float least = canvas_world_length(canvas, at, LEAST_SNAP_POINTS);
    const float power = powf(10, ceilf(log10f(least)));
    return power / 2 >= least ? power / 2 : power;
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
