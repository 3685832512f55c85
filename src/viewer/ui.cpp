#include "viewer/ui.h"

#include <imgui.h>

uint8_t *ui_create(const char *font_path, float scale, int *atlas_width, int *atlas_height)
{
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if IMGUI_VERSION_NUM < 18700
    for (int key = 0; key < ImGuiKey_COUNT; key++) {
        io.KeyMap[key] = key;
    }
#endif
    ImGui::GetStyle().FrameRounding = 3;
    ImGui::GetStyle().ScaleAllSizes(scale);
    if (font_path) {
        io.Fonts->AddFontFromFileTTF(font_path, 14 * scale);
    } else {
        io.FontGlobalScale = scale;
    }
    uint8_t *pixels = nullptr;
    io.Fonts->GetTexDataAsRGBA32(&pixels, atlas_width, atlas_height);
    return pixels;
}

void ui_destroy(void)
{
    ImGui::DestroyContext();
}

void ui_type(const char *text)
{
    ImGui::GetIO().AddInputCharactersUTF8(text);
}

void ui_begin_frame(const UiInput *input)
{
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = ImVec2(input->width, input->height);
    io.DeltaTime = input->seconds;
    io.MousePos = ImVec2(input->x, input->y);
    io.MouseWheel = input->wheel;
    for (int i = 0; i < 3; i++) {
        io.MouseDown[i] = input->buttons[i];
    }
    io.KeyCtrl = input->ctrl;
    io.KeyShift = input->shift;
    const struct {
        ImGuiKey key;
        bool down;
    } keys[] = {{ImGuiKey_LeftArrow, input->left},      {ImGuiKey_RightArrow, input->right},
                {ImGuiKey_Home, input->home},           {ImGuiKey_End, input->end},
                {ImGuiKey_Backspace, input->backspace}, {ImGuiKey_Delete, input->erase},
                {ImGuiKey_Enter, input->enter},         {ImGuiKey_Escape, input->escape}};
    for (const auto &key : keys) {
#if IMGUI_VERSION_NUM < 18700
        io.KeysDown[key.key] = key.down;
#else
        io.AddKeyEvent(key.key, key.down);
#endif
    }
    ImGui::NewFrame();
}

void ui_end_frame(const UiSink *sink)
{
    ImGui::Render();
    const ImDrawData *data = ImGui::GetDrawData();
    for (int i = 0; i < data->CmdListsCount; i++) {
        const ImDrawList *list = data->CmdLists[i];
        for (const ImDrawCmd &c : list->CmdBuffer) {
            const UiCommand command = {{c.ClipRect.x, c.ClipRect.y, c.ClipRect.z, c.ClipRect.w},
                                       c.IdxOffset,
                                       c.ElemCount,
                                       c.VtxOffset};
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

void ui_begin_panel(const char *id, const UiPanel *panel)
{
    ImGui::SetNextWindowPos(ImVec2(panel->x, panel->y), 0, ImVec2(0, panel->from_bottom));
    ImGui::SetNextWindowSizeConstraints(ImVec2(panel->width, panel->fits ? 0 : panel->height),
                                        ImVec2(panel->width, panel->height));
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushItemWidth(panel->width * 0.53F);
}

void ui_begin_scrolling(const char *id)
{
    ImGui::BeginChild(id);
    ImGui::PushItemWidth(ImGui::GetWindowWidth() * 0.55F);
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

bool ui_section(const char *label, bool starts_open, bool opens_now)
{
    ImGui::SetNextItemOpen(starts_open, opens_now ? ImGuiCond_Always : ImGuiCond_Once);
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
    ImGui::BeginChild(id, ImVec2(0, height), true);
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
    ImGui::PushStyleColor(ImGuiCol_Text, color ? color : ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}

void ui_help(const char *text)
{
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(ImGui::GetFontSize() * 28);
        ImGui::TextUnformatted(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

void ui_last_rect(float out[4])
{
    out[0] = ImGui::GetItemRectMin().x;
    out[1] = ImGui::GetItemRectMin().y;
    out[2] = ImGui::GetItemRectMax().x;
    out[3] = ImGui::GetItemRectMax().y;
}

bool ui_last_has_mouse(void)
{
    return ImGui::IsItemHovered() || ImGui::IsItemActive();
}

bool ui_button(const char *label)
{
    return ImGui::Button(label);
}

bool ui_selectable(const char *label, bool selected)
{
    return ImGui::Selectable(label, selected);
}

bool ui_checkbox(const char *label, bool *value)
{
    return ImGui::Checkbox(label, value);
}

bool ui_input(const char *label, char *text, size_t size)
{
    return ImGui::InputText(label, text, size);
}

bool ui_slider(const char *label, float *value, float low, float high, const char *format,
               bool logarithmic)
{
    return ImGui::SliderFloat(label, value, low, high, format,
                              logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
}

bool ui_drag(const char *label, float *values, int count, float speed, const char *format)
{
    return ImGui::DragScalarN(label, ImGuiDataType_Float, values, count, speed, nullptr, nullptr,
                              format);
}

bool ui_drag_whole(const char *label, int *values, int count, int low, int high)
{
    return ImGui::DragScalarN(label, ImGuiDataType_S32, values, count, 0.1F, &low, &high, nullptr,
                              ImGuiSliderFlags_AlwaysClamp);
}

bool ui_color(const char *label, float *rgb)
{
    return ImGui::ColorEdit3(label, rgb);
}

bool ui_choice(const char *label, int *index, const char *const *words, int count)
{
    return ImGui::Combo(label, index, words, count);
}

void ui_line(float x0, float y0, float x1, float y1, uint32_t color, float width)
{
    ImGui::GetBackgroundDrawList()->AddLine(ImVec2(x0, y0), ImVec2(x1, y1), color, width);
}

void ui_disc(float x, float y, float radius, uint32_t color)
{
    ImGui::GetBackgroundDrawList()->AddCircleFilled(ImVec2(x, y), radius, color);
}
