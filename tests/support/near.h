/* Compares floats in a test. cmocka's own assert_float_equal accepts NaN and infinity. */
#ifndef TESTS_SUPPORT_NEAR_H
#define TESTS_SUPPORT_NEAR_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <math.h>

static inline void check_near(double actual, double expected, double within, const char *file,
                              int line)
{
    if (!(fabs(actual - expected) <= within)) {
        print_error("%.9g is not within %g of %.9g\n", actual, within, expected);
        _fail(file, line);
    }
}

#define assert_near(actual, expected, within) \
    check_near(actual, expected, within, __FILE__, __LINE__)

/* For an array of three or more floats. */
#define assert_near3(actual, x, y, z, within)                                  \
    (assert_near((actual)[0], x, within), assert_near((actual)[1], y, within), \
     assert_near((actual)[2], z, within))

#endif
