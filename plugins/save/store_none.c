// With no files, slots stay empty, and only a recording's saves are ever loaded.
#include "internal.h"

const char *const koma_save_store_needs[] = {NULL};

void koma_save_store_start(koma_engine *k, saves *self) { (void)k, (void)self; }
void koma_save_store_stop(koma_engine *k, saves *self) { (void)k, (void)self; }
void koma_save_wait(koma_engine *k) { (void)k; }
