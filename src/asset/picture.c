#include "asset/picture.h"

Picture picture_create(uint32_t width, uint32_t height)
{
    return (Picture){
        .width = width,
        .height = height,
        .pixels = memory_alloc((size_t)width * height, IMAGE_CHANNELS),
    };
}

uint8_t *picture_at(const Picture *picture, uint32_t x, uint32_t y)
{
    return picture->pixels + ((size_t)y * picture->width + x) * IMAGE_CHANNELS;
}
