// The same text as the player's file, which can never stop the game, and as the project file.
// Start from template/koma.ini.
#include "desk.h"

// What is stored is read back, whatever else the file holds.
static void check_store(const char *path) {
    static const char *const sections[] = {"keys", NULL};
    static const char value[] = " a \"b\" # c";
    if (!koma_ini_store(NULL, path, "keys", "F2", value, NULL)) return;
    koma_ini ini;
    koma_ini_read(&ini, NULL, path, sections, NULL);
    bool found = ini.unreadable;
    for (size_t i = 0; i < ini.entries.count; i++)
        found = found || strcmp(ini.entries.items[i].value, value) == 0;
    fuzz_require(found);
    koma_ini_free(&ini);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    desk self;
    desk_open(&self);
    koma_path user = koma_path_join(self.folder.text, KOMA_USER_FILE);
    fuzz_require(koma_file_write(user.text, data, size, NULL));
    fuzz_require(desk_start(&self));
    desk_stop(&self);
    check_store(user.text);

    koma_path project = koma_path_join(self.folder.text, KOMA_PROJECT_FILE);
    fuzz_require(koma_file_write(project.text, data, size, NULL));
    desk_start(&self);
    desk_close(&self);
    return 0;
}
