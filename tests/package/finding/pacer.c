#include <koma/pacer.h>

int main(void) {
    koma_pacer pacer;
    int64_t began_ns = koma_system_now_ns();
    if (!koma_pacer_init(&pacer, 100)) return 1;
    for (int i = 0; i < 3; i++) koma_pacer_wait(&pacer);
    koma_pacer_close(&pacer);
    return koma_system_now_ns() - began_ns < 30 * KOMA_MS;
}
