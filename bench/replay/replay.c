#include "cases.h"

#include <stdlib.h>

void bench_require(bool holds, const char *message) {
    if (holds) return;
    fprintf(stderr, "bench_replay: %s\n", message);
    exit(1);
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    bench_hour();
    bench_snapshots();
    return 0;
}
