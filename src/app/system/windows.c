#include <koma/launch.h>
#include <koma/loop.h>

#include <windows.h>

// What main is given has been through the local code page, which lacks most characters.
char **koma_launch_arguments(char **argv) {
    SetConsoleOutputCP(CP_UTF8);
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    size_t text_size = wcslen(GetCommandLineW()) * 3 + (size_t)count;
    char **words = wide ? LocalAlloc(LPTR, ((size_t)count + 1) * sizeof *words + text_size) : NULL;
    char *next = words ? (char *)(words + count + 1) : NULL, *end = next ? next + text_size : NULL;
    for (int i = 0; words && i < count; i++) {
        words[i] = next;
        next += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, next, (int)(end - next), NULL, NULL);
    }
    LocalFree(wide);
    return words ? words : argv;
}

int koma_launch_loop(koma_engine *k) { return koma_run(k); }
