/* What the bridge's C++ files share. Private to them. */
#ifndef VIEWER_UI_BRIDGE_H
#define VIEWER_UI_BRIDGE_H

#include "viewer/ui/theme.h"
#include "viewer/ui/ui.h"

#include <imgui.h>

/* Version 1.87 made keys and modifiers events, 1.88 and 1.89 renamed these, and 1.92 gave a font
 * many sizes. */
#define HAS_KEY_EVENTS (IMGUI_VERSION_NUM >= 18700)
#if IMGUI_VERSION_NUM < 18900
#define ImGuiMod_Ctrl ImGuiKey_ModCtrl
#define ImGuiMod_Shift ImGuiKey_ModShift
#endif
#if IMGUI_VERSION_NUM < 18800
#define SetNextFrameWantCaptureKeyboard CaptureKeyboardFromApp
#endif
#if IMGUI_VERSION_NUM >= 19200
#define FONT_SIZE(font) ((font)->LegacySize)
#define PUSH_FONT(font) ImGui::PushFont(font, FONT_SIZE(font))
#else
#define FONT_SIZE(font) ((font)->FontSize)
#define PUSH_FONT(font) ImGui::PushFont(font)
#endif

#define FONT_TEXTURE ((ImTextureID)(intptr_t)1)
#define THUMBNAIL_TEXTURE ((ImTextureID)(intptr_t)2)

static inline ImVec2 top_left(ScreenRect rect)
{
    return ImVec2(rect.left, rect.top);
}

static inline ImVec2 bottom_right(ScreenRect rect)
{
    return ImVec2(rect.right, rect.bottom);
}

/* Dear ImGui takes a size of 0 or less to mean something else. */
static inline ImVec2 size_of(ScreenRect rect)
{
    const float width = rect_width(rect);
    const float height = rect_height(rect);
    return ImVec2(width > 1 ? width : 1, height > 1 ? height : 1);
}

static inline ImFont *font_at(int index)
{
    return ImGui::GetIO().Fonts->Fonts[index];
}

#endif
