/* The bridge's context, its fonts, and the input and output of a frame. */
#include "viewer/ui/bridge.h"

static_assert(sizeof(ImWchar) == sizeof(uint16_t), "UiGlyphs has ranges of 16 bits");

static const float scrollbar_points = 10;
static const float field_padding_points = 6;

static UiClipboard system_clipboard;

static void use_clipboard(UiClipboard clipboard)
{
    system_clipboard = clipboard;
#if IMGUI_VERSION_NUM >= 19110
    ImGuiPlatformIO &io = ImGui::GetPlatformIO();
    io.Platform_GetClipboardTextFn = [](ImGuiContext *) { return system_clipboard.read(); };
    io.Platform_SetClipboardTextFn = [](ImGuiContext *, const char *text) {
        system_clipboard.write(text);
    };
#else
    ImGuiIO &io = ImGui::GetIO();
    io.GetClipboardTextFn = [](void *) { return system_clipboard.read(); };
    io.SetClipboardTextFn = [](void *, const char *text) { system_clipboard.write(text); };
#endif
}

void ui_create(UiClipboard clipboard)
{
    ImGui::CreateContext();
    use_clipboard(clipboard);
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false; /* A still window draws no frames to blink in. */
#if HAS_KEY_EVENTS
    io.ConfigInputTrickleEventQueue = false; /* Each press is given a frame of its own already. */
#else
    for (int key = 0; key < ImGuiKey_COUNT; key++) {
        io.KeyMap[key] = key;
    }
#endif
}

void ui_destroy(void)
{
    ImGui::DestroyContext();
}

static void set_color(ImGuiCol which, uint32_t color)
{
    ImGui::GetStyle().Colors[which] = ImGui::ColorConvertU32ToFloat4(color);
}

static void set_style(float pixels_per_point)
{
    ImGuiStyle &style = ImGui::GetStyle();
    style = ImGuiStyle();
    style.WindowPadding = ImVec2(MARGIN_POINTS, MARGIN_POINTS);
    style.FramePadding.x = field_padding_points;
    style.FrameRounding = CORNER_POINTS;
    style.PopupRounding = 2 * CORNER_POINTS;
    style.ScrollbarSize = scrollbar_points;
    style.ScaleAllSizes(pixels_per_point);
    style.WindowBorderSize = 0;
    style.WindowMinSize = ImVec2(1, 1);

    set_color(ImGuiCol_Text, COLOR_TEXT);
    set_color(ImGuiCol_PopupBg, COLOR_RAISED);
    set_color(ImGuiCol_Border, COLOR_EDGE);
    set_color(ImGuiCol_FrameBg, UI_CLEAR);
    set_color(ImGuiCol_FrameBgHovered, COLOR_HOVER);
    set_color(ImGuiCol_FrameBgActive, COLOR_HOVER);
    set_color(ImGuiCol_TextSelectedBg, COLOR_SELECTED);
    set_color(ImGuiCol_NavHighlight, UI_CLEAR);
    set_color(ImGuiCol_ScrollbarBg, UI_CLEAR);
    set_color(ImGuiCol_ScrollbarGrab, COLOR_EDGE);
    set_color(ImGuiCol_ScrollbarGrabHovered, COLOR_DIM);
    set_color(ImGuiCol_ScrollbarGrabActive, COLOR_LABEL);
}

UiAtlas ui_set_fonts(const UiGlyphs *glyphs, size_t count, float pixels_per_point)
{
    set_style(pixels_per_point);
    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    fonts->Clear();
    for (size_t i = 0; i < count; i++) {
        ImFontConfig config;
        config.MergeMode = i > 0 && glyphs[i].font == glyphs[i - 1].font;
        config.SizePixels = glyphs[i].line_pixels;
        if (!glyphs[i].file) {
            fonts->AddFontDefault(&config);
            continue;
        }
        config.FontData = const_cast<void *>(glyphs[i].file);
        config.FontDataSize = (int)glyphs[i].file_size;
        config.FontDataOwnedByAtlas = false;
        config.FontNo = (int)glyphs[i].index;
        config.GlyphRanges = glyphs[i].ranges;
        config.OversampleH = 2;
        fonts->AddFont(&config);
    }
    UiAtlas atlas = {};
    fonts->GetTexDataAsRGBA32(&atlas.pixels, &atlas.width, &atlas.height);
    fonts->SetTexID(FONT_TEXTURE);
    return atlas;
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
    io.MousePos = ImVec2(input->mouse.x, input->mouse.y);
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
    set_key(ImGuiKey_Tab, input->keys[UI_KEY_TAB]);
    set_key(ImGuiKey_A, input->keys[UI_KEY_A]);
    set_key(ImGuiKey_C, input->keys[UI_KEY_C]);
    set_key(ImGuiKey_V, input->keys[UI_KEY_V]);
    set_key(ImGuiKey_X, input->keys[UI_KEY_X]);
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
    command.shows_thumbnails = draw.GetTexID() == THUMBNAIL_TEXTURE;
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

/* A field that has just been given the keys says so only a frame later. */
bool ui_is_typing(void)
{
    return ImGui::GetIO().WantTextInput || (ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown());
}

bool ui_wants_keys(void)
{
    return ui_is_typing() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

bool ui_is_editing(void)
{
    return ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

bool ui_expects_text(void)
{
    const ImGuiIO &io = ImGui::GetIO();
    return io.WantCaptureKeyboard || io.WantTextInput || ImGui::IsAnyItemActive();
}
