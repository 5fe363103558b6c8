// What the core takes from the system when its caller supplies nothing.
#ifndef KOMA_SRC_OS_H
#define KOMA_SRC_OS_H

#include <stddef.h>

void *koma_os_alloc(size_t size); // zeroed, or NULL
void koma_os_free(void *memory);
void koma_os_print_line(const char *prefix, const char *text);

#endif
