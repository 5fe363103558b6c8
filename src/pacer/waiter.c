// The precise wait: one long sleep that ends a little early, a short one if that leaves much to
// go, then a spin. The margins are learnt, and the CPU that they cost is held to a budget.
#include "waiter.h"

#include "system.h"

// A wait under this is brief: it gets no nap, so its one sleep can be booked a frame ahead.
#define BRIEF_WAIT_NS (4 * KOMA_MS)
// A booking this near to the right time is kept, as changing it costs more than the spin.
#define BOOKING_SLACK_NS (20 * KOMA_US)
// What naps and spins may cost in one wait, on average over CREDIT_WAITS, and at most 1/256 of it.
#define BUDGET_NS (28 * KOMA_US)
#define BRIEF_BUDGET_NS INT64_C(2500)
#define CREDIT_WAITS 16
// A longer oversleep is another process or a coarse timer. Spinning would cure neither.
#define MAX_OVERSLEEP_NS (200 * KOMA_US)
#define MAX_NAP_MARGIN_NS (50 * KOMA_US)
// A nap shorter than this costs more than spinning through it.
#define MIN_NAP_NS (10 * KOMA_US)
// Lateness up to this is made up gradually.
#define MAX_DELAY_NS (100 * KOMA_US)
// So many equal readings in a row mean a clock that moves only in sleep, or in coarse steps.
#define STALLED_READINGS 64

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
    return value < low ? low : value > high ? high : value;
}

static bool is_open(const koma_waiter *waiter) {
    return waiter->clock.now_ns || waiter->timers.open;
}

bool koma_waiter_open(koma_waiter *waiter, koma_clock clock) {
    if (clock.now_ns)
        waiter->clock = clock;
    else if (!clock.sleep_until)
        waiter->timers.open = koma_system_open_timers(&waiter->timers);
    return is_open(waiter);
}

void koma_waiter_close(koma_waiter *waiter) {
    if (waiter->timers.open) koma_system_close_timers(&waiter->timers);
    *waiter = (koma_waiter){0};
}

int64_t koma_waiter_now_ns(const koma_waiter *waiter) {
    return waiter->clock.now_ns ? waiter->clock.now_ns(waiter->clock.user) : koma_system_now_ns();
}

// Sleeps again after a signal or an interrupt, but not after the clock has gone back.
static int64_t sleep_until(koma_waiter *waiter, int64_t now_ns, int64_t wake_ns, int64_t next_ns) {
    for (int64_t before_ns = now_ns; now_ns < wake_ns && now_ns >= before_ns;) {
        if (waiter->timers.open)
            koma_system_sleep_until(&waiter->timers, wake_ns, next_ns);
        else if (waiter->clock.sleep_until)
            waiter->clock.sleep_until(waiter->clock.user, wake_ns);
        before_ns = now_ns;
        now_ns = koma_waiter_now_ns(waiter);
    }
    return now_ns;
}

static int64_t spin_until(koma_waiter *waiter, int64_t now_ns, int64_t target_ns) {
    for (int stalled = 0; now_ns < target_ns;) {
        if (stalled == STALLED_READINGS) return sleep_until(waiter, now_ns, target_ns, 0);
        int64_t before_ns = now_ns;
        now_ns = koma_waiter_now_ns(waiter);
        if (now_ns < before_ns) break;
        stalled = now_ns == before_ns ? stalled + 1 : 0;
    }
    return now_ns;
}

// A margin grows by `1 / caution` of what would have covered an oversleep, and shrinks slowly.
static int64_t learn_margin(int64_t margin_ns, int64_t overslept_ns, int64_t caution) {
    if (overslept_ns > MAX_OVERSLEEP_NS) return margin_ns;
    if (overslept_ns <= margin_ns) return margin_ns - margin_ns / 512;
    int64_t enough_ns = overslept_ns + overslept_ns / 8;
    return margin_ns ? margin_ns + (enough_ns - margin_ns) / caution : enough_ns;
}

// Returns when this sleep should end, and books the next if the deadlines have a rhythm.
static int64_t plan_sleep(koma_waiter *waiter, int64_t deadline_ns, bool brief) {
    int64_t wake_ns = deadline_ns + waiter->delay_ns - waiter->margin_ns;
    int64_t booked_ns = waiter->booked_ns, period_ns = deadline_ns - waiter->deadline_ns;
    waiter->booked_ns = brief && period_ns > 0 && period_ns < KOMA_SECOND ? wake_ns + period_ns : 0;
    waiter->deadline_ns = deadline_ns;
    if (!waiter->timers.open || !booked_ns) return wake_ns;
    bool close_enough =
        booked_ns > wake_ns - BOOKING_SLACK_NS && booked_ns < wake_ns + BOOKING_SLACK_NS;
    return close_enough ? booked_ns : wake_ns;
}

static int64_t long_sleep(koma_waiter *waiter, int64_t now_ns, int64_t deadline_ns, bool brief) {
    int64_t wake_ns = plan_sleep(waiter, deadline_ns, brief);
    if (wake_ns <= now_ns) return now_ns;
    now_ns = sleep_until(waiter, now_ns, wake_ns, waiter->booked_ns);
    if (waiter->credit_ns >= 0)
        waiter->margin_ns = learn_margin(waiter->margin_ns, now_ns - wake_ns, brief ? 8 : 1);
    return now_ns;
}

// A short sleep ends more punctually than a long one, as the core has no time to go cold. It keeps
// the core working for about as long as it oversleeps, so that is its cost.
static int64_t nap(koma_waiter *waiter, int64_t now_ns, int64_t target_ns, int64_t *spent_ns) {
    int64_t wake_ns = target_ns - waiter->nap_margin_ns;
    if (wake_ns - now_ns < MIN_NAP_NS) return now_ns;
    now_ns = sleep_until(waiter, now_ns, wake_ns, 0);
    int64_t learnt_ns = learn_margin(waiter->nap_margin_ns, now_ns - wake_ns, 4);
    waiter->nap_margin_ns = clamp(learnt_ns, 0, MAX_NAP_MARGIN_NS);
    *spent_ns += clamp(now_ns - wake_ns, 0, waiter->nap_margin_ns);
    return now_ns;
}

// Once the credit is gone, overspending shrinks the margin.
static void charge(koma_waiter *waiter, int64_t budget_ns, int64_t spent_ns) {
    int64_t limit_ns = budget_ns * CREDIT_WAITS;
    waiter->credit_ns = clamp(waiter->credit_ns + budget_ns - spent_ns, -limit_ns, limit_ns);
    if (waiter->credit_ns <= 0)
        waiter->margin_ns -= clamp((spent_ns - budget_ns) / 4, 0, waiter->margin_ns);
}

// Making up a late wake at once would spoil a second interval, as short as the first was long.
static void carry_delay(koma_waiter *waiter, int64_t late_ns) {
    if (late_ns > MAX_DELAY_NS) late_ns = waiter->delay_ns;
    waiter->delay_ns = clamp(late_ns - KOMA_US - late_ns / 32, 0, MAX_DELAY_NS);
}

int64_t koma_waiter_wait(koma_waiter *waiter, int64_t now_ns, int64_t deadline_ns) {
    if (now_ns >= deadline_ns || !is_open(waiter)) return now_ns;
    // With a deadline of "never", there is no room to add to it and no precision to gain.
    if (deadline_ns > INT64_MAX / 2) return sleep_until(waiter, now_ns, deadline_ns, 0);
    int64_t began_ns = now_ns, wait_ns = deadline_ns - now_ns;
    int64_t target_ns = deadline_ns + waiter->delay_ns, spent_ns = 0;
    bool brief = wait_ns < BRIEF_WAIT_NS;

    now_ns = long_sleep(waiter, now_ns, deadline_ns, brief);
    if (!brief && now_ns >= began_ns) now_ns = nap(waiter, now_ns, target_ns, &spent_ns);
    if (now_ns < began_ns) return now_ns;
    if (now_ns < target_ns) spent_ns += target_ns - now_ns;
    now_ns = spin_until(waiter, now_ns, target_ns);

    charge(waiter, clamp(wait_ns / 256, 0, brief ? BRIEF_BUDGET_NS : BUDGET_NS), spent_ns);
    carry_delay(waiter, now_ns - deadline_ns);
    return now_ns;
}
