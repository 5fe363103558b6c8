#include "os/process.h"
#include "os/windows/wide.h"

#include <string.h>

enum { LINE_LENGTH = 8192 };

typedef struct {
    char text[LINE_LENGTH];
    size_t length; // may run past the end, where nothing is written
} command_line;

static void put(command_line *line, char c, size_t count) {
    for (; count; count--, line->length++)
        if (line->length < LINE_LENGTH) line->text[line->length] = c;
}

// As the C runtime reads it back: backslashes are doubled only in front of a quote.
static void put_quoted(command_line *line, const char *word) {
    put(line, '"', 1);
    for (;; word++) {
        size_t slashes = strspn(word, "\\");
        word += slashes;
        put(line, '\\', *word == '"' ? 2 * slashes + 1 : *word ? slashes : 2 * slashes);
        if (!*word) break;
        put(line, *word, 1);
    }
    put(line, '"', 1);
}

static bool spawn(koma_process *process, const char *const *argv, HANDLE output) {
    command_line line = {.length = 0};
    for (; *argv; argv++) {
        put_quoted(&line, *argv);
        put(&line, argv[1] ? ' ' : '\0', 1);
    }
    wchar_t wide[LINE_LENGTH];
    if (line.length > LINE_LENGTH) {
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
        return false;
    }
    MultiByteToWideChar(CP_UTF8, 0, line.text, -1, wide, LINE_LENGTH);

    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdOutput = output,
                            .hStdError = output};
    DWORD flags = CREATE_SUSPENDED;
    if (process->background) flags |= CREATE_NO_WINDOW | BELOW_NORMAL_PRIORITY_CLASS;
    PROCESS_INFORMATION made;
    if (!CreateProcessW(NULL, wide, NULL, NULL, TRUE, flags, NULL, NULL, &startup, &made))
        return false;
    HANDLE job = CreateJobObjectW(NULL, NULL);
    AssignProcessToJobObject(job, made.hProcess);
    ResumeThread(made.hThread);
    CloseHandle(made.hThread);
    process->id = (intptr_t)made.hProcess;
    process->group = (intptr_t)job;
    return true;
}

bool koma_os_process_create(koma_process *process, const char *const *argv, koma_error *error) {
    HANDLE ours, theirs;
    if (!CreatePipe(&ours, &theirs, NULL, 1 << 16))
        return koma_error_set(error, "cannot run %s: Windows error %lu", argv[0], GetLastError());
    SetHandleInformation(theirs, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    bool made = spawn(process, argv, theirs);
    DWORD cause = GetLastError();
    CloseHandle(theirs);
    process->pipe = (intptr_t)ours;
    if (made) return true;
    CloseHandle(ours);
    if (cause == ERROR_FILE_NOT_FOUND)
        return koma_error_set(error, "cannot run %s: No such file or directory", argv[0]);
    return koma_error_set(error, "cannot run %s: Windows error %lu", argv[0], cause);
}

size_t koma_os_process_read(koma_process *process, char *text, size_t size, bool wait) {
    DWORD count = 0;
    if (PeekNamedPipe((HANDLE)process->pipe, NULL, 0, NULL, &count, NULL) && count)
        return ReadFile((HANDLE)process->pipe, text, (DWORD)size, &count, NULL) ? count : 0;
    if (wait) WaitForSingleObject((HANDLE)process->id, 2);
    return 0;
}

bool koma_os_process_ended(koma_process *process) {
    DWORD status;
    if (WaitForSingleObject((HANDLE)process->id, 0) == WAIT_TIMEOUT) return false;
    if (GetExitCodeProcess((HANDLE)process->id, &status)) process->status = (int)status;
    return true;
}

void koma_os_process_release(koma_process *process) {
    if (process->running) TerminateJobObject((HANDLE)process->group, 1);
    CloseHandle((HANDLE)process->pipe);
    CloseHandle((HANDLE)process->group);
    CloseHandle((HANDLE)process->id);
}
