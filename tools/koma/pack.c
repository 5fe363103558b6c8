// `koma pack`: a folder and an archive that a player can run, with nothing else installed.
#include "pack.h"
#include "tools.h"

#include <string.h>

// Runs a program to its end. What it printed is shown, or is the cause if it failed.
static bool run_program(pack_job *job, const char *failure, const char *const *argv) {
    koma_process process = {.allocator = NULL};
    bool ok = koma_process_start(&process, argv, &job->error);
    if (ok) {
        koma_process_poll(&process, true);
        fputs(koma_process_output(&process), stderr);
        ok = process.status == 0 || koma_error_set(&job->error, "%s", failure);
    }
    koma_process_close(&process);
    return ok;
}

static bool build(pack_job *job, koma_path *program) {
    const char *target = job->project.target;
    koma_path option = koma_path_format("-DKOMA_PACK=%s", target);
    koma_build_desc desc = {
        .sources = job->sources,
        .folder = koma_path_join(job->sources.text, KOMA_PROJECT_BUILD_FOLDER "/pack"),
        .options = KOMA_NAMES(option.text, "-DCMAKE_BUILD_TYPE=Release")};
    snprintf(desc.target, sizeof desc.target, "%s", target);
    *program = koma_path_format("%s/%s" KOMA_PROGRAM_SUFFIX, desc.folder.text, target);

    koma_build run = {.ok = false};
    koma_build_start(&run, &desc);
    koma_build_poll(&run, true);
    if (*koma_build_messages(&run)) fprintf(stderr, "%s\n", koma_build_messages(&run));
    bool ok = run.ok || koma_error_set(&job->error, "%s", run.error.message);
    koma_build_close(&run);
    return ok;
}

static bool make_folder(pack_job *job) {
    const char *release = job->release.text;
    koma_path mark = koma_path_join(release, PACK_MARK);
    if (koma_file_stat(release).exists && !koma_file_stat(mark.text).exists)
        return koma_error_set(&job->error, "%s is in the way, and is not an earlier release",
                              release);
    return koma_file_remove(release, &job->error) &&
           pack_copy_file(koma_install_path("share/koma/licenses/komaloop.txt").text, mark.text,
                          &job->error);
}

// The executable, its libraries, and the licences of all that was borrowed.
static bool add_program(pack_job *job, const char *program) {
    koma_path from = koma_path_format("-DPROGRAM=%s", program);
    koma_path to = koma_path_format("-DRELEASE=%s", job->release.text);
    koma_path borrowed = koma_path_format("-DBORROWED=%s", job->borrowed.message);
    koma_path script = koma_install_path("lib/cmake/koma/KomaRelease.cmake");
    return run_program(job, "cannot gather the game's libraries",
                       KOMA_NAMES("cmake", from.text, to.text, borrowed.text, "-P", script.text));
}

// A file that was left out is better found now than by a player.
static bool try_release(pack_job *job, const char *program) {
    koma_path packed = koma_path_join(job->release.text, koma_path_name(program));
    return run_program(
        job,
        "the packed game does not start; if it lacks a file, add a `files =` line "
        "for it to " KOMA_PROJECT_FILE,
        KOMA_NAMES(packed.text, "--headless", "--ticks", "2", "--set", "text.system_fonts=false"));
}

static bool archive(pack_job *job) {
    const char *name = koma_path_name(job->release.text);
    koma_path file = koma_path_format("%s.tar.gz", job->release.text);
    if (!run_program(job, "cannot write the archive",
                     KOMA_NAMES("cmake", "-E", "chdir", job->out.text, "cmake", "-E", "tar", "czf",
                                file.text, "--", name)))
        return false;
    printf("%s\n%s\n", job->release.text, file.text);
    return true;
}

static bool pack(pack_job *job, const char *folder, const char *out) {
    job->sources = koma_path_absolute(folder);
    if (!koma_file_stat(koma_path_join(folder, "CMakeLists.txt").text).exists)
        return koma_error_set(&job->error, "%s is not a project: it has no CMakeLists.txt", folder);
    koma_path program, dist = koma_path_join(folder, "dist");
    if (!out) out = dist.text;
    if (!koma_project_read(&job->project, NULL, job->sources.text, &job->error) ||
        !build(job, &program) || !koma_folder_create(out, &job->error))
        return false;
    job->out = koma_path_absolute(out);
    job->release = koma_path_format("%s/%s-" KOMA_PLATFORM, job->out.text, job->project.target);
    if (!make_folder(job)) return false;

    if (pack_assets(job) && pack_fonts(job) && add_program(job, program.text) &&
        try_release(job, program.text))
        return archive(job);
    koma_file_remove(job->release.text, NULL);
    return false;
}

int tool_pack(int argc, char **argv) {
    const char *folder = NULL, *out = NULL;
    for (int i = 0; i < argc; i++) {
        if (strcmp(argv[i], "--out") == 0 && i + 1 < argc)
            out = argv[++i];
        else if (argv[i][0] != '-' && !folder)
            folder = argv[i];
        else
            return tool_usage("pack");
    }
    if (!folder) return tool_usage("pack");
    pack_job job = {.error.is_usage = false};
    int status = pack(&job, folder, out) ? 0 : koma_launch_report(&job.error);
    koma_project_free(&job.project);
    return status;
}
