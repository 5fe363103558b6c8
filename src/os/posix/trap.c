// Signal handlers belong to the process and their stacks to the thread, so this state does too.
#include <koma/pages.h>

#include <pthread.h>
#include <signal.h>

enum { HANDLER_STACK_SIZE = 256 << 10 };

static const int signals[] = {SIGSEGV, SIGBUS};
static struct sigaction previous[KOMA_COUNT(signals)];
static size_t trap_count;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static _Thread_local koma_trap *traps;
static _Thread_local koma_pages handler_stack;

static void on_fault(int number, siginfo_t *info, void *context) {
    for (const koma_trap *trap = traps; trap; trap = trap->next)
        trap->hit(trap->user, info->si_addr);
    const struct sigaction *next = &previous[number == SIGBUS];
    if (next->sa_flags & SA_SIGINFO) {
        next->sa_sigaction(number, info, context);
    } else if (next->sa_handler != SIG_DFL && next->sa_handler != SIG_IGN) {
        next->sa_handler(number);
    } else {
        sigaction(number, next, NULL);
        raise(number);
    }
}

static bool give_thread_a_handler_stack(koma_error *error) {
    stack_t present;
    sigaltstack(NULL, &present);
    if (!(present.ss_flags & SS_DISABLE) || handler_stack.low) return true;
    koma_pages pages;
    if (!koma_pages_map(&pages, HANDLER_STACK_SIZE, error)) return false;
    handler_stack = pages;
    sigaltstack(&(stack_t){.ss_sp = pages.low, .ss_size = pages.size}, NULL);
    return true;
}

static void take_back_handler_stack(void) {
    stack_t present;
    sigaltstack(NULL, &present);
    if (present.ss_sp == handler_stack.low)
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE, .ss_size = HANDLER_STACK_SIZE}, NULL);
    koma_pages_unmap(handler_stack);
    handler_stack.low = NULL;
}

bool koma_trap_start(koma_trap *trap, koma_error *error) {
    if (!give_thread_a_handler_stack(error)) return false;
    trap->next = traps;
    traps = trap;
    // The signal is not blocked meanwhile, because a trap that leaves would not unblock it.
    struct sigaction action = {.sa_sigaction = on_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    pthread_mutex_lock(&lock);
    if (!trap_count++)
        for (size_t i = 0; i < KOMA_COUNT(signals); i++)
            sigaction(signals[i], &action, &previous[i]);
    pthread_mutex_unlock(&lock);
    return true;
}

void koma_trap_stop(koma_trap *trap) {
    koma_trap **place = &traps;
    while (*place && *place != trap) place = &(*place)->next;
    if (!*place) return;
    *place = trap->next;
    if (!traps && handler_stack.low) take_back_handler_stack();

    pthread_mutex_lock(&lock);
    trap_count--;
    for (size_t i = 0; !trap_count && i < KOMA_COUNT(signals); i++) {
        struct sigaction present;
        sigaction(signals[i], NULL, &present);
        if (present.sa_sigaction == on_fault) sigaction(signals[i], &previous[i], NULL);
    }
    pthread_mutex_unlock(&lock);
}
