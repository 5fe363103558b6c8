// The rate of the last 60 frames, which lie between 61 times.
#include <koma/pacer.h>

enum { SLOTS = KOMA_METER_FRAMES + 1 };

void koma_meter_add(koma_meter *meter, int64_t now_ns, bool drawn) {
    if (meter->restarted) {
        // Moves the past up to now, as if the gap had never been.
        int64_t gap_ns = now_ns - meter->times_ns[meter->newest];
        for (uint32_t age = 0; age < meter->count; age++)
            meter->times_ns[(meter->newest + SLOTS - age) % SLOTS] += gap_ns;
        meter->restarted = false;
        return;
    }
    meter->newest = (meter->newest + 1) % SLOTS;
    meter->times_ns[meter->newest] = now_ns;
    meter->drawn = meter->drawn << 1 | drawn;
    if (meter->count < SLOTS) meter->count++;
}

static uint32_t frames(const koma_meter *meter) { return meter->count ? meter->count - 1 : 0; }

static double per_second(const koma_meter *meter, uint32_t events) {
    uint32_t oldest = (meter->newest + SLOTS - frames(meter)) % SLOTS;
    int64_t span_ns = meter->times_ns[meter->newest] - meter->times_ns[oldest];
    return span_ns > 0 ? events * (double)KOMA_SECOND / (double)span_ns : 0;
}

double koma_meter_fps(const koma_meter *meter) { return per_second(meter, frames(meter)); }

double koma_meter_draw_rate(const koma_meter *meter) {
    uint32_t draws = 0;
    for (uint32_t age = 0; age < frames(meter); age++) draws += (uint32_t)(meter->drawn >> age & 1);
    return per_second(meter, draws);
}

void koma_meter_restart(koma_meter *meter) { meter->restarted = meter->count > 0; }
