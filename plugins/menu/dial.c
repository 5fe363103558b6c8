// Toggles, choices and sliders, which are all a number in a range.
#include "internal.h"

enum { NOTCHES = 10 }; // of a setting's slider

static menu_dial dial_of_integer(int32_t value, const char *const *choices, int32_t min,
                                 int32_t max, int32_t step) {
    if (!choices) return (menu_dial){value, min, max, step > 0 ? step : 1, NULL, false};
    int count = 0;
    while (choices[count]) count++;
    return (menu_dial){value, 0, count - 1, 1, choices, false};
}

static menu_dial dial_of_boolean(bool value) { return (menu_dial){value, 0, 1, 1, NULL, true}; }

static bool dial_of_setting(const koma_setting *setting, menu_dial *dial) {
    double range = (double)setting->max - setting->min;
    if (setting->boolean)
        *dial = dial_of_boolean(*setting->boolean);
    else if (setting->integer && (setting->choices || range > 0))
        *dial = dial_of_integer(*setting->integer, setting->choices, setting->min, setting->max,
                                (int32_t)(range / NOTCHES));
    else if (setting->number && range > 0)
        *dial = (menu_dial){*setting->number, setting->min, setting->max, .step = range / NOTCHES};
    else
        return false;
    return true;
}

bool koma_menu_dial_of(koma_engine *k, const koma_menu_item *item, menu_dial *dial) {
    if (item->setting) {
        const koma_setting *setting = koma_setting_find(k, item->setting);
        return setting && dial_of_setting(setting, dial);
    }
    if (item->toggle) *dial = dial_of_boolean(*item->toggle);
    if (item->value)
        *dial = dial_of_integer(*item->value, item->choices, item->min, item->max, item->step);
    return item->toggle || item->value;
}

double koma_menu_dial_turned(const menu_dial *dial, menu_turn turn) {
    bool is_slider = !dial->is_toggle && !dial->choices;
    if (!is_slider && turn.drags) return dial->value;
    double range = dial->max - dial->min, notch;
    if (is_slider && turn.points)
        notch = floor(turn.fraction * range / dial->step + 0.5);
    else
        notch = floor((dial->value - dial->min) / dial->step + 0.5) + turn.step;

    double value = dial->min + notch * dial->step;
    if (value > dial->max)
        return !is_slider || (turn.wraps && dial->value >= dial->max) ? dial->min : dial->max;
    if (value < dial->min) return is_slider ? dial->min : dial->max;
    return value;
}
