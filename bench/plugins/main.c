#include "bench.h"
#include "cases.h"

int main(int argc, char **argv) {
    bench_start(argc, argv);
    bench_scale();
    return !bench_reload();
}
