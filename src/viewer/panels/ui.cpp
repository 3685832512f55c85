#include "viewer/panels/ui.h"

#include <imgui.h>

/* Version 1.87 made keys and modifiers events, and 1.89 renamed the modifiers. */
#define HAS_KEY_EVENTS (IMGUI_VERSION_NUM >= 18700)
#if IMGUI_VERSION_NUM < 18900
#define ImGuiMod_Ctrl ImGuiKey_ModCtrl
#define ImGuiMod_Shift ImGuiKey_ModShift
#endif
#if IMGUI_VERSION_NUM < 18800
#define SetNextFrameWantCaptureKeyboard CaptureKeyboardFromApp
#endif

static const float font_points = 14;
static const float built_in_font_points = 13;
static const float corner_points = 3;
static const float tooltip_width_in_lines = 28; /* In heights of the font. */
/* The share of its width that a widget takes, which leaves the rest to its label. */
static const float panel_widget_share = 0.53F;
static const float scrolling_widget_share = 0.55F;
static const float whole_step_per_pixel = 0.1F;

void ui_create(void)
{
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if HAS_KEY_EVENTS
    io.ConfigInputTrickleEventQueue = false; /* Each press is given a frame of its own already. */
#else
    for (int key = 0; key < ImGuiKey_COUNT; key++) {
        io.KeyMap[key] = key;
    }
#endif
}

UiAtlas ui_set_font(const char *font_path, float pixels_per_point)
{
    ImGuiStyle &style = ImGui::GetStyle();
    style = ImGuiStyle();
    style.FrameRounding = corner_points;
    style.ScaleAllSizes(pixels_per_point);

    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    fonts->Clear();
    if (font_path) {
        fonts->AddFontFromFileTTF(font_path, font_points * pixels_per_point);
    } else {
        ImFontConfig config;
        config.SizePixels = built_in_font_points * pixels_per_point;
        fonts->AddFontDefault(&config);
    }
    UiAtlas atlas = {};
    fonts->GetTexDataAsRGBA32(&atlas.pixels, &atlas.width, &atlas.height);
    return atlas;
}

void ui_destroy(void)
{
    ImGui::DestroyContext();
}

void ui_type(const char *text)
{
    ImGui::GetIO().AddInputCharactersUTF8(text);
}

static void set_key(ImGuiKey key, bool is_down)
{
#if HAS_KEY_EVENTS
    ImGui::GetIO().AddKeyEvent(key, is_down);
#else
    ImGui::GetIO().KeysDown[key] = is_down;
#endif
}

void ui_begin_frame(const UiInput *input, float width, float height, float seconds)
{
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = ImVec2(width, height);
    io.DeltaTime = seconds;
    io.MousePos = ImVec2(input->mouse_x, input->mouse_y);
    io.MouseWheel = input->wheel_clicks;
    io.MouseDown[ImGuiMouseButton_Left] = input->buttons[UI_BUTTON_LEFT];
    io.MouseDown[ImGuiMouseButton_Right] = input->buttons[UI_BUTTON_RIGHT];
    io.MouseDown[ImGuiMouseButton_Middle] = input->buttons[UI_BUTTON_OTHER];
#if HAS_KEY_EVENTS
    io.AddKeyEvent(ImGuiMod_Ctrl, input->ctrl);
    io.AddKeyEvent(ImGuiMod_Shift, input->shift);
#else
    io.KeyCtrl = input->ctrl;
    io.KeyShift = input->shift;
#endif
    set_key(ImGuiKey_LeftArrow, input->keys[UI_KEY_LEFT]);
    set_key(ImGuiKey_RightArrow, input->keys[UI_KEY_RIGHT]);
    set_key(ImGuiKey_Home, input->keys[UI_KEY_HOME]);
    set_key(ImGuiKey_End, input->keys[UI_KEY_END]);
    set_key(ImGuiKey_Backspace, input->keys[UI_KEY_BACKSPACE]);
    set_key(ImGuiKey_Delete, input->keys[UI_KEY_DELETE]);
    set_key(ImGuiKey_Enter, input->keys[UI_KEY_ENTER]);
    set_key(ImGuiKey_Escape, input->keys[UI_KEY_ESCAPE]);
    ImGui::NewFrame();
}

static UiCommand translate_command(const ImDrawCmd &draw)
{
    UiCommand command = {};
    command.clip.left = draw.ClipRect.x;
    command.clip.top = draw.ClipRect.y;
    command.clip.right = draw.ClipRect.z;
    command.clip.bottom = draw.ClipRect.w;
    command.first_index = draw.IdxOffset;
    command.index_count = draw.ElemCount;
    command.base_vertex = draw.VtxOffset;
    return command;
}

void ui_end_frame(const UiSink *sink)
{
    ImGui::Render();
    const ImDrawData *data = ImGui::GetDrawData();
    for (int i = 0; i < data->CmdListsCount; i++) {
        const ImDrawList *list = data->CmdLists[i];
        for (const ImDrawCmd &draw : list->CmdBuffer) {
            const UiCommand command = translate_command(draw);
            sink->command(sink->context, &command);
        }
        sink->geometry(sink->context, list->VtxBuffer.Data, (size_t)list->VtxBuffer.Size,
                       list->IdxBuffer.Data, (size_t)list->IdxBuffer.Size);
    }
}

bool ui_wants_mouse(void)
{
    return ImGui::GetIO().WantCaptureMouse;
}

bool ui_wants_keys(void)
{
    return ImGui::GetIO().WantTextInput;
}

bool ui_is_editing(void)
{
    return ImGui::IsAnyItemActive();
}

bool ui_expects_text(void)
{
    return ImGui::GetIO().WantCaptureKeyboard || ImGui::IsAnyItemActive();
}

/* For ui_expects_text, after a widget that can be typed in. It hands on that widget's result. */
static bool note_field(bool is_changed)
{
    if (ImGui::IsItemHovered()) {
        ImGui::SetNextFrameWantCaptureKeyboard(true);
    }
    return is_changed;
}

void ui_begin_panel(const char *id, const UiPanel *panel)
{
    const ImVec2 pivot(0, panel->from_bottom ? 1.0F : 0.0F);
    const ImVec2 smallest(panel->width, panel->fits ? 0 : panel->height);
    const ImVec2 largest(panel->width, panel->height);
    ImGui::SetNextWindowPos(ImVec2(panel->x, panel->y), ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSizeConstraints(smallest, largest);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushItemWidth(panel->width * panel_widget_share);
}

void ui_begin_scrolling(const char *id)
{
    ImGui::BeginChild(id);
    ImGui::PushItemWidth(ImGui::GetWindowWidth() * scrolling_widget_share);
}

void ui_end_scrolling(void)
{
    ImGui::PopItemWidth();
    ImGui::EndChild();
}

void ui_push_id(const char *id)
{
    ImGui::PushID(id);
}

void ui_pop_id(void)
{
    ImGui::PopID();
}

bool ui_section(const char *label, UiFolding folding)
{
    const bool is_open = folding != UI_STARTS_FOLDED;
    ImGui::SetNextItemOpen(is_open, folding == UI_OPENS_NOW ? ImGuiCond_Always : ImGuiCond_Once);
    return ImGui::CollapsingHeader(label);
}

void ui_end_panel(void)
{
    ImGui::PopItemWidth();
    ImGui::End();
}

void ui_list(const char *id, float height, size_t count, void (*row)(void *context, size_t index),
             void *context)
{
    const bool has_border = true;
    ImGui::BeginChild(id, ImVec2(0, height), has_border);
    ImGuiListClipper clipper;
    clipper.Begin((int)count);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            ImGui::PushID(i);
            row(context, (size_t)i);
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

void ui_same_line(void)
{
    ImGui::SameLine();
}

void ui_text(uint32_t color, const char *text)
{
    const ImU32 plain = ImGui::GetColorU32(ImGuiCol_Text);
    ImGui::PushStyleColor(ImGuiCol_Text, color == UI_PLAIN_COLOR ? plain : color);
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}

void ui_help(const char *text)
{
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(ImGui::GetFontSize() * tooltip_width_in_lines);
        ImGui::TextUnformatted(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

UiRect ui_last_rect(void)
{
    UiRect rect = {};
    rect.left = ImGui::GetItemRectMin().x;
    rect.top = ImGui::GetItemRectMin().y;
    rect.right = ImGui::GetItemRectMax().x;
    rect.bottom = ImGui::GetItemRectMax().y;
    return rect;
}

bool ui_last_has_mouse(void)
{
    return ImGui::IsItemHovered() || ImGui::IsItemActive();
}

bool ui_button(const char *label)
{
    return ImGui::Button(label);
}

bool ui_selectable(const char *label, bool is_selected)
{
    return ImGui::Selectable(label, is_selected);
}

bool ui_checkbox(const char *label, bool *value)
{
    return ImGui::Checkbox(label, value);
}

bool ui_input(const char *label, char *text, size_t size)
{
    return note_field(ImGui::InputText(label, text, size));
}

bool ui_slider(const char *label, float *value, UiRange range, const char *format)
{
    const ImGuiSliderFlags flags =
        range.is_logarithmic ? ImGuiSliderFlags_Logarithmic : ImGuiSliderFlags_None;
    return note_field(ImGui::SliderFloat(label, value, range.low, range.high, format, flags));
}

bool ui_drag(const char *label, float *values, int count, float step_per_pixel, const char *format)
{
    return note_field(ImGui::DragScalarN(label, ImGuiDataType_Float, values, count, step_per_pixel,
                                         nullptr, nullptr, format));
}

bool ui_drag_whole(const char *label, int *values, int count, int low, int high)
{
    return note_field(ImGui::DragScalarN(label, ImGuiDataType_S32, values, count,
                                         whole_step_per_pixel, &low, &high, nullptr,
                                         ImGuiSliderFlags_AlwaysClamp));
}

bool ui_color(const char *label, float *rgb)
{
    return note_field(ImGui::ColorEdit3(label, rgb));
}

bool ui_choice(const char *label, int *index, const char *const *words, int count)
{
    return ImGui::Combo(label, index, words, count);
}

bool ui_area(const char *id, float width, float height)
{
    const float taken = width > 0 ? width : ImGui::GetContentRegionAvail().x;
    ImGui::InvisibleButton(id, ImVec2(taken > 1 ? taken : 1, height));
    return ImGui::IsItemActive();
}

void ui_set_next_width(float width)
{
    ImGui::SetNextItemWidth(width);
}

float ui_line_height(void)
{
    return ImGui::GetFrameHeight();
}

bool ui_last_was_pressed(void)
{
    return ImGui::IsItemClicked();
}

void ui_fill(UiRect rect, uint32_t color)
{
    ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(rect.left, rect.top),
                                              ImVec2(rect.right, rect.bottom), color);
}

void ui_diamond(float x, float y, float radius, uint32_t color, bool is_filled)
{
    const int corners = 4;
    ImGui::GetWindowDrawList()->AddNgon(ImVec2(x, y), radius, color, corners);
    if (is_filled) {
        ImGui::GetWindowDrawList()->AddNgonFilled(ImVec2(x, y), radius, color, corners);
    }
}

void ui_caption(float x, float y, uint32_t color, const char *text)
{
    ImGui::GetWindowDrawList()->AddText(ImVec2(x, y), color, text);
}

void ui_line(float x0, float y0, float x1, float y1, uint32_t color, float width)
{
    ImGui::GetBackgroundDrawList()->AddLine(ImVec2(x0, y0), ImVec2(x1, y1), color, width);
}

void ui_disc(float x, float y, float radius, uint32_t color)
{
    ImGui::GetBackgroundDrawList()->AddCircleFilled(ImVec2(x, y), radius, color);
}
