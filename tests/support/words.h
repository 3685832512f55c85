/* cmocka, and a check on the words of a message. */
#ifndef TESTS_SUPPORT_WORDS_H
#define TESTS_SUPPORT_WORDS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <string.h>

static inline void assert_says(const char *message, const char *words)
{
    if (!message || !strstr(message, words)) {
        fail_msg("expected \"%s\" in \"%s\"", words, message ? message : "(no message)");
    }
}

#endif
