// What the keyboard, mouse and gamepads are doing, as far as the game has been told.
#include "internal.h"

// TAPPED lasts until the next sample, so that no press is too short for a tick to see.
enum { HELD = 1, TAPPED = 2 };

static bool within(int index, int count) { return index >= 0 && index < count; }

static int wheel_control(koma_vec2 scroll) {
    if (fabsf(scroll.x) > fabsf(scroll.y))
        return CONTROL_WHEEL + (scroll.x > 0 ? TOWARDS_RIGHT : TOWARDS_LEFT);
    return scroll.y == 0 ? 0 : CONTROL_WHEEL + (scroll.y > 0 ? TOWARDS_UP : TOWARDS_DOWN);
}

static int axis_control(int axis, float value) {
    if (axis >= KOMA_PAD_LEFT_TRIGGER) return CONTROL_TRIGGER + axis - KOMA_PAD_LEFT_TRIGGER;
    int stick = axis < KOMA_PAD_RIGHT_X ? CONTROL_LEFT_STICK : CONTROL_RIGHT_STICK;
    if (axis % 2) return stick + (value > 0 ? TOWARDS_DOWN : TOWARDS_UP);
    return stick + (value > 0 ? TOWARDS_RIGHT : TOWARDS_LEFT);
}

static bool is_pad_axis(const koma_event *event) {
    return within(event->pad, KOMA_MAX_PADS) && within(event->axis, KOMA_PAD_AXIS_COUNT);
}

// The button that an event presses or releases, or 0.
static int button_control(const koma_event *event) {
    if (event->type == KOMA_EVENT_KEY && !event->repeat && koma_key_name(event->key))
        return (int)event->key;
    if (event->type == KOMA_EVENT_MOUSE_BUTTON && within(event->button, KOMA_MOUSE_BUTTON_COUNT))
        return CONTROL_MOUSE + event->button;
    if (event->type == KOMA_EVENT_PAD_BUTTON && within(event->pad, KOMA_MAX_PADS) &&
        within(event->button, KOMA_PAD_BUTTON_COUNT))
        return CONTROL_PAD + event->button;
    return 0;
}

int koma_input_event_control(const koma_event *event) {
    if (event->type == KOMA_EVENT_WHEEL) return wheel_control(event->scroll);
    if (event->type == KOMA_EVENT_PAD_AXIS && is_pad_axis(event) && fabsf(event->value) > 0.6f)
        return axis_control(event->axis, event->value);
    return event->down ? button_control(event) : 0;
}

static void on_button(input_devices *devices, const koma_event *event) {
    int control = button_control(event);
    if (!control) return;
    uint8_t *button = control < CONTROL_PAD ? &devices->buttons[control]
                                            : &devices->pads[event->pad].buttons[event->button];
    if (!event->down)
        *button &= TAPPED;
    else if (!event->consumed && !(*button & HELD))
        *button = HELD | TAPPED;
}

static void on_mouse(input_devices *devices, const koma_event *event) {
    if (event->consumed || !isfinite(event->at.x) || !isfinite(event->at.y)) return;
    devices->mouse = event->at;
    devices->mouse_seen = true;
}

// A touchpad scrolls in fractions, which add up to a notch.
static void on_wheel(input_devices *devices, const koma_event *event) {
    if (event->consumed) return;
    devices->wheel = koma_vec2_add(devices->wheel, event->scroll);
    if (fabsf(devices->wheel.x) < 1 && fabsf(devices->wheel.y) < 1) return;
    devices->buttons[wheel_control(devices->wheel)] |= TAPPED;
    devices->wheel = koma_xy(0, 0);
}

static void on_axis(input_devices *devices, const koma_event *event) {
    if (!is_pad_axis(event)) return;
    bool counts = !event->consumed && isfinite(event->value);
    devices->pads[event->pad].axes[event->axis] = counts ? koma_clamp(event->value, -1, 1) : 0;
}

static void keep_only(uint8_t *buttons, size_t count, uint8_t flag) {
    for (size_t i = 0; i < count; i++) buttons[i] &= flag;
}

static void release_pad(input_pad *pad) {
    keep_only(pad->buttons, sizeof pad->buttons, TAPPED);
    for (size_t i = 0; i < KOMA_PAD_AXIS_COUNT; i++) pad->axes[i] = 0;
}

static void release_all(input_devices *devices) {
    keep_only(devices->buttons, sizeof devices->buttons, TAPPED);
    for (size_t i = 0; i < KOMA_MAX_PADS; i++) release_pad(&devices->pads[i]);
}

void koma_input_on_event(koma_engine *k, void *user, void *arg) {
    (void)k;
    input_devices *devices = user;
    const koma_event *event = arg;
    switch (event->type) {
    case KOMA_EVENT_KEY:
    case KOMA_EVENT_PAD_BUTTON: on_button(devices, event); break;
    case KOMA_EVENT_MOUSE_MOVE: on_mouse(devices, event); break;
    case KOMA_EVENT_MOUSE_BUTTON:
        on_mouse(devices, event);
        on_button(devices, event);
        break;
    case KOMA_EVENT_WHEEL: on_wheel(devices, event); break;
    case KOMA_EVENT_PAD_AXIS: on_axis(devices, event); break;
    case KOMA_EVENT_PAD_REMOVED:
        if (within(event->pad, KOMA_MAX_PADS)) release_pad(&devices->pads[event->pad]);
        break;
    case KOMA_EVENT_FOCUS_LOST: release_all(devices); break;
    default: return;
    }
    devices->touched = true;
    int pressed = koma_input_event_control(event);
    if (pressed) devices->pad_was_last = pressed >= CONTROL_PAD;
}

void koma_input_forget_taps(input_devices *devices) {
    if (!devices->touched) return;
    devices->touched = false;
    keep_only(devices->buttons, sizeof devices->buttons, HELD);
    for (size_t i = 0; i < KOMA_MAX_PADS; i++)
        keep_only(devices->pads[i].buttons, sizeof devices->pads[i].buttons, HELD);
}

static float read_button(uint8_t button, bool steady) {
    return (steady ? button == HELD : button != 0) ? 1.0f : 0.0f;
}

// Rises from 0 at the edge of the dead zone, so that there is no jump on leaving it.
static float past_dead_zone(float amount, double dead_zone) {
    float edge = (float)dead_zone;
    return amount > edge ? koma_min((amount - edge) / koma_max(1 - edge, 0.001f), 1) : 0;
}

// A stick's dead zone is round, which keeps its angle true.
static float read_stick(const float *axes, int towards, double dead_zone) {
    koma_vec2 stick = koma_xy(axes[0], axes[1]);
    float amount = past_dead_zone(koma_vec2_length(stick), dead_zone);
    stick = koma_vec2_scale(koma_vec2_normalize(stick), amount);
    const float parts[] = {-stick.y, -stick.x, stick.y, stick.x};
    return koma_max(parts[towards], 0);
}

static float read_pad(const input_pad *pad, int control, bool steady, double dead_zone) {
    if (control < CONTROL_LEFT_STICK)
        return read_button(pad->buttons[control - CONTROL_PAD], steady);
    if (control < CONTROL_RIGHT_STICK)
        return read_stick(pad->axes + KOMA_PAD_LEFT_X, control - CONTROL_LEFT_STICK, dead_zone);
    if (control < CONTROL_TRIGGER)
        return read_stick(pad->axes + KOMA_PAD_RIGHT_X, control - CONTROL_RIGHT_STICK, dead_zone);
    return past_dead_zone(pad->axes[KOMA_PAD_LEFT_TRIGGER + control - CONTROL_TRIGGER], dead_zone);
}

float koma_input_control(const input_devices *devices, input_term term, bool steady) {
    if (term.control < CONTROL_PAD) return read_button(devices->buttons[term.control], steady);
    float most = 0;
    for (int i = 0; i < KOMA_MAX_PADS; i++)
        if (term.pad == i || term.pad == ANY_PAD)
            most = koma_max(most,
                            read_pad(&devices->pads[i], term.control, steady, devices->dead_zone));
    return most;
}
