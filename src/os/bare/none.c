// A board has no heap and no console: it passes its own allocator and log to the engine.
#include "os/os.h"

void *koma_os_alloc(size_t size) {
    (void)size;
    return NULL;
}

void koma_os_free(void *memory) { (void)memory; }
void koma_os_print_line(const char *prefix, const char *text) { (void)prefix, (void)text; }
