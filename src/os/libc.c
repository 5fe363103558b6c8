#include "os/os.h"

#include <stdio.h>
#include <stdlib.h>

void *koma_os_alloc(size_t size) { return calloc(1, size); }
void koma_os_free(void *memory) { free(memory); }

void koma_os_print_line(const char *prefix, const char *text) {
    fprintf(stderr, "%s%s\n", prefix, text);
}
