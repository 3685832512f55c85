#include "viewer/panels/file_picker.h"

enum { PICKER_WIDTH_POINTS = 456, PICKER_HEIGHT_POINTS = 372 };
enum { TILE_WIDTH_POINTS = 106, TILE_HEIGHT_POINTS = 104, LARGE_ICON_POINTS = 40 };

static void go_to(FilePicker *picker, const char *folder)
{
    folder_list(&picker->listing, folder, picker->use);
    snprintf(picker->folder, sizeof picker->folder, "%s", picker->listing.folder);
}

void file_picker_open(FilePicker *picker, const PickerStart *start)
{
    Arena arena = {0};
    const char *folder = picker->listing.folder;
    if (start->file || !folder) {
        folder = path_folder(&arena, start->file ? start->file : start->scene_path);
    }
    picker->use = start->use;
    picker->anchor = start->anchor;
    picker->opens = true;
    go_to(picker, folder);
    arena_release(&arena);
}

/* A long name loses its extension first, which leaves room for an ending such as "_normal". */
static void draw_caption(const Kit *kit, ScreenRect rect, const FolderEntry *entry, bool has_mouse)
{
    const TextLook look = {.color = COLOR_TEXT, .align = ALIGN_CENTER, .keeps_end = true};
    const bool is_long = text_width(kit, FONT_PLAIN, entry->name) > rect_width(rect);
    Arena arena = {0};
    draw_text(kit, rect, look,
              is_long && !entry->is_folder ? path_stem(&arena, entry->name) : entry->name);
    arena_release(&arena);
    if (has_mouse && is_long) {
        show_tooltip(kit, NULL, entry->name);
    }
}

/* Returns whether it was clicked. */
static bool draw_tile(const Kit *kit, ScreenRect rect, const FolderEntry *entry, FileUse use)
{
    Text name = {0};
    text_format(&name, "file %s", entry->name);
    const UiTouch touch = widget_touch(kit, rect, name.data);
    text_release(&name);
    draw_box(kit, rect, touch.is_under_mouse ? COLOR_SELECTED : UI_CLEAR);

    ScreenRect inside = rect_inset(rect, kit_pixels(kit, GAP_POINTS), kit_pixels(kit, GAP_POINTS));
    const ScreenRect caption = rect_cut_bottom(&inside, kit_pixels(kit, FIELD_POINTS));
    draw_caption(kit, caption, entry, touch.is_under_mouse);
    if (!entry->is_folder && use == FILES_IMAGES) {
        draw_thumbnail(kit, rect_inset(inside, (rect_width(inside) - rect_height(inside)) / 2, 0),
                       entry->path);
    } else {
        const Icon of_file = use == FILES_MODELS ? ICON_MODEL : ICON_FILE;
        icon_draw(entry->is_folder ? ICON_FOLDER : of_file, rect_center(inside),
                  kit_pixels(kit, LARGE_ICON_POINTS), entry->is_folder ? COLOR_LABEL : COLOR_AMBER);
    }
    return touch.was_clicked;
}

/* Returns the one that was clicked, or null. */
static const FolderEntry *draw_tiles(const FilePicker *picker, const Kit *kit, ScreenRect rect)
{
    const FolderListing *listing = &picker->listing;
    const float width = kit_pixels(kit, TILE_WIDTH_POINTS);
    const size_t columns = MAX((size_t)(rect_width(rect) / width), 1);
    const size_t rows = (listing->entries.count + columns - 1) / columns;
    const FolderEntry *clicked = NULL;
    ui_push_id(listing->folder); /* Each folder has its own scrolling. */
    const RowList list = list_begin("files", rect, rows, kit_pixels(kit, TILE_HEIGHT_POINTS));
    for (size_t row = list.first; row < list.end; row++) {
        ScreenRect rest = list_row(&list, row);
        for (size_t i = row * columns; i < MIN((row + 1) * columns, listing->entries.count); i++) {
            if (draw_tile(kit, rect_cut_left(&rest, width), &listing->entries.items[i],
                          picker->use)) {
                clicked = &listing->entries.items[i];
            }
        }
    }
    list_end(&list, 0);
    ui_pop_id();
    return clicked;
}

static void draw_footnote(const FilePicker *picker, const Kit *kit, ScreenRect rect)
{
    static const char *const lacks[] = {[FILES_IMAGES] = "There are no images in this folder.",
                                        [FILES_MODELS] = "There are no models in this folder.",
                                        [FILES_SHADERS] = "There are no shaders in this folder."};
    const FolderListing *listing = &picker->listing;
    if (listing->is_unreadable) {
        draw_text(kit, rect, (TextLook){.color = COLOR_RED}, "This folder cannot be read.");
    } else if (listing->entries.items[listing->entries.count - 1].is_folder) {
        draw_text(kit, rect, LABEL_TEXT, lacks[picker->use]);
    }
}

/* Returns the path, once that of a file has been entered; or null. */
static const char *draw_path_field(FilePicker *picker, const Kit *kit, ScreenRect rect)
{
    draw_box(kit, rect, COLOR_WELL);
    char *typed = picker->folder;
    if (!widget_text_field(kit, rect, "folder", FONT_PLAIN, typed, sizeof picker->folder)
             .has_ended) {
        return NULL;
    }
    if (file_suits(typed, picker->use) && system_file_info(typed).kind == FILE_REGULAR) {
        return typed;
    }
    go_to(picker, typed);
    return NULL;
}

const char *file_picker_draw(FilePicker *picker, const Kit *kit)
{
    if (picker->opens) {
        picker->opens = false;
        ui_open_popup("file picker");
    }
    const ScreenRect rect = popup_rect(kit, picker->anchor, kit_pixels(kit, PICKER_WIDTH_POINTS),
                                       kit_pixels(kit, PICKER_HEIGHT_POINTS));
    if (!ui_begin_popup("file picker", rect)) {
        return NULL;
    }
    const float margin = kit_pixels(kit, MARGIN_POINTS);
    ScreenRect rest = rect_inset(rect, margin, margin);
    const ScreenRect place = rect_cut_top(&rest, kit_pixels(kit, ROW_POINTS));
    const char *chosen = draw_path_field(picker, kit, place);
    rect_cut_top(&rest, margin);
    draw_footnote(picker, kit, rect_cut_bottom(&rest, kit_pixels(kit, FIELD_POINTS)));

    const FolderEntry *clicked = draw_tiles(picker, kit, rest);
    if (clicked) {
        /* A double click on a folder must not choose what comes to lie under the mouse. */
        const bool is_echo = picker->has_entered_folder && kit->input->is_double_click;
        picker->has_entered_folder = clicked->is_folder && !is_echo;
        clicked = is_echo ? NULL : clicked;
    }
    if (clicked && clicked->is_folder) {
        go_to(picker, clicked->path);
    } else if (clicked) {
        chosen = clicked->path;
    }
    if (chosen) {
        ui_close_popup();
    }
    ui_end_popup();
    return chosen;
}

void file_picker_release(FilePicker *picker)
{
    folder_listing_release(&picker->listing);
}
