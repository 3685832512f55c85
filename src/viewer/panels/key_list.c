#include "viewer/panels/key_list.h"

#include "viewer/keys.h"

enum { COLUMN_POINTS = 300, KEY_POINTS = 96 };

void key_list_draw(const Kit *kit, ScreenRect rect)
{
    Arena arena = {0};
    Gesture *entries = ARENA_NEW(&arena, Gesture, gesture_count + command_count);
    memcpy(entries, gestures, gesture_count * sizeof *entries);
    size_t count = gesture_count;
    for (size_t i = 0; i < command_count; i++) {
        if (commands[i].key.key != KEY_OTHER) {
            Text key = {0};
            key_add_name(&key, commands[i].key);
            entries[count++] =
                (Gesture){.input = arena_take_text(&arena, &key), .effect = commands[i].label};
        }
    }

    const float width = kit_pixels(kit, COLUMN_POINTS);
    const size_t columns = MAX((size_t)(rect_width(rect) / width), 1);
    const size_t rows = (count + columns - 1) / columns;
    const RowList list = list_begin("keys", rect, rows, kit_pixels(kit, FIELD_POINTS));
    for (size_t row = list.first; row < list.end; row++) {
        ScreenRect rest = list_row(&list, row);
        for (size_t i = row; i < count; i += rows) {
            ScreenRect cell = rect_cut_left(&rest, width);
            draw_text(kit, rect_cut_left(&cell, kit_pixels(kit, KEY_POINTS)),
                      (TextLook){.color = COLOR_ACCENT, .align = ALIGN_RIGHT}, entries[i].input);
            rect_cut_left(&cell, kit_pixels(kit, MARGIN_POINTS));
            draw_text(kit, cell, PLAIN_TEXT, entries[i].effect);
        }
    }
    list_end(&list, 0);
    arena_release(&arena);
}
