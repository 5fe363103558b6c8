// One number of any described type, for converting it and for showing it.
#ifndef KOMA_SRC_SERIAL_NUMBER_H
#define KOMA_SRC_SERIAL_NUMBER_H

#include <koma/field.h>

typedef struct {
    koma_kind kind; // INT only when negative; UINT or FLOAT otherwise
    int64_t negative;
    uint64_t whole;
    double real;
} koma_number;

bool koma_number_is_type(koma_kind kind, uint64_t width);
// These two are for a kind and width that pass that test. Storing fails if the number does not fit.
koma_number koma_number_load(koma_kind kind, size_t width, const uint8_t *from);
bool koma_number_store(koma_number number, koma_kind kind, size_t width, uint8_t *to);
const char *koma_number_format(koma_number number, char *text, size_t size);

#endif
