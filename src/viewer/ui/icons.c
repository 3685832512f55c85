#include "viewer/ui/icons.h"

#include "base/memory.h"
#include "syntax/json.h"
#include "viewer/ui/ui.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { GRID_SIDE = 16, MOST_NUMBERS = 24, ARC_SEGMENTS = 20 };
#define LINE_WIDTH 1.25F
#define RADIANS_PER_DEGREE (3.14159265F / 180)

/* Each is strokes on a grid of 16 by 16, with Y down. A stroke is a letter, and then its numbers:
 *
 *   L, P, F  points: a line through them; a closed one; a filled shape, clockwise
 *   C, D     a centre and a radius: a circle; a disc
 *   A        a centre, two radii, and two angles clockwise from the right: an arc */
static const char *const drawings[] = {
    [ICON_NONE] = "",
    [ICON_CUBE] = "P 8 1.5 14 4.5 14 11.5 8 14.5 2 11.5 2 4.5 L 2 4.5 8 7.5 14 4.5 L 8 7.5 8 14.5",
    [ICON_SPHERE] = "C 8 8 6.5 A 8 8 6.2 2.5 0 180",
    [ICON_CYLINDER] = "A 8 4 5 2.2 0 360 A 8 12 5 2.2 0 180 L 3 4 3 12 L 13 4 13 12",
    [ICON_CONE] = "L 2.5 12 8 1.5 13.5 12 A 8 12 5.5 2.3 0 180",
    [ICON_PLANE] = "P 5 5 15 5 11 11.5 1 11.5",
    [ICON_QUAD] = "P 3 3 13 3 13 13 3 13",
    [ICON_TORUS] = "A 8 8 6.7 4.7 0 360 A 8 7.6 2.8 1.4 0 360",
    [ICON_CAPSULE] = "A 8 5 3.5 3.5 180 360 A 8 11 3.5 3.5 0 180 L 4.5 5 4.5 11 L 11.5 5 11.5 11",
    [ICON_MODEL] =
        "P 4.5 2.5 11.5 2.5 14.5 6.5 8 14 1.5 6.5 L 1.5 6.5 14.5 6.5 L 5.5 6.5 8 14 10.5 6.5",
    [ICON_PART] = "P 3.5 4.5 12.5 4.5 8 12.5 D 3.5 4.5 1.6 D 12.5 4.5 1.6 D 8 12.5 1.6",
    [ICON_GROUP] = "L 6.5 2 6.5 10 14 10 L 6.5 10 2 14.5 D 6.5 10 1.9",
    [ICON_SUN] = ("C 8 8 3.2 L 8 0.5 8 3 L 8 13 8 15.5 L 0.5 8 3 8 L 13 8 15.5 8 L 2.7 2.7 4.4 4.4 "
                  "L 11.6 11.6 13.3 13.3 L 2.7 13.3 4.4 11.6 L 11.6 4.4 13.3 2.7"),
    [ICON_BULB] = "A 8 6 4.5 4.5 125 415 L 5.4 9.7 6 12 10 12 10.6 9.7 L 6 14.5 10 14.5",
    [ICON_SPOT] = "P 6 2 10 2 13 9 3 9 L 4 11.5 3 14 L 8 11.5 8 14.5 L 12 11.5 13 14",
    [ICON_PANEL] = "P 2 3 14 3 14 8 2 8 L 4 10.5 3.3 13.5 L 8 10.5 8 14 L 12 10.5 12.7 13.5",
    [ICON_CAMERA] = "P 1.5 4 10.5 4 10.5 12 1.5 12 L 10.5 7 14.5 4.5 14.5 11.5 10.5 9",
    [ICON_MATERIAL] = "C 8 8 6.5 D 5.8 5.8 1.6",
    [ICON_WORLD] = "C 8 8 6.5 A 8 8 2.8 6.2 0 360 L 1.8 8 14.2 8",
    [ICON_SLIDERS] = "L 2 4 14 4 L 2 8 14 8 L 2 12 14 12 D 5 4 2 D 11 8 2 D 7 12 2",
    [ICON_GRID] = "L 2 5.5 14 5.5 L 2 10.5 14 10.5 L 5.5 2 5.5 14 L 10.5 2 10.5 14",
    [ICON_FILE] = "P 3.5 1.5 9.5 1.5 12.5 4.5 12.5 14.5 3.5 14.5 L 6 8 10 8 L 6 11 10 11",
    [ICON_FOLDER] = "P 1.5 3 6 3 7.5 5 14.5 5 14.5 13 1.5 13",
    [ICON_IMAGE] = "P 2 2.5 14 2.5 14 13.5 2 13.5 L 2 11.5 6 7.5 12 13.5 D 10.5 6 1.3",
    [ICON_FOLDED] = "L 6.5 4.5 10 8 6.5 11.5",
    [ICON_UNFOLDED] = "L 4.5 6.5 8 10 11.5 6.5",
    [ICON_UP] = "L 4.5 9.5 8 6 11.5 9.5",
    [ICON_EYE] = "A 8 11.5 7.5 7.5 208 332 A 8 4.5 7.5 7.5 28 152 D 8 8 2",
    [ICON_CLOSED_EYE] = "A 8 2.5 7.5 7.5 35 145 L 4 9 2.8 11.3 L 8 10 8 12.6 L 12 9 13.2 11.3",
    [ICON_SEARCH] = "C 7 7 4.7 L 10.3 10.3 14 14",
    [ICON_PLUS] = "L 8 3 8 13 L 3 8 13 8",
    [ICON_CROSS] = "L 4.5 4.5 11.5 11.5 L 11.5 4.5 4.5 11.5",
    [ICON_TICK] = "L 3.5 8.5 6.7 11.5 12.5 4.8",
    [ICON_RESET] = "A 8.3 8.5 4.2 4.2 205 510 L 4 3.5 4.2 7.2 7.8 7",
    [ICON_LINK] = "A 5.5 8 3.5 2.7 50 340 A 10.5 8 3.5 2.7 230 520",
    [ICON_KEY] = "P 8 4.5 11.5 8 8 11.5 4.5 8",
    [ICON_FILLED_KEY] = "F 8 3.5 12.5 8 8 12.5 3.5 8",
    [ICON_MOVE] =
        ("L 8 1.5 8 14.5 L 1.5 8 14.5 8 L 5.8 3.5 8 1.2 10.2 3.5 L 5.8 12.5 8 14.8 10.2 12.5 "
         "L 3.5 5.8 1.2 8 3.5 10.2 L 12.5 5.8 14.8 8 12.5 10.2"),
    [ICON_ROTATE] = "A 8 8 5.7 5.7 20 330 L 13.6 1.7 13.4 5.7 9.4 5.5 D 8 8 1.2",
    [ICON_SCALE] = "P 2 8.5 7.5 8.5 7.5 14 2 14 L 7.5 8.5 13.7 2.3 L 9 2 14 2 14 7",
    [ICON_FRAME] =
        ("L 1.5 6.5 1.5 3.5 5 3.5 L 11 3.5 14.5 3.5 14.5 6.5 L 14.5 9.5 14.5 12.5 11 12.5 "
         "L 5 12.5 1.5 12.5 1.5 9.5"),
    [ICON_FLIP] = "P 2 3 14 3 14 13 2 13 F 8 3 14 3 14 13 8 13",
    [ICON_TRACE] = "L 1.5 3.5 7 11.5 13.5 4 L 10 3.5 14 3.5 14 7.5 L 2 13.5 14 13.5",
    [ICON_START] = "L 4 3.5 4 12.5 F 5 8 12 3.5 12 12.5",
    [ICON_BACK] = "L 10 4 6 8 10 12",
    [ICON_FORWARD] = "L 6 4 10 8 6 12",
    [ICON_PLAY] = "F 4.5 3 13 8 4.5 13",
    [ICON_PAUSE] = "F 4 3 7 3 7 13 4 13 F 9 3 12 3 12 13 9 13",
    [ICON_LOOP] = ("L 2.5 9 2.5 5 13 5 L 10.5 2.5 13.2 5 10.5 7.5 L 13.5 7.5 13.5 11 3 11 "
                   "L 5.5 8.5 2.8 11 5.5 13.5"),
};
static_assert(COUNT_OF(drawings) == ICON_COUNT, "each icon has a drawing");

typedef struct Stroke {
    char letter;
    float numbers[MOST_NUMBERS];
    size_t count;
} Stroke;

typedef struct Placing {
    ScreenPoint corner;
    float scale;
} Placing;

/* Returns what follows it. */
static const char *read_stroke(const char *text, Stroke *out)
{
    *out = (Stroke){.letter = text[0]};
    const char *rest = text + strlen("L ");
    while (ascii_is_digit(*rest)) {
        const size_t size = strcspn(rest, " ");
        assert(out->count < MOST_NUMBERS);
        out->numbers[out->count++] = (float)json_decode_number(rest, size);
        rest += size + strspn(rest + size, " ");
    }
    return rest;
}

static ScreenPoint place(Placing placing, float x, float y)
{
    return (ScreenPoint){.x = placing.corner.x + x * placing.scale,
                         .y = placing.corner.y + y * placing.scale};
}

static void draw_arc(const float *numbers, Placing placing, uint32_t color)
{
    const float from = numbers[4];
    const float to = numbers[5];
    ScreenPoint points[ARC_SEGMENTS + 1];
    for (int i = 0; i <= ARC_SEGMENTS; i++) {
        const float angle = (from + (to - from) * (float)i / ARC_SEGMENTS) * RADIANS_PER_DEGREE;
        points[i] = place(placing, numbers[0] + numbers[2] * cosf(angle),
                          numbers[1] + numbers[3] * sinf(angle));
    }
    ui_polyline(points, COUNT_OF(points), color, LINE_WIDTH * placing.scale, false);
}

static void draw_stroke(const Stroke *stroke, Placing placing, uint32_t color)
{
    const float width = LINE_WIDTH * placing.scale;
    const size_t count = stroke->count / 2;
    ScreenPoint points[MOST_NUMBERS / 2] = {0};
    for (size_t i = 0; i < count; i++) {
        points[i] = place(placing, stroke->numbers[2 * i], stroke->numbers[2 * i + 1]);
    }
    switch (stroke->letter) {
    case 'A':
        draw_arc(stroke->numbers, placing, color);
        break;
    case 'C':
        ui_circle(points[0], stroke->numbers[2] * placing.scale, color, width);
        break;
    case 'D':
        ui_disc(points[0], stroke->numbers[2] * placing.scale, color);
        break;
    case 'F':
        ui_polygon(points, count, color);
        break;
    default:
        ui_polyline(points, count, color, width, stroke->letter == 'P');
        break;
    }
}

void icon_draw(Icon icon, ScreenPoint center, float side, uint32_t color)
{
    const Placing placing = {
        .corner = {.x = roundf(center.x - side / 2), .y = roundf(center.y - side / 2)},
        .scale = side / GRID_SIDE};
    const char *rest = drawings[icon];
    while (*rest != '\0') {
        Stroke stroke;
        rest = read_stroke(rest, &stroke);
        draw_stroke(&stroke, placing, color);
    }
}
