#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { NICENESS = 10, WAIT_MS = 2 };

static int spawn(koma_process *process, const char *const *argv, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    if (process->background) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t id = 0;
    int cause = posix_spawnp(&id, argv[0], &actions, &attributes, (char *const *)argv, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (!cause && process->background) setpriority(PRIO_PGRP, (id_t)id, NICENESS);
    process->id = id;
    process->group = process->background ? -id : id;
    return cause;
}

bool koma_os_process_create(koma_process *process, const char *const *argv, koma_error *error) {
    int ends[2];
    if (pipe(ends) != 0)
        return koma_error_set(error, "cannot run %s: %s", argv[0], strerror(errno));
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    int cause = spawn(process, argv, ends[1]);
    close(ends[1]);
    process->pipe = ends[0];
    if (!cause) return true;
    close(ends[0]);
    return koma_error_set(error, "cannot run %s: %s", argv[0], strerror(cause));
}

size_t koma_os_process_read(koma_process *process, char *text, size_t size, bool wait) {
    struct pollfd ready = {.fd = (int)process->pipe, .events = POLLIN};
    if (poll(&ready, 1, wait ? WAIT_MS : 0) <= 0) return 0;
    ssize_t count = read(ready.fd, text, size);
    if (count > 0) return (size_t)count;
    // It has closed its output, and so the wait above took no time.
    if (wait) poll(NULL, 0, 1);
    return 0;
}

bool koma_os_process_ended(koma_process *process) {
    int status = 0;
    pid_t ended = waitpid((pid_t)process->id, &status, WNOHANG);
    if (ended > 0 && WIFEXITED(status)) process->status = WEXITSTATUS(status);
    return ended != 0;
}

void koma_os_process_release(koma_process *process) {
    close((int)process->pipe);
    if (!process->running) return;
    kill((pid_t)process->group, SIGTERM);
    waitpid((pid_t)process->id, NULL, 0);
}
