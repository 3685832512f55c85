/* The values that a Radiance .hdr file decodes to. */
#include "asset/image.h"
#include "support/near.h"

#include <stdlib.h>

enum { CHANNELS = 4 };

/* Two pixels. Each is three mantissas and an exponent: mantissa / 256 * 2^(exponent - 128). */
static const char file[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n"
                           "\x80\x40\x20\x85"  /* (1/2, 1/4, 1/8) * 32 */
                           "\x80\x00\xc0\x7f"; /* (1/2, 0, 3/4) / 2 */

/* Decodes as if for a colour map, which must not put the sRGB curve on these values. */
static FloatImage decode_mip(uint32_t mip)
{
    const bool srgb = true;
    Error error;
    Image *image = image_decode(0, file, sizeof file - 1, srgb, &error);
    assert_non_null(image);
    image_make_mips(image);
    const FloatImage floats = image_to_floats(image, mip);
    shared_release(image);
    return floats;
}

static void texels_are_linear_and_may_be_above_one(void **unused)
{
    (void)unused;
    const FloatImage floats = decode_mip(0);
    assert_int_equal(floats.width, 2);
    assert_int_equal(floats.height, 1);
    assert_near3(floats.texels, 16, 8, 4, 0);
    assert_near3(floats.texels + CHANNELS, 0.25, 0, 0.375, 0);
    free(floats.texels);
}

static void a_mip_is_the_mean_of_the_light(void **unused)
{
    (void)unused;
    const FloatImage floats = decode_mip(1);
    assert_near3(floats.texels, (16 + 0.25) / 2, 8 / 2.0, (4 + 0.375) / 2, 0);
    free(floats.texels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texels_are_linear_and_may_be_above_one),
        cmocka_unit_test(a_mip_is_the_mean_of_the_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
