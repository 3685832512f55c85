/* The panels' colours and sizes. */
#ifndef VIEWER_UI_THEME_H
#define VIEWER_UI_THEME_H

/* From 0xRRGGBB and an alpha up to 0xff, to the order that ui.h takes. */
#define TINT(rgb, alpha) \
    ((unsigned)(alpha) << 24 | ((rgb)&0xffU) << 16 | ((rgb)&0xff00U) | (unsigned)(rgb) >> 16)
#define SOLID(rgb) TINT(rgb, 0xff)

#define COLOR_BAR SOLID(0x181a1f) /* Behind the menus and the status, and between panels. */
#define COLOR_PANEL SOLID(0x24272e)
#define COLOR_WELL SOLID(0x1b1d22) /* Of fields and lists. */
#define COLOR_RAISED SOLID(0x30343d)
#define COLOR_EDGE SOLID(0x444a56)
#define COLOR_HOVER TINT(0xffffff, 0x14)
#define COLOR_OVER_PICTURE TINT(0x181a1f, 0xe8)

#define COLOR_TEXT SOLID(0xe6e8ec)
#define COLOR_LABEL SOLID(0xa9afba)
#define COLOR_DIM SOLID(0x737a88)
#define COLOR_WHITE SOLID(0xffffff)

#define COLOR_ACCENT SOLID(0x5b9dff) /* What is selected, is on, or is set by the file. */
#define COLOR_SELECTED SOLID(0x2d4a78)
#define COLOR_ALSO_SELECTED SOLID(0x293a57)
#define COLOR_SLIDER SOLID(0x2c4163)
#define COLOR_AMBER SOLID(0xffb84d) /* What is unsaved or keyed, and warnings. */
#define COLOR_RED SOLID(0xff7a7a)
#define COLOR_GREEN SOLID(0x7fd88f)

#define COLOR_X SOLID(0xf2606b)
#define COLOR_Y SOLID(0x8ccf4d)
#define COLOR_Z SOLID(0x58a0ff)

/* In points. */
enum {
    ROW_POINTS = 24,
    FIELD_POINTS = 20, /* Its height. */
    ICON_POINTS = 16,
    GAP_POINTS = 4,
    MARGIN_POINTS = 8,
    CORNER_POINTS = 3,
};

#endif
