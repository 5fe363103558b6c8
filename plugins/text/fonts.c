// Which font files there are, and which of them supplies each character.
#include "internal.h"

#include <string.h>
#include <strings.h>

// Fonts that can stand in for each other, best first. Only the first that exists is used, so a
// character that no font has does not cause them all to be read.
typedef struct {
    const char *free[6], *proprietary[4];
} choice;

static const choice sans = {{"Inter-Regular.otf", "Inter-Regular.ttf", "NotoSans-Regular.ttf",
                             "LiberationSans-Regular.ttf", "DejaVuSans.ttf"},
                            {"segoeui.ttf", "Arial.ttf"}};
static const choice bold = {{"Inter-SemiBold.otf", "Inter-SemiBold.ttf", "NotoSans-Bold.ttf",
                             "LiberationSans-Bold.ttf", "DejaVuSans-Bold.ttf"},
                            {"seguisb.ttf", "arialbd.ttf", "Arial Bold.ttf"}};
static const choice mono = {
    {"DejaVuSansMono.ttf", "LiberationMono-Regular.ttf", "NotoSansMono-Regular.ttf"},
    {"consola.ttf", "Menlo.ttc"}};
static const choice pixel = {{"DotGothic16-Regular.ttf"}, {"msgothic.ttc"}};
static const choice japanese = {{"NotoSansJP-Regular.otf", "NotoSansJP-Regular.ttf",
                                 "NotoSansCJK-Regular.ttc", "ipaexg.ttf", "ipag.ttf",
                                 "VL-PGothic-Regular.ttf"},
                                {"YuGothM.ttc", "meiryo.ttc", "Arial Unicode.ttf"}};
static const choice symbols = {{"DejaVuSans.ttf"}, {"seguisym.ttf", "Apple Symbols.ttf"}};

static const choice *const families[KOMA_FAMILY_COUNT][5] = {
    [KOMA_FAMILY_SANS] = {&sans, &japanese, &pixel, &symbols},
    [KOMA_FAMILY_BOLD] = {&bold, &sans, &japanese, &pixel, &symbols},
    [KOMA_FAMILY_MONO] = {&mono, &sans, &japanese, &pixel, &symbols},
    [KOMA_FAMILY_PIXEL] = {&pixel, &sans, &japanese, &symbols},
};

enum { NO_FACE = -1, MAX_FOLDER_DEPTH = 4, MAX_KERNINGS = 1 << 16 };

static int add_face(text_system *self, const char *path, bool from_system) {
    if (self->faces.count >= MAX_FACES) return NO_FACE;
    if (!koma_array_reserve(self->allocator, &self->faces, 1u)) return NO_FACE;
    size_t size = strlen(path) + 1;
    text_face *face = koma_alloc(self->allocator, 1, sizeof *face + size);
    if (!face) return NO_FACE;
    face->file = (koma_font_file){memcpy(face + 1, path, size), from_system, false};
    self->faces.items[self->faces.count] = face;
    return (int)self->faces.count++;
}

typedef struct {
    text_system *self;
    const char *folder;
    bool from_system;
    int depth;
} folder_scan;

static bool visit(void *user, const char *name) {
    const folder_scan *scan = user;
    koma_path path = koma_path_join(scan->folder, name);
    if (koma_path_has_extension(name, ".ttf") || koma_path_has_extension(name, ".otf") ||
        koma_path_has_extension(name, ".ttc")) {
        add_face(scan->self, path.text, scan->from_system);
    } else if (scan->depth < MAX_FOLDER_DEPTH && koma_file_stat(path.text).is_folder) {
        folder_scan inner = {scan->self, path.text, scan->from_system, scan->depth + 1};
        koma_folder_list(path.text, visit, &inner, NULL);
    }
    return true;
}

// The game's fonts come first, so that those it ships are used on every machine.
static void scan_folders(text_system *self) {
    if (self->scanned) return;
    self->scanned = true;
    koma_folder_list(self->folder.text, visit, &(folder_scan){self, self->folder.text, false, 0},
                     NULL);
    for (size_t i = 0; self->system_fonts; i++) {
        koma_path folder = koma_path_fonts(i);
        if (!folder.text[0]) break;
        koma_folder_list(folder.text, visit, &(folder_scan){self, folder.text, true, 0}, NULL);
    }
}

static int face_named(const text_system *self, const char *name, bool from_system) {
    for (size_t i = 0; name && i < self->faces.count; i++) {
        const text_face *face = self->faces.items[i];
        if (face->file.from_system == from_system && !face->broken &&
            strcasecmp(koma_path_name(face->file.path), name) == 0)
            return (int)i;
    }
    return NO_FACE;
}

static int choose_among(text_system *self, const choice *from, bool from_system) {
    for (size_t i = 0; i < KOMA_COUNT(from->free); i++) {
        int found = face_named(self, from->free[i], from_system);
        if (found == NO_FACE) continue;
        self->faces.items[found]->file.free_licence = true;
        return found;
    }
    int found = NO_FACE;
    for (size_t i = 0; found == NO_FACE && i < KOMA_COUNT(from->proprietary); i++)
        found = face_named(self, from->proprietary[i], from_system);
    return found;
}

static bool open_face(text_system *self, text_face *face, koma_error *error) {
    if (!face->outlines)
        face->outlines = koma_text_outlines_load(self->allocator, face->file.path, error);
    return face->outlines != NULL;
}

static bool try_face(text_system *self, int index, uint32_t character, text_letter *letter) {
    if (index == NO_FACE || self->faces.items[index]->broken) return false;
    text_face *face = self->faces.items[index];
    koma_error error;
    if (!open_face(self, face, &error)) {
        face->broken = true;
        koma_log(self->k, KOMA_LOG_WARNING, "%s", error.message);
        return false;
    }
    if (!koma_text_outlines_find(face->outlines, character, letter)) return false;
    letter->face = (uint16_t)index;
    face->used = true;
    return true;
}

static bool try_choice(text_system *self, const choice *from, uint32_t character,
                       text_letter *letter) {
    for (;;) {
        int index = choose_among(self, from, false);
        if (index == NO_FACE) index = choose_among(self, from, true);
        if (try_face(self, index, character, letter)) return true;
        if (index == NO_FACE || !self->faces.items[index]->broken) return false;
    }
}

static text_letter search(const text_pen *pen, uint32_t character) {
    text_system *self = pen->system;
    text_letter letter = {.face = FACE_BLANK};
    if (koma_text_is_invisible(character)) return letter;

    uint32_t font = pen->chain / KOMA_FAMILY_COUNT;
    if (font && try_face(self, self->fonts.items[font - 1].face, character, &letter)) return letter;
    scan_folders(self);
    const choice *const *family = families[pen->style.family];
    for (size_t i = 0; i < KOMA_COUNT(families[0]) && family[i]; i++)
        if (try_choice(self, family[i], character, &letter)) return letter;
    for (size_t i = 0; i < self->faces.count; i++)
        if (!self->faces.items[i]->file.from_system && try_face(self, (int)i, character, &letter))
            return letter;
    if (!koma_text_is_attached(character)) letter.face = FACE_BUILT_IN;
    return letter;
}

text_letter koma_text_letter(const text_pen *pen, uint32_t character) {
    text_system *self = pen->system;
    uint64_t key = ((uint64_t)pen->chain + 1) << 32 | character;
    const text_entry *known = koma_text_table_find(&self->letters, key);
    if (known) return known->letter;
    text_letter letter = search(pen, character);
    koma_text_table_add(self->allocator, &self->letters, (text_entry){key, .letter = letter});
    return letter;
}

float koma_text_kerning(text_system *self, text_letter left, text_letter right) {
    if (left.face != right.face || left.face >= MAX_FACES) return 0;
    uint64_t key = (uint64_t)left.face << 32 | (uint64_t)left.glyph << 16 | right.glyph;
    const text_entry *known = koma_text_table_find(&self->kernings, key);
    if (known) return known->kerning;
    const text_outlines *outlines = self->faces.items[left.face]->outlines;
    float kerning = koma_text_outlines_kerning(outlines, left.glyph, right.glyph);
    // Japanese has millions of pairs.
    if (self->kernings.count >= MAX_KERNINGS)
        koma_text_table_free(self->allocator, &self->kernings);
    koma_text_table_add(self->allocator, &self->kernings, (text_entry){key, .kerning = kerning});
    return kerning;
}

uint32_t koma_text_font_number(const text_system *self, koma_font font) {
    for (size_t i = 0; i < self->fonts.count; i++)
        if (self->fonts.items[i].key == font.key) return (uint32_t)i + 1;
    return 0;
}

static int locate(text_system *self, const char *name, const char *asset_path) {
    scan_folders(self);
    for (size_t i = 0; i < self->faces.count; i++)
        if (strcmp(self->faces.items[i]->file.path, asset_path) == 0) return (int)i;
    int found = NO_FACE;
    if (!koma_file_stat(asset_path).exists) {
        found = face_named(self, name, false);
        if (found == NO_FACE) found = face_named(self, name, true);
    }
    return found != NO_FACE ? found : add_face(self, asset_path, false);
}

bool koma_text_font_add(text_system *self, const char *name, const char *asset_path) {
    uint32_t known = koma_text_font_number(self, (koma_font){koma_name_key(name)});
    const char *owner = known ? self->fonts.items[known - 1].name : NULL;
    if (owner)
        return strcmp(owner, name) == 0 ||
               koma_refuse(self->k, "%s: its name has the same key as %s; rename one", name, owner);
    int index = locate(self, name, asset_path);
    if (index == NO_FACE || !koma_array_reserve(self->allocator, &self->fonts, 1u))
        return koma_refuse(self->k, "%s: out of memory", asset_path);
    text_face *face = self->faces.items[index];
    koma_error error;
    face->broken = !open_face(self, face, &error);
    if (face->broken) return koma_refuse(self->k, "%s", error.message);
    char *copy = koma_text_copy(self->allocator, name);
    if (!copy) return koma_refuse(self->k, "%s: out of memory", asset_path);
    face->used = true;
    self->fonts.items[self->fonts.count++] =
        (text_font){koma_name_key(name), (uint16_t)index, copy};
    return true;
}

void koma_text_fonts_free(text_system *self) {
    for (size_t i = 0; i < self->faces.count; i++) {
        koma_text_outlines_free(self->allocator, self->faces.items[i]->outlines);
        koma_free(self->allocator, self->faces.items[i]);
    }
    koma_free(self->allocator, self->faces.items);
    for (size_t i = 0; i < self->fonts.count; i++)
        koma_free(self->allocator, self->fonts.items[i].name);
    koma_free(self->allocator, self->fonts.items);
    koma_text_table_free(self->allocator, &self->letters);
    koma_text_table_free(self->allocator, &self->kernings);
}
