#include "tools.h"

#include "editor.h"

int tool_edit(int argc, char **argv) {
    if (argc < 1 || argv[0][0] == '-') return tool_usage("edit");
    // As a released game would, it leaves out the tools that take keys of their own.
    koma_launch launch = {
        .game = editor_plugin(), .folder = koma_install_path("share/koma"), .released = true};
    koma_error error;
    if (koma_launch_set(&launch, "editor.file", argv[0], &error))
        return koma_launch_run(&launch, argv + 1);
    koma_launch_free(&launch);
    return koma_launch_report(&error);
}
