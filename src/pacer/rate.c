#include <koma/clock.h>
