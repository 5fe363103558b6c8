#include "tools.h"

int tool_run(int argc, char **argv) {
    if (argc < 1 || argv[0][0] == '-') return tool_usage("run");
    koma_launch launch = {0};
    koma_error error;
    if (koma_launch_game(&launch, argv[0], &error)) return koma_launch_run(&launch, argv + 1);
    koma_launch_free(&launch);
    return koma_launch_report(&error);
}
