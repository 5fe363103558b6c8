// Paths between our UTF-8 and the UTF-16 that Windows takes.
#ifndef KOMA_SRC_OS_WINDOWS_WIDE_H
#define KOMA_SRC_OS_WINDOWS_WIDE_H

#include <koma/file.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { WIDE_LENGTH = sizeof(koma_path) };

typedef struct {
    wchar_t text[WIDE_LENGTH];
} wide_path;

static inline wide_path widen(const char *text) {
    wide_path wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.text, WIDE_LENGTH)) wide.text[0] = 0;
    return wide;
}

static inline koma_path narrow(const wchar_t *text) {
    koma_path path;
    if (!text || !WideCharToMultiByte(CP_UTF8, 0, text, -1, path.text, WIDE_LENGTH, NULL, NULL))
        path.text[0] = 0;
    return path;
}

#endif
