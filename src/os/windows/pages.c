// Windows handles an exception on the stack that caused it, so a stack's guard is one page that
// faults once, then room for the handler, then a page that always faults.
#include <koma/pages.h>

#include <windows.h>

enum { PAGE = 4096, GUARD_SIZE = 8 * PAGE };

static bool arm(koma_pages pages) {
    DWORD old;
    return VirtualProtect(pages.low - PAGE, PAGE, PAGE_READWRITE | PAGE_GUARD, &old);
}

bool koma_pages_map(koma_pages *pages, size_t size, koma_error *error) {
    size = (size + PAGE - 1) / PAGE * PAGE;
    char *memory = VirtualAlloc(NULL, GUARD_SIZE + size, MEM_RESERVE, PAGE_NOACCESS);
    if (!memory) return koma_error_set(error, "no stack: system error %lu", GetLastError());
    *pages = (koma_pages){memory + GUARD_SIZE, size, GUARD_SIZE};
    if (VirtualAlloc(memory + PAGE, GUARD_SIZE - PAGE + size, MEM_COMMIT, PAGE_READWRITE) &&
        arm(*pages))
        return true;
    koma_error_set(error, "no memory for another stack: system error %lu", GetLastError());
    koma_pages_unmap(*pages);
    return false;
}

void koma_pages_unmap(koma_pages pages) { VirtualFree(pages.low - pages.guard, 0, MEM_RELEASE); }
void koma_pages_rearm(koma_pages pages) { arm(pages); }

// A vectored handler takes no argument, so the traps are the thread's.
static _Thread_local koma_trap *traps;
static _Thread_local void *handler;

static LONG CALLBACK on_fault(EXCEPTION_POINTERS *exception) {
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    DWORD code = record->ExceptionCode;
    if (code == EXCEPTION_GUARD_PAGE || code == EXCEPTION_STACK_OVERFLOW ||
        code == EXCEPTION_ACCESS_VIOLATION)
        for (const koma_trap *trap = traps; trap; trap = trap->next)
            trap->hit(trap->user, (const void *)record->ExceptionInformation[1]);
    return EXCEPTION_CONTINUE_SEARCH;
}

bool koma_trap_start(koma_trap *trap, koma_error *error) {
    if (!traps && !(handler = AddVectoredExceptionHandler(1, on_fault)))
        return koma_error_set(error, "no handler for stack overflows");
    trap->next = traps;
    traps = trap;
    return true;
}

void koma_trap_stop(koma_trap *trap) {
    koma_trap **place = &traps;
    while (*place && *place != trap) place = &(*place)->next;
    if (!*place) return;
    *place = trap->next;
    if (!traps) RemoveVectoredExceptionHandler(handler);
}
