// Whatever is read and can be written is read back, and written the same again.
#include "fuzz.h"

#include <koma/json.h>

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    koma_json first, second;
    koma_error error;
    if (!koma_json_parse(&first, NULL, "fuzz", data, size, &error)) return 0;
    koma_json_fail(&first, NULL, &error, "walks every node");
    char *text = koma_json_print(NULL, first.root, &error);
    if (text) {
        fuzz_require(koma_json_parse(&second, NULL, "again", text, strlen(text), &error));
        char *again = koma_json_print(NULL, second.root, &error);
        fuzz_require(again && !strcmp(text, again));
        koma_free(NULL, again);
        koma_json_free(&second);
    }
    koma_free(NULL, text);
    koma_json_free(&first);
    return 0;
}
