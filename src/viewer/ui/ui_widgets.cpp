/* The bridge's panels, and the widgets that take input. */
#include "viewer/ui/bridge.h"

static const float tooltip_width_in_lines = 22;
static const float whole_step_per_pixel = 0.1F;
static const int bold_font = 1;

static const ImGuiWindowFlags fixed_window =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse;

static void place_next_window(ScreenRect rect)
{
    ImGui::SetNextWindowPos(top_left(rect));
    ImGui::SetNextWindowSize(size_of(rect));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
}

void ui_begin_panel(const char *id, ScreenRect rect, uint32_t color)
{
    const ImGuiWindowFlags flags = fixed_window | ImGuiWindowFlags_NoFocusOnAppearing;
    place_next_window(rect);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
    ImGui::Begin(id, nullptr, color == UI_CLEAR ? flags | ImGuiWindowFlags_NoInputs : flags);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

void ui_end_panel(void)
{
    ImGui::End();
}

void ui_keep_next_on_top(void)
{
    ImGui::SetNextWindowFocus();
}

ScreenRect ui_begin_scrolling(const char *id, ScreenRect rect)
{
    ImGui::SetCursorScreenPos(top_left(rect));
    ImGui::BeginChild(id, size_of(rect), 0, ImGuiWindowFlags_HorizontalScrollbar);
    ScreenRect content = {};
    content.left = ImGui::GetCursorScreenPos().x;
    content.top = ImGui::GetCursorScreenPos().y;
    content.right = content.left + ImGui::GetContentRegionAvail().x;
    content.bottom = content.top;
    return content;
}

void ui_scroll_to(float y)
{
    ImGui::SetScrollY(y > 0 ? y : 0);
}

void ui_scroll_across_to(float x)
{
    ImGui::SetScrollX(x > 0 ? x : 0);
}

void ui_end_scrolling(ScreenPoint end)
{
    ImGui::SetCursorScreenPos(ImVec2(end.x - 1, end.y - 1));
    ImGui::Dummy(ImVec2(1, 1));
    ImGui::EndChild();
}

void ui_open_popup(const char *id)
{
    ImGui::OpenPopup(id);
}

bool ui_is_popup_open(const char *id)
{
    return ImGui::IsPopupOpen(id);
}

bool ui_begin_popup(const char *id, ScreenRect rect)
{
    place_next_window(rect);
    const bool is_open = ImGui::BeginPopup(id, fixed_window);
    ImGui::PopStyleVar();
#if HAS_KEY_EVENTS
    const bool is_escaped = ImGui::IsKeyPressed(ImGuiKey_Escape);
#else
    const bool is_escaped = ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
#endif
    if (is_open && is_escaped) {
        ImGui::CloseCurrentPopup();
    }
    return is_open;
}

void ui_close_popup(void)
{
    ImGui::CloseCurrentPopup();
}

void ui_end_popup(void)
{
    ImGui::EndPopup();
}

void ui_push_id(const char *id)
{
    ImGui::PushID(id);
}

void ui_pop_id(void)
{
    ImGui::PopID();
}

void ui_begin_disabled(bool is_disabled)
{
    ImGui::BeginDisabled(is_disabled);
}

void ui_end_disabled(void)
{
    ImGui::EndDisabled();
}

UiTouch ui_touch(const char *id, ScreenRect rect)
{
    ImGui::SetCursorScreenPos(top_left(rect));
    UiTouch touch = {};
    touch.was_clicked = ImGui::InvisibleButton(id, size_of(rect));
    touch.is_under_mouse = ImGui::IsItemHovered();
    touch.is_held = ImGui::IsItemActive();
    touch.was_pressed = ImGui::IsItemActivated();
    touch.was_right_clicked =
        touch.is_under_mouse && ImGui::IsMouseReleased(ImGuiMouseButton_Right);
    return touch;
}

bool ui_mouse_is_in(ScreenRect rect)
{
    return ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
           ImGui::IsMouseHoveringRect(top_left(rect), bottom_right(rect));
}

/* A field is as high as its text and its padding, and has no label. */
static void begin_field(const char *id, ScreenRect rect)
{
    ImGui::PushID(id);
    ImGui::SetCursorScreenPos(top_left(rect));
    ImGui::SetNextItemWidth(size_of(rect).x);
    const float padding = (rect_height(rect) - ImGui::GetFontSize()) / 2;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        ImVec2(ImGui::GetStyle().FramePadding.x, padding > 0 ? padding : 0));
}

static void end_field(void)
{
    if (ImGui::IsItemHovered()) {
        ImGui::SetNextFrameWantCaptureKeyboard(true); /* For ui_expects_text. */
    }
    ImGui::PopStyleVar();
    ImGui::PopID();
}

/* Many keyboards have a comma for a decimal point. Dear ImGui would drop it, and make 15 of 1,5. */
static void take_comma_as_point(void)
{
    for (ImWchar &typed : ImGui::GetIO().InputQueueCharacters) {
        typed = typed == ',' ? '.' : typed;
    }
}

bool ui_number(const char *id, ScreenRect rect, float *value, const UiDrag *drag)
{
    const ImGuiSliderFlags flags =
        drag->is_logarithmic ? ImGuiSliderFlags_Logarithmic : ImGuiSliderFlags_None;
    begin_field(id, rect);
    const ImGuiID was_active = ImGui::GetID("was active");
    if (ImGui::GetStateStorage()->GetBool(was_active)) {
        take_comma_as_point();
    }
    const bool is_changed = ImGui::DragFloat("##", value, drag->step_per_pixel, drag->low,
                                             drag->high, drag->format, flags);
    ImGui::GetStateStorage()->SetBool(was_active, ImGui::IsItemActive());
    end_field();
    return is_changed;
}

bool ui_whole_number(const char *id, ScreenRect rect, int *value, int low, int high)
{
    begin_field(id, rect);
    const bool is_changed = ImGui::DragInt("##", value, whole_step_per_pixel, low, high, "%d",
                                           ImGuiSliderFlags_AlwaysClamp);
    end_field();
    return is_changed;
}

bool ui_color(const char *id, ScreenRect rect, float *rgb)
{
    const ImGuiColorEditFlags flags = ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoOptions |
                                      ImGuiColorEditFlags_NoTooltip |
                                      ImGuiColorEditFlags_NoDragDrop | ImGuiColorEditFlags_NoLabel;
    begin_field(id, rect);
    const bool is_changed = ImGui::ColorEdit3("##", rgb, flags);
    end_field();
    return is_changed;
}

UiTyping ui_text_field(const char *id, ScreenRect rect, int font, char *text, size_t size)
{
    PUSH_FONT(font_at(font));
    begin_field(id, rect);
    UiTyping typing = {};
    typing.has_changed = ImGui::InputText("##", text, size, ImGuiInputTextFlags_AutoSelectAll);
    typing.is_active = ImGui::IsItemActive();
    typing.has_ended = ImGui::IsItemDeactivatedAfterEdit();
    end_field();
    ImGui::PopFont();
    return typing;
}

void ui_focus_next(void)
{
    ImGui::SetWindowFocus(); /* Version 1.90.1 finds a field only in the panel that has it. */
    ImGui::SetKeyboardFocusHere();
    ui_hold_keys();
}

void ui_hold_keys(void)
{
    ImGui::GetIO().WantTextInput = true;
}

bool ui_last_has_mouse(void)
{
    return ImGui::IsItemHovered() || ImGui::IsItemActive();
}

void ui_tooltip(const char *heading, const char *text)
{
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(ImGui::GetFontSize() * tooltip_width_in_lines);
    if (heading) {
        PUSH_FONT(font_at(bold_font));
        ImGui::TextUnformatted(heading);
        ImGui::PopFont();
    }
    if (text) {
        ImGui::TextUnformatted(text);
    }
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}
