// The names of keys, and the lists in which people write them.
#include <koma/event.h>
#include <koma/setting.h>

#include <string.h>

// clang-format off
static const char *const key_names[KOMA_KEY_COUNT] = {
    [KOMA_KEY_A] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    [KOMA_KEY_1] = "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    [KOMA_KEY_ENTER] = "Enter", "Escape", "Backspace", "Tab", "Space",
    [KOMA_KEY_MINUS] = "Minus", "Equals", "LeftBracket", "RightBracket", "Backslash",
    [KOMA_KEY_SEMICOLON] = "Semicolon", "Apostrophe", "Grave", "Comma", "Period", "Slash",
    [KOMA_KEY_CAPS_LOCK] = "CapsLock",
    [KOMA_KEY_F1] = "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    [KOMA_KEY_PRINT_SCREEN] = "PrintScreen", "ScrollLock", "Pause",
    [KOMA_KEY_INSERT] = "Insert", "Home", "PageUp", "Delete", "End", "PageDown",
    [KOMA_KEY_RIGHT] = "Right", "Left", "Down", "Up",
    [KOMA_KEY_NUM_LOCK] = "NumLock", "KeypadDivide", "KeypadMultiply", "KeypadMinus", "KeypadPlus",
    [KOMA_KEY_KEYPAD_ENTER] = "KeypadEnter", "Keypad1", "Keypad2", "Keypad3", "Keypad4", "Keypad5",
    [KOMA_KEY_KEYPAD_6] = "Keypad6", "Keypad7", "Keypad8", "Keypad9", "Keypad0", "KeypadPeriod",
    [KOMA_KEY_ISO_BACKSLASH] = "IsoBackslash", "Menu",
    [KOMA_KEY_LEFT_CTRL] = "LeftCtrl", "LeftShift", "LeftAlt", "LeftSuper",
    [KOMA_KEY_RIGHT_CTRL] = "RightCtrl", "RightShift", "RightAlt", "RightSuper",
};
// clang-format on

static const struct {
    const char *name;
    koma_key key;
} other_names[] = {
    {"Esc", KOMA_KEY_ESCAPE},     {"Return", KOMA_KEY_ENTER},    {"Del", KOMA_KEY_DELETE},
    {"`", KOMA_KEY_GRAVE},        {"-", KOMA_KEY_MINUS},         {"=", KOMA_KEY_EQUALS},
    {"[", KOMA_KEY_LEFT_BRACKET}, {"]", KOMA_KEY_RIGHT_BRACKET}, {"\\", KOMA_KEY_BACKSLASH},
    {";", KOMA_KEY_SEMICOLON},    {"'", KOMA_KEY_APOSTROPHE},    {".", KOMA_KEY_PERIOD},
    {"/", KOMA_KEY_SLASH},
};

// Not tolower, which depends on the locale.
static char lower(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }

// "Left Shift" and "left_shift" are LeftShift too.
static bool spells(const char *text, const char *name) {
    for (; *text; text++)
        if (*text != ' ' && *text != '_' && lower(*text) != lower(*name++)) return false;
    return !*name;
}

const char *koma_key_name(koma_key key) {
    return (unsigned)key < KOMA_KEY_COUNT ? key_names[key] : NULL;
}

koma_key koma_key_from_name(const char *name, koma_error *error) {
    for (size_t key = 0; key < KOMA_KEY_COUNT; key++)
        if (key_names[key] && spells(name, key_names[key])) return (koma_key)key;
    for (size_t i = 0; i < KOMA_COUNT(other_names); i++)
        if (spells(name, other_names[i].name)) return other_names[i].key;

    koma_guess guess = {.typo = name};
    for (size_t key = KOMA_KEY_ENTER; key < KOMA_KEY_COUNT; key++)
        if (key_names[key]) koma_guess_consider(&guess, key_names[key]);
    if (!*name)
        koma_error_set(error,
                       "a key's name is missing; for those keys write Comma, Slash or KeypadPlus");
    else if (guess.best)
        koma_error_set(error, "no key is called \"%s\"; did you mean \"%s\"?", name, guess.best);
    else
        koma_error_set(error, "no key is called \"%s\"", name);
    return KOMA_KEY_NONE;
}

bool koma_names_next(const char **list, char separator, char *item, size_t size) {
    static const char blanks[] = " \t\r\n";
    if (!*list) return false;
    const char *start = *list + strspn(*list, blanks);
    const char *end = strchr(start, separator);
    *list = end ? end + 1 : NULL;

    size_t length = end ? (size_t)(end - start) : strlen(start);
    while (length && strchr(blanks, start[length - 1])) length--;
    if (length >= size) length = size - 1;
    for (size_t i = 0; i < length; i++) item[i] = lower(start[i]);
    item[length] = '\0';
    return true;
}
