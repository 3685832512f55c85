/* The floor grid and the axes, as lines. */
#include "frame/framing.h"

#define AXIS_LENGTH_WITHOUT_GRID 50.0F

/* The axes are pulled farther toward the eye, so that they win over the grid. */
#define GRID_PULL 0.5F
#define AXIS_PULL 1.0F

static void add_line(GuideLines *lines, Vec3 from, Vec3 to, Vec4 color)
{
    ARRAY_PUSH(*lines, (GuideLine){.from = from, .to = to, .color = color});
}

static void add_grid(GuideLines *lines, const FloorGrid *grid, Vec3 color)
{
    const Vec4 pulled = glms_vec4(color, GRID_PULL);
    const float half = grid->size / 2;
    /* The small term keeps a line at the very edge from being rounded away. */
    const int each_side = (int)(half / grid->spacing + 1e-3F);
    for (int i = -each_side; i <= each_side; i++) {
        const float at = (float)i * grid->spacing;
        add_line(lines, VEC3(at, 0, -half), VEC3(at, 0, half), pulled);
        add_line(lines, VEC3(-half, 0, at), VEC3(half, 0, at), pulled);
    }
}

/* X is red, Y green and Z blue. */
static void add_axes(GuideLines *lines, float length)
{
    for (int axis = 0; axis < 3; axis++) {
        Vec3 direction = VEC3(0, 0, 0);
        direction.raw[axis] = 1;
        const Vec3 end = glms_vec3_scale(direction, length);
        add_line(lines, VEC3(0, 0, 0), end, glms_vec4(direction, AXIS_PULL));
    }
}

GuideLines guides_make_lines(const Scene *scene)
{
    const Guides *guides = &scene->file.guides;
    const bool has_grid = guides->grid.record.node != NULL;
    GuideLines lines = {0};
    if (has_grid) {
        add_grid(&lines, &guides->grid, color_linear(guides->grid.color, scene->raw));
    }
    if (guides->axes) {
        add_axes(&lines, has_grid ? guides->grid.size / 2 : AXIS_LENGTH_WITHOUT_GRID);
    }
    return lines;
}
