// Building a project with CMake.
#include <koma/launch.h>
#include <koma/project.h>

#include <string.h>

enum { MOST_OPTIONS = 16 };

// CMake refuses a folder whose sources have moved, and remembers where it found the engine.
static koma_path stamp_text(const koma_build_desc *desc) {
    return koma_path_format("%s\n%s\n" KOMA_VERSION "\n", desc->sources.text,
                            koma_install_path("").text);
}

static koma_path stamp_path(const koma_build_desc *desc) {
    return koma_path_join(desc->folder.text, "koma-stamp.txt");
}

static bool is_configured(const koma_build_desc *desc) {
    koma_bytes stamp;
    if (!koma_file_read(NULL, stamp_path(desc).text, sizeof(koma_path), &stamp, NULL)) return false;
    bool same = strcmp((const char *)stamp.data, stamp_text(desc).text) == 0;
    koma_free(NULL, stamp.data);
    return same;
}

static bool has_ninja(void) {
    koma_process ninja = {.allocator = NULL};
    if (koma_process_start(&ninja, KOMA_NAMES("ninja", "--version"), NULL))
        koma_process_poll(&ninja, true);
    bool found = ninja.status == 0;
    koma_process_close(&ninja);
    return found;
}

static void configure(koma_build *build) {
    const koma_build_desc *desc = &build->desc;
    if (!koma_file_remove(koma_path_join(desc->folder.text, "CMakeCache.txt").text, &build->error))
        return;
    koma_path engine = koma_path_format("-Dkoma_DIR=%s", koma_install_path("lib/cmake/koma").text);
    // The generator expression keeps Visual Studio and Xcode from adding a folder of their own.
    koma_path libraries =
        koma_path_format("-DCMAKE_LIBRARY_OUTPUT_DIRECTORY=%s$<0:>", desc->folder.text);
    koma_path programs =
        koma_path_format("-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=%s$<0:>", desc->folder.text);
    const char *argv[MOST_OPTIONS + 16] = {"cmake",
                                           "-S",
                                           desc->sources.text,
                                           "-B",
                                           desc->folder.text,
                                           engine.text,
                                           libraries.text,
                                           programs.text,
                                           "-DCMAKE_BUILD_TYPE=RelWithDebInfo",
                                           "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                                           "--no-warn-unused-cli"};
    size_t count = 0;
    while (argv[count]) count++;
    if (has_ninja()) argv[count++] = "-GNinja";
    for (size_t i = 0; desc->options && desc->options[i] && i < MOST_OPTIONS; i++)
        argv[count++] = desc->options[i];
    build->configuring = koma_process_start(&build->process, argv, &build->error);
}

static void compile(koma_build *build) {
    koma_process_start(&build->process,
                       KOMA_NAMES("cmake", "--build", build->desc.folder.text, "--parallel",
                                  "--target", build->desc.target),
                       &build->error);
}

void koma_build_start(koma_build *build, const koma_build_desc *desc) {
    koma_build_close(build);
    build->desc = *desc;
    if (desc->configured || is_configured(desc))
        compile(build);
    else
        configure(build);
}

static bool begins(const char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0;
}

static bool is_progress(const char *line) {
    static const char *const starts[] = {"[",
                                         "-- ",
                                         "ninja: no",
                                         "ninja: build",
                                         "ninja: Entering",
                                         "make",
                                         "gmake",
                                         "FAILED: ",
                                         "Not searching for unused",
                                         "Consolidate ",
                                         "Scanning "};
    for (size_t i = 0; i < KOMA_COUNT(starts); i++)
        if (begins(line, starts[i]) && !strstr(line, "error") && !strstr(line, "No rule"))
            return true;
    return false;
}

// Leaves only the lines that people need, and returns the first that tells of an error, or NULL.
static const char *keep_messages(koma_process *process) {
    char *text = process->output.items;
    const char *first_error = NULL;
    size_t kept = 0;
    bool is_command = false; // Ninja repeats the one that failed
    for (size_t at = 0, length; at < process->output.count; at += length + 1) {
        char *line = text + at;
        length = strcspn(line, "\n");
        line[length] = '\0';
        bool wanted = length && !is_command && !is_progress(line);
        is_command = begins(line, "FAILED: ");
        if (!wanted) continue;
        if (!first_error && (strstr(line, "rror") || strstr(line, "undefined")))
            first_error = text + kept;
        if (kept) text[kept - 1] = '\n';
        memmove(text + kept, line, length + 1);
        kept += length + 1;
    }
    process->output.count = kept ? kept - 1 : 0;
    return first_error;
}

static void finish(koma_build *build) {
    const char *cause = keep_messages(&build->process);
    build->ok = build->process.status == 0;
    if (build->ok) return;
    koma_error_set(&build->error, "%s does not build", build->desc.sources.text);
    if (cause)
        koma_error_set(&build->error, "%s: %.*s", build->error.message, (int)strcspn(cause, "\r\n"),
                       cause);
}

bool koma_build_poll(koma_build *build, bool wait) {
    while (build->process.running && !koma_process_poll(&build->process, wait)) {
        if (!build->configuring || build->process.status != 0) {
            finish(build);
            break;
        }
        build->configuring = false;
        koma_path stamp = stamp_text(&build->desc);
        if (koma_file_write(stamp_path(&build->desc).text, stamp.text, strlen(stamp.text),
                            &build->error))
            compile(build);
    }
    return build->process.running;
}

const char *koma_build_messages(const koma_build *build) {
    return koma_process_output(&build->process);
}

void koma_build_close(koma_build *build) {
    koma_process_close(&build->process);
    *build = (koma_build){.process = build->process};
}
