// The files that people type settings in: the project file and the player's settings.
//
//     version = 1              # so is the rest of a line, after a blank, # or ; and a blank
//     [settings]
//     window.title = "Quotes keep # and blanks, and "" is one quote"
//
// They are UTF-8, with any line ends. Sections may be in any letter case.
#ifndef KOMA_INI_H
#define KOMA_INI_H

#include <koma/file.h>

KOMA_BEGIN_C

enum { KOMA_INI_VERSION = 1, KOMA_INI_LIMIT = 64 << 10 }; // the limit is in bytes

typedef struct koma_ini_entry {
    const char *section; // one of those that were asked for, or "" above the first
    const char *name, *value;
    int line;
} koma_ini_entry;

// Zeroed is empty. `version` is not among the entries.
typedef struct koma_ini {
    KOMA_ARRAY(koma_ini_entry) entries;
    const koma_allocator *allocator;
    koma_bytes text;
    bool unreadable; // the file is there, but nothing could be taken from it
} koma_ini;

// Reads a file that may have `sections`, which end in NULL. One that is not there is empty. On
// failure `error` names the first mistake and its line, and `ini` still has the lines that are
// good. Within a section, a name may be given once. Free `ini` either way.
KOMA_API bool koma_ini_read(koma_ini *ini, const koma_allocator *allocator, const char *path,
                            const char *const *sections, koma_error *error);
KOMA_API void koma_ini_free(koma_ini *ini);

// Gives one name a value in the file, or with NULL removes it. Every other line stays as it is.
KOMA_API bool koma_ini_store(const koma_allocator *allocator, const char *path, const char *section,
                             const char *name, const char *value, koma_error *error);

KOMA_END_C

#endif
