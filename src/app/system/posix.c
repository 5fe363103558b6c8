#include <koma/launch.h>
#include <koma/loop.h>

char **koma_launch_arguments(char **argv) { return argv; }
int koma_launch_loop(koma_engine *k) { return koma_run(k); }
