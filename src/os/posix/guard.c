#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for dladdr

#include <koma/guard.h>
#include <koma/pages.h>

#include <dlfcn.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <unwind.h>

static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};

// The trap is there for its stack, which the handler needs when the crashed one has run out.
struct koma_guard {
    koma_trap trap;
};

typedef struct {
    sigjmp_buf back;
    volatile int signal;
    void *volatile address;
} guarded_call;

// A signal's handler is the process's, and is given no context, so these cannot live in an engine.
static _Thread_local guarded_call *innermost __attribute__((tls_model("initial-exec")));
static struct sigaction outer_actions[KOMA_COUNT(crashes)];
static atomic_int open_guards;
static _Thread_local struct {
    uintptr_t frames[24];
    size_t count;
} trace __attribute__((tls_model("initial-exec")));

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *user) {
    (void)user;
    int is_exact; // the others are return addresses, just past their calls
    uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
    trace.frames[trace.count++] = address - !is_exact;
    return trace.count < KOMA_COUNT(trace.frames) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void on_crash(int signal, siginfo_t *info, void *context) {
    if (innermost) {
        // A stack that is too damaged to walk brings us here a second time.
        if (!innermost->signal) {
            innermost->signal = signal;
            innermost->address = info->si_addr;
            trace.count = 0;
            _Unwind_Backtrace(note_frame, NULL);
        }
        siglongjmp(innermost->back, 1);
    }
    size_t i = 0;
    while (crashes[i] != signal) i++;
    if (outer_actions[i].sa_flags & SA_SIGINFO) {
        outer_actions[i].sa_sigaction(signal, info, context);
    } else {
        sigaction(signal, &outer_actions[i], NULL);
        raise(signal);
    }
}

static void pass_on(void *user, const void *address) { (void)user, (void)address; }

koma_guard *koma_guard_open(const koma_allocator *allocator) {
    koma_guard *guard = koma_alloc(allocator, 1, sizeof *guard);
    if (!guard) return NULL;
    guard->trap.hit = pass_on;
    if (!koma_trap_start(&guard->trap, NULL)) {
        koma_free(allocator, guard);
        return NULL;
    }
    // SA_NODEFER leaves no mask to put back, so a guarded call needs no system call.
    struct sigaction action = {.sa_sigaction = on_crash,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    if (atomic_fetch_add(&open_guards, 1) == 0)
        for (size_t i = 0; i < KOMA_COUNT(crashes); i++)
            sigaction(crashes[i], &action, &outer_actions[i]);
    return guard;
}

void koma_guard_close(koma_guard *guard, const koma_allocator *allocator) {
    if (!guard) return;
    if (atomic_fetch_sub(&open_guards, 1) == 1)
        for (size_t i = 0; i < KOMA_COUNT(crashes); i++)
            sigaction(crashes[i], &outer_actions[i], NULL);
    koma_trap_stop(&guard->trap);
    koma_free(allocator, guard);
}

static bool describe(const guarded_call *call, koma_error *error) {
    enum { FIRST_PAGE = 4096 };
    switch (call->signal) {
    case SIGFPE: return koma_error_set(error, "a division by zero");
    case SIGILL:
    case SIGTRAP: return koma_error_set(error, "an illegal instruction or a trap");
    case SIGABRT: return koma_error_set(error, "an abort, as from a failed assert");
    default: break;
    }
    if ((uintptr_t)call->address < FIRST_PAGE)
        return koma_error_set(error, "a null pointer was used");
    return koma_error_set(error, "a bad pointer or a stack overflow, at %p", call->address);
}

bool koma_guard_call(void (*run)(void *user), void *user, koma_error *error) {
    guarded_call call, *const outer = innermost;
    call.signal = 0;
    if (!sigsetjmp(call.back, 0)) {
        innermost = &call;
        run(user);
    }
    innermost = outer;
    return !call.signal || describe(&call, error);
}

bool koma_guard_locate(const void *anchor, size_t *offset) {
    Dl_info library, frame;
    if (!dladdr(anchor, &library)) return false;
    for (size_t i = 0; i < trace.count; i++) {
        const void *code = (const void *)trace.frames[i]; // NOLINT(performance-no-int-to-ptr)
        *offset = trace.frames[i] - (uintptr_t)library.dli_fbase;
        if (dladdr(code, &frame) && frame.dli_fbase == library.dli_fbase) return true;
    }
    return false;
}
