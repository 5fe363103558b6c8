#include <koma/guard.h>

#define WIN32_LEAN_AND_MEAN
#include <malloc.h>
#include <signal.h>
#include <windows.h>

#define EXCEPTION_ABORT 0xE04B4F4Du

struct koma_guard {
    void *handler;
    void (*outer_abort)(int signal);
};

typedef struct {
    CONTEXT back;
    void *stack_base, *stack_limit; // which a switch to a task changes
    volatile DWORD code;
    volatile ULONG_PTR address;
} guarded_call;

// An exception's handler is given no context, so this cannot live in an engine.
static _Thread_local guarded_call *innermost;

static bool is_crash(DWORD code) {
    return code == EXCEPTION_ACCESS_VIOLATION || code == EXCEPTION_STACK_OVERFLOW ||
           code == EXCEPTION_INT_DIVIDE_BY_ZERO || code == EXCEPTION_INT_OVERFLOW ||
           code == EXCEPTION_ILLEGAL_INSTRUCTION || code == EXCEPTION_ABORT;
}

// It resumes in koma_guard_call with no unwinding, which could not leave a task's stack.
static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    if (!innermost || !is_crash(record->ExceptionCode)) return EXCEPTION_CONTINUE_SEARCH;
    innermost->code = record->ExceptionCode;
    innermost->address = record->NumberParameters > 1 ? record->ExceptionInformation[1] : 0;
    *exception->ContextRecord = innermost->back;
    return EXCEPTION_CONTINUE_EXECUTION;
}

static void on_abort(int number) {
    signal(number, on_abort);
    // NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c): abort calls this as any function
    if (innermost) RaiseException(EXCEPTION_ABORT, 0, 0, NULL);
}

koma_guard *koma_guard_open(const koma_allocator *allocator) {
    koma_guard *guard = koma_alloc(allocator, 1, sizeof *guard);
    if (!guard) return NULL;
    guard->handler = AddVectoredExceptionHandler(0, on_exception);
    guard->outer_abort = signal(SIGABRT, on_abort);
    return guard;
}

void koma_guard_close(koma_guard *guard, const koma_allocator *allocator) {
    if (!guard) return;
    RemoveVectoredExceptionHandler(guard->handler);
    signal(SIGABRT, guard->outer_abort);
    koma_free(allocator, guard);
}

static bool describe(const guarded_call *call, koma_error *error) {
    enum { FIRST_PAGE = 4096 };
    switch (call->code) {
    case EXCEPTION_STACK_OVERFLOW: return koma_error_set(error, "a stack overflow");
    case EXCEPTION_ILLEGAL_INSTRUCTION:
        return koma_error_set(error, "an illegal instruction or a trap");
    case EXCEPTION_ABORT: return koma_error_set(error, "an abort, as from a failed assert");
    case EXCEPTION_ACCESS_VIOLATION: break;
    default: return koma_error_set(error, "a division by zero");
    }
    if (call->address < FIRST_PAGE) return koma_error_set(error, "a null pointer was used");
    return koma_error_set(error, "a bad pointer or a stack overflow, at %p", (void *)call->address);
}

// Apart, so that the registers which its caller keeps are saved and restored as for any call.
__attribute__((noinline, optimize("O0"))) static void enter(guarded_call *call,
                                                            void (*run)(void *user), void *user) {
    RtlCaptureContext(&call->back);
    if (!call->code) run(user);
}

bool koma_guard_call(void (*run)(void *user), void *user, koma_error *error) {
    NT_TIB *thread = (NT_TIB *)NtCurrentTeb();
    guarded_call call, *const outer = innermost;
    call.code = 0;
    call.stack_base = thread->StackBase;
    call.stack_limit = thread->StackLimit;
    innermost = &call;
    enter(&call, run, user);
    innermost = outer;
    if (!call.code) return true;
    if (thread->StackBase != call.stack_base) {
        thread->StackBase = call.stack_base;
        thread->StackLimit = call.stack_limit;
    } else if (call.code == EXCEPTION_STACK_OVERFLOW) {
        _resetstkoflw();
    }
    return describe(&call, error);
}

// A loaded module no longer has the base address that its debug information counts from.
bool koma_guard_locate(const void *anchor, size_t *offset) {
    (void)anchor;
    *offset = 0;
    return false;
}
