/* The bridge's shapes and text. */
#include "viewer/ui/bridge.h"

#include <float.h>

/* It is fainter in a part of the panel that is disabled. */
static ImU32 shade(uint32_t color)
{
    return ImGui::GetColorU32((ImU32)color);
}

static void trace_path(const ScreenPoint *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ImGui::GetWindowDrawList()->PathLineTo(ImVec2(points[i].x, points[i].y));
    }
}

void ui_fill(ScreenRect rect, uint32_t color, float rounding)
{
    ImGui::GetWindowDrawList()->AddRectFilled(top_left(rect), bottom_right(rect), shade(color),
                                              rounding);
}

void ui_frame(ScreenRect rect, uint32_t color, float rounding, float width)
{
    ImGui::GetWindowDrawList()->AddRect(top_left(rect), bottom_right(rect), shade(color), rounding,
                                        0, width);
}

void ui_polyline(const ScreenPoint *points, size_t count, uint32_t color, float width,
                 bool is_closed)
{
    trace_path(points, count);
    ImGui::GetWindowDrawList()->PathStroke(
        shade(color), is_closed ? ImDrawFlags_Closed : ImDrawFlags_None, width);
}

void ui_polygon(const ScreenPoint *points, size_t count, uint32_t color)
{
    trace_path(points, count);
    ImGui::GetWindowDrawList()->PathFillConvex(shade(color));
}

void ui_disc(ScreenPoint center, float radius, uint32_t color)
{
    ImGui::GetWindowDrawList()->AddCircleFilled(ImVec2(center.x, center.y), radius, shade(color));
}

void ui_circle(ScreenPoint center, float radius, uint32_t color, float width)
{
    ImGui::GetWindowDrawList()->AddCircle(ImVec2(center.x, center.y), radius, shade(color), 0,
                                          width);
}

void ui_thumbnail(ScreenRect rect, ScreenRect in_atlas)
{
    ImGui::GetWindowDrawList()->AddImage(THUMBNAIL_TEXTURE, top_left(rect), bottom_right(rect),
                                         top_left(in_atlas), bottom_right(in_atlas));
}

ScreenPoint ui_measure(UiText text)
{
    ImFont *font = font_at(text.font);
    const ImVec2 size = font->CalcTextSizeA(FONT_SIZE(font), FLT_MAX, text.wrap_width, text.bytes,
                                            text.bytes + text.size);
    const ScreenPoint extent = {size.x, size.y};
    return extent;
}

void ui_write(UiText text, ScreenPoint corner, uint32_t color)
{
    ImFont *font = font_at(text.font);
    ImGui::GetWindowDrawList()->AddText(font, FONT_SIZE(font), ImVec2(corner.x, corner.y),
                                        shade(color), text.bytes, text.bytes + text.size,
                                        text.wrap_width);
}
