#include <koma/koma.h>

int main(void) {
    koma_engine_desc desc = {KOMA_PLUGINS(koma_builtin_find("draw"), koma_builtin_find("headless")),
                             koma_builtin_find, .settings = KOMA_NAMES("loop.ticks=3")};
    koma_engine *k = koma_engine_create(&desc, NULL);
    bool ran = k && koma_run(k) == 0 && koma_tick_number(k) == 3;
    koma_engine_destroy(k);
    return !ran;
}
