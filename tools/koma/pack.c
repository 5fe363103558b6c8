// `koma pack`: a folder and an archive that a player can run, with nothing else installed.
#include "pack.h"
#include "tools.h"

#include <string.h>

static const pack_system systems[] = {
    {NULL, KOMA_PLATFORM, KOMA_PROGRAM_SUFFIX, false},
    {"windows", "windows-x86_64", ".exe", false},
    {"web", "web", ".js", true},
};

static bool choose_system(pack_job *job, const char *name) {
    job->system = systems;
    job->engine = koma_install_path("");
    for (size_t i = 1; name && i < KOMA_COUNT(systems); i++)
        if (strcmp(systems[i].name, name) == 0) job->system = &systems[i];
    if (!name) return true;
    if (!job->system->name) {
        koma_error_set(&job->error, "--target takes windows or web, not \"%s\"", name);
        job->error.is_usage = true;
        return false;
    }
    if (strcmp(job->system->platform, KOMA_PLATFORM) == 0) return choose_system(job, NULL);
    job->engine = koma_install_path(koma_path_format("lib/koma-%s", name).text);
    return koma_file_stat(job->engine.text).is_folder ||
           koma_error_set(&job->error,
                          "the engine for %s is not in %s; in komaloop's source, "
                          "`./dev build --target %s` builds it",
                          name, job->engine.text, name);
}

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
    koma_path package = koma_path_join(job->engine.text, "lib/cmake/koma");
    koma_path engine = koma_path_format("-Dkoma_DIR=%s", package.text);
    koma_path toolchain =
        koma_path_format("-DCMAKE_TOOLCHAIN_FILE=%s/toolchain.cmake", package.text);
    koma_build_desc desc = {.sources = job->sources,
                            .folder = koma_path_format("%s/" KOMA_PROJECT_BUILD_FOLDER "/pack-%s",
                                                       job->sources.text, job->system->platform),
                            .options =
                                KOMA_NAMES(option.text, "-DCMAKE_BUILD_TYPE=Release", engine.text,
                                           job->system->name ? toolchain.text : NULL)};
    snprintf(desc.target, sizeof desc.target, "%s", target);
    *program = koma_path_format("%s/%s%s", desc.folder.text, job->system->is_page ? "game" : target,
                                job->system->suffix);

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
    koma_path script = koma_path_join(job->engine.text, "lib/cmake/koma/KomaRelease.cmake");
    return run_program(job, "cannot gather the game's libraries",
                       KOMA_NAMES("cmake", from.text, to.text, borrowed.text, "-P", script.text));
}

#define TRIAL "--headless", "--ticks", "2", "--set", "text.system_fonts=false"

// A file that was left out is better found now than by a player.
static bool try_release(pack_job *job, const char *program) {
    koma_path packed = koma_path_join(job->release.text, koma_path_name(program));
    koma_path self = koma_path_program(),
              files = koma_path_format("game.folder=%s", job->release.text);
    // A program for another system cannot run here, so the project is tried on the release's files.
    const char *const *own = KOMA_NAMES(packed.text, TRIAL);
    const char *const *other =
        KOMA_NAMES(self.text, "run", job->sources.text, "--set", files.text, TRIAL);
    return run_program(job,
                       "the packed game does not start; if it lacks a file, add a `files =` line "
                       "for it to " KOMA_PROJECT_FILE ", above the first [section]",
                       job->system->name ? other : own);
}

static bool archive(pack_job *job) {
    const char *name = koma_path_name(job->release.text);
    bool zips = *job->system->suffix; // what Windows opens, and what sites for web games take
    koma_path file = koma_path_format("%s.%s", job->release.text, zips ? "zip" : "tar.gz");
    if (!run_program(job, "cannot write the archive",
                     KOMA_NAMES("cmake", "-E", "chdir", job->out.text, "cmake", "-E", "tar",
                                zips ? "cf" : "czf", file.text,
                                zips ? "--format=zip" : "--format=paxr", "--", name)))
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
    job->release =
        koma_path_format("%s/%s-%s", job->out.text, job->project.target, job->system->platform);
    if (!make_folder(job)) return false;

    if (pack_assets(job) && pack_fonts(job) &&
        (!job->system->is_page || pack_page(job, program.text)) && add_program(job, program.text) &&
        try_release(job, program.text))
        return archive(job);
    koma_file_remove(job->release.text, NULL);
    return false;
}

int tool_pack(int argc, char **argv) {
    const char *folder = NULL, *out = NULL, *target = NULL;
    for (int i = 0; i < argc; i++) {
        if (strcmp(argv[i], "--out") == 0 && i + 1 < argc)
            out = argv[++i];
        else if (strcmp(argv[i], "--target") == 0 && i + 1 < argc)
            target = argv[++i];
        else if (argv[i][0] != '-' && !folder)
            folder = argv[i];
        else
            return tool_usage("pack");
    }
    if (!folder) return tool_usage("pack");
    pack_job job = {.error.is_usage = false};
    int status =
        choose_system(&job, target) && pack(&job, folder, out) ? 0 : koma_launch_report(&job.error);
    koma_project_free(&job.project);
    return status;
}
