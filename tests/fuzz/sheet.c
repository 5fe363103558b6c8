// JSON sheets. Whatever image one names, it gets the one made here.
#include "sprite.h"

static koma_path folder;

static void remove_folder(void) { koma_file_remove(folder.text, NULL); }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!folder.text[0]) {
        uint8_t pixels[64 * 64 * 4];
        memset(pixels, 200, sizeof pixels);
        fuzz_require(koma_folder_create_scratch(&folder, NULL) && atexit(remove_folder) == 0);
        koma_path image = koma_path_join(folder.text, "fuzz.png");
        fuzz_require(koma_image_save(&(koma_image){64, 64, pixels}, NULL, image.text, NULL));
    }
    koma_path path = koma_path_join(folder.text, "fuzz.json");
    return fuzz_sprite(path.text, data, size);
}
