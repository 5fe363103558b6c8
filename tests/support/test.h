// cmocka, with the headers that it expects to come first.
#ifndef TESTS_TEST_H
#define TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

// Starts a test that needs no fixture.
#define TEST(name) static void name(void **unused __attribute__((unused)))

#define assert_contains(text, part)                                             \
    do {                                                                        \
        const char *text_ = (text);                                             \
        if (!strstr(text_, part)) fail_msg("\"%s\" lacks \"%s\"", text_, part); \
    } while (0)

#endif
