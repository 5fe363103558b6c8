// A player's machine may have none of the fonts that this one has, so a release takes those that
// its text needs: for each family that the source names, every character in the project's files.
#include "pack.h"

#include <koma/launch.h>
#include <koma/text.h>

#include <stdlib.h>
#include <string.h>

enum { LARGEST_TEXT = 16 << 20 };

typedef struct {
    bool families[KOMA_FAMILY_COUNT], draws_text, has_menus;
    KOMA_ARRAY(char) letters; // all that is not ASCII
} survey;

// Many programs write JSON with \u30b3 for each letter beyond ASCII.
static void add_escaped_letter(survey *found, const char *text) {
    if (text[0] != '\\' || text[1] != 'u' || strspn(text + 2, "0123456789abcdefABCDEF") < 4) return;
    unsigned long letter = strtoul((char[]){text[2], text[3], text[4], text[5], 0}, NULL, 16);
    if (letter < 0x80 || (letter & 0xf800) == 0xd800) return;
    char *bytes = found->letters.items;
    if (letter >= 0x800) bytes[found->letters.count++] = (char)(0xe0 | letter >> 12);
    bytes[found->letters.count++] = (char)((letter >= 0x800 ? 0x80 : 0xc0) | (letter >> 6 & 0x3f));
    bytes[found->letters.count++] = (char)(0x80 | (letter & 0x3f));
}

static bool survey_file(pack_job *job, const char *path, void *user) {
    static const char *const names[KOMA_FAMILY_COUNT] = {[KOMA_FAMILY_SANS] = "KOMA_FAMILY_SANS",
                                                         [KOMA_FAMILY_BOLD] = "KOMA_FAMILY_BOLD",
                                                         [KOMA_FAMILY_MONO] = "KOMA_FAMILY_MONO",
                                                         [KOMA_FAMILY_PIXEL] = "KOMA_FAMILY_PIXEL"};
    survey *found = user;
    koma_bytes file;
    koma_path shipped =
        koma_path_format("%s%s", job->release.text, path + strlen(job->sources.text));
    if ((!pack_is_source(path) && !koma_file_stat(shipped.text).exists) ||
        !koma_file_read(NULL, path, LARGEST_TEXT, &file, NULL))
        return true;
    const char *text = (const char *)file.data;
    if (strlen(text) != file.size) file.size = 0; // it is not text
    for (size_t i = 0; i < KOMA_FAMILY_COUNT; i++) found->families[i] |= !!strstr(text, names[i]);
    found->draws_text |= !!strstr(text, "koma_text_draw");
    found->has_menus |= !!strstr(text, "koma_menu_add");

    bool has_room = koma_array_reserve(NULL, &found->letters, file.size);
    for (size_t i = 0; has_room && i < file.size; i++) {
        if (file.data[i] & 0x80) found->letters.items[found->letters.count++] = text[i];
        add_escaped_letter(found, text + i);
    }
    koma_free(NULL, file.data);
    return has_room || koma_error_set(&job->error, "out of memory");
}

static void measure(koma_engine *k, survey *found) {
    bool names_one = false;
    for (size_t i = 0; i < KOMA_FAMILY_COUNT; i++) names_one |= found->families[i];
    if (!names_one) found->families[KOMA_FAMILY_SANS] = found->draws_text;
    found->families[KOMA_FAMILY_PIXEL] |= found->has_menus;
    for (koma_font_family family = 0; family < KOMA_FAMILY_COUNT; family++) {
        if (!found->families[family]) continue;
        koma_font_style style = {.family = family};
        koma_text_measure(k, &style, "Aa");
        koma_text_width(k, &style, found->letters.items, found->letters.count);
    }
}

static bool copy_fonts(pack_job *job, koma_engine *k) {
    const koma_font_file *font;
    for (size_t i = 0; (font = koma_font_file_at(k, i)); i++) {
        if (!font->from_system) continue;
        if (!font->free_licence) {
            fprintf(stderr,
                    "koma: warning: %s may not be passed on; put a font of your own in fonts/\n",
                    font->path);
            continue;
        }
        koma_path copy =
            koma_path_format("%s/fonts/%s", job->release.text, koma_path_name(font->path));
        if (!pack_copy_file(font->path, copy.text, &job->error)) return false;
        koma_error_set(&job->borrowed, "%s;%s", job->borrowed.message, font->path);
    }
    return true;
}

bool pack_fonts(pack_job *job) {
    survey found = {.draws_text = false};
    koma_path folder = koma_path_format("game.folder=%s", job->release.text);
    koma_engine_desc desc = {KOMA_PLUGINS(koma_text_plugin()), koma_builtin_find,
                             .settings = KOMA_NAMES(folder.text)};
    koma_engine *k = pack_walk(job, job->sources.text, survey_file, &found)
                         ? koma_engine_create(&desc, &job->error)
                         : NULL;
    if (k) measure(k, &found);
    bool copied = k && copy_fonts(job, k);
    koma_engine_destroy(k);
    koma_free(NULL, found.letters.items);
    return copied;
}
