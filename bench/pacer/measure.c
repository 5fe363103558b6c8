#include "measure.h"

#include "bench.h"

#include <koma/clock.h>

#include <math.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { WARM_UP_FRAMES = 10 };

static int64_t cpu_ns(clockid_t whose) {
    struct timespec time;
    clock_gettime(whose, &time);
    return time.tv_sec * KOMA_SECOND + time.tv_nsec;
}

// Returns the CPU time that it took.
static int64_t work(int64_t ns) {
    if (ns == 0) return 0;
    int64_t before_ns = cpu_ns(CLOCK_THREAD_CPUTIME_ID);
    for (int64_t end_ns = koma_system_now_ns() + ns; koma_system_now_ns() < end_ns;) continue;
    return cpu_ns(CLOCK_THREAD_CPUTIME_ID) - before_ns;
}

// CPU time is the whole process's, less the work, so that a limiter's own threads count.
static bool run(const limiter *subject, const workload *load, double figures[FIGURES]) {
    if (!subject->start(load->hz)) return false;
    for (int i = 0; i < WARM_UP_FRAMES; i++) {
        work(load->work_ns);
        subject->wait();
    }
    int64_t first_ns = koma_system_now_ns(), last_ns = first_ns;
    int64_t used_ns = -cpu_ns(CLOCK_PROCESS_CPUTIME_ID);
    double errors_us[MAX_FRAMES], period_ns = 1e9 / load->hz;
    for (int i = 0; i < load->frames; i++) {
        used_ns -= work(load->work_ns);
        subject->wait();
        int64_t now_ns = koma_system_now_ns();
        errors_us[i] = fabs((double)(now_ns - last_ns) - period_ns) / 1e3;
        last_ns = now_ns;
    }
    used_ns += cpu_ns(CLOCK_PROCESS_CPUTIME_ID);
    if (subject->stop) subject->stop();

    double elapsed_ns = (double)(last_ns - first_ns);
    figures[CPU_PERCENT] = 100 * (double)used_ns / elapsed_ns;
    figures[MEDIAN_ERROR_US] = bench_median(errors_us, (size_t)load->frames);
    figures[P95_ERROR_US] = bench_percentile(errors_us, (size_t)load->frames, 0.95);
    figures[RATE_ERROR_PERCENT] = 100 * fabs(load->frames * period_ns / elapsed_ns - 1);
    return true;
}

static bool run_beside(int busy, const limiter *subject, const workload *load, double *figures) {
    if (busy == 0) return run(subject, load, figures);
    pid_t parent = getpid(), child = fork();
    if (child < 0) return false;
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent) _exit(0);
        for (;;) continue;
    }
    bool ran = run_beside(busy - 1, subject, load, figures);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    return ran;
}

bool measure(const limiter *subject, const workload *load, double figures[FIGURES]) {
    return load->frames <= MAX_FRAMES && run_beside(load->busy, subject, load, figures);
}
