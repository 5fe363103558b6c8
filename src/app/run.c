// Running a launch from a terminal. The library never prints, so this is linked into programs.
#include <koma/launch.h>

#include <string.h>

int koma_launch_report(const koma_error *error) {
    fprintf(stderr, "koma: error: %s\n", error->message);
    return error->is_usage ? 2 : 1;
}

static int run(koma_launch *launch, char **argv) {
    koma_error error;
    for (int i = 0; argv[i];) {
        if (strcmp(argv[i], "--help") == 0) {
            char line[128];
            puts("Options:");
            for (size_t j = 0; koma_launch_help(j, line, sizeof line); j++) printf("  %s\n", line);
            return 0;
        }
        if (!koma_launch_option(launch, argv, &i, &error)) return koma_launch_report(&error);
    }
    koma_engine *k = koma_launch_start(launch, NULL, &error);
    if (!k) return koma_launch_report(&error);
    int status = koma_launch_loop(k);
    koma_engine_destroy(k);
    return status;
}

int koma_launch_run(koma_launch *launch, char **argv) {
    int status = run(launch, argv);
    koma_launch_free(launch);
    return status;
}
