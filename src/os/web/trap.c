#include <koma/pages.h>

bool koma_trap_start(koma_trap *trap, koma_error *error) {
    (void)trap;
    return koma_error_set(error, "a web page has no memory faults to hear");
}

void koma_trap_stop(koma_trap *trap) { (void)trap; }
