#include "hands.h"
#include "rig.h"

#include <koma/koma.h>

// One of each widget.
static struct {
    test_rig rig;
    int presses, saves, plays, covered, entry, answer, kind, dropped;
    bool checked, asking;
    double speed, volume;
    char name[16], saved_name[16], command[64];
    koma_ui_scroll scroll;
    size_t rows_described, first_row;
    uint32_t gesture;
} form;

static void describe_list(koma_ui *ui, koma_rect rect) {
    koma_ui_rows rows = koma_ui_list_begin(ui, rect, "list", &form.scroll, 1000000, 20);
    form.rows_described = rows.end - rows.first;
    form.first_row = rows.first;
    for (size_t i = rows.first; i < rows.end; i++) {
        char label[32];
        snprintf(label, sizeof label, "Row %u", (unsigned)i);
        if (koma_ui_entry(ui, koma_cut_top(&rows.rect, 20), &(koma_ui_item){.label = label})
                .dragging)
            koma_ui_drag(ui, "row", (int)i, label);
    }
    koma_ui_end(ui);
}

static void describe(koma_engine *k, void *user, void *ui) {
    (void)k, (void)user;
    form.plays += koma_ui_shortcut(ui, "Space");
    if (koma_ui_shortcut(ui, "Up")) strcpy(form.command, "earlier");
    koma_rect rect = koma_ui_panel(ui, koma_xywh(10, 10, 400, 300));
    describe_list(ui, koma_cut_right(&rect, 150));
    koma_rect row = koma_ui_row(ui, &rect);
    form.covered += koma_ui_button(ui, row, &(koma_ui_item){.label = "Covered"});
    form.presses += koma_ui_button(ui, koma_cut_left(&row, 200),
                                   &(koma_ui_item){.label = "Press", .tip = "A tip"});
    if (koma_ui_button(ui, koma_ui_row(ui, &rect),
                       &(koma_ui_item){.label = "Save", .key = "Ctrl+S"})) {
        form.saves++;
        memcpy(form.saved_name, form.name, sizeof form.name);
    }
    koma_ui_toggle(ui, koma_ui_row(ui, &rect), &(koma_ui_item){.label = "Check"}, &form.checked);
    koma_ui_field(ui, koma_ui_row(ui, &rect), &(koma_ui_item){.label = "Name"}, form.name,
                  sizeof form.name);
    if (koma_ui_number(ui, koma_ui_row(ui, &rect), &(koma_ui_item){.label = "Speed"},
                       &(koma_ui_range){-100, 100, .unit = "px"}, &form.speed))
        form.gesture = koma_ui_gesture(ui);
    koma_ui_slider(ui, koma_ui_row(ui, &rect), &(koma_ui_item){.label = "Volume"},
                   &(koma_ui_range){.max = 1, .step = 0.1}, &form.volume);
    koma_ui_live_field(ui, koma_ui_row(ui, &rect), &(koma_ui_item){.label = "Command"},
                       KOMA_FAMILY_MONO, form.command, sizeof form.command);
    koma_ui_choice(ui, koma_ui_row(ui, &rect), &(koma_ui_item){.label = "Kind"},
                   KOMA_NAMES("First", "Second", "Third"), &form.kind);
    koma_ui_cargo cargo = koma_ui_drop(ui, rect, "row");
    if (cargo.dropped) form.dropped = cargo.value;
    if (koma_ui_area(ui, rect, &(koma_ui_item){.label = "Target"}).right_clicked)
        koma_ui_popup_open(ui, "menu", koma_xywh(20, 10, 0, 0));
    const koma_ui_item entries[] = {
        {.label = "Cut"}, {.label = "Never", .disabled = true}, {.label = "Paste"}};
    int entry = koma_ui_menu(ui, "menu", entries, KOMA_COUNT(entries));
    if (entry >= 0) form.entry = entry + 1;
    if (form.asking) {
        form.answer = koma_ui_prompt(ui, "Sure?", "It cannot be undone.", KOMA_NAMES("Yes", "No"));
        form.asking = form.answer < 0;
    }
}

static koma_engine *open_form(const char *setting) {
    memset(&form, 0, sizeof form);
    koma_engine *k = rig_start(
        &form.rig, (koma_engine_desc){
                       .plugins = KOMA_PLUGINS(koma_headless_plugin(), koma_ui_plugin()),
                       .settings = KOMA_NAMES("window.width=900", "window.height=700", setting),
                   });
    koma_hook_add(k, KOMA_ON_UI, describe, NULL, 0);
    return k;
}

static void close_form(void) {
    assert_string_equal(form.rig.log, "");
    rig_stop(&form.rig);
}

TEST(every_click_counts_with_no_draw_between) {
    koma_engine *k = open_form(NULL);
    for (int i = 0; i < 3; i++) hands_click(k, "Press");
    hands_click(k, "Check");
    assert_int_equal(form.presses, 3);
    assert_int_equal(form.covered, 0);
    assert_true(form.checked);
    hands_drag(k, hands_find(k, "Press"), hands_find(k, "Save"));
    assert_int_equal(form.presses + form.saves, 3);
    close_form();
}

TEST(only_what_is_used_is_consumed) {
    koma_engine *k = open_form(NULL);
    assert_false(hands_click_at(k, koma_xy(600, 600), KOMA_MOUSE_LEFT, 1));
    assert_false(hands_key(k, 0, KOMA_KEY_TAB));
    assert_false(hands_key(k, 0, KOMA_KEY_A));
    assert_true(hands_key(k, 0, KOMA_KEY_SPACE));
    assert_true(hands_click_at(k, koma_xy(12, 12), KOMA_MOUSE_LEFT, 1));
    hands_click(k, "Name");
    assert_true(hands_key(k, 0, KOMA_KEY_A));
    assert_true(hands_key(k, 0, KOMA_KEY_SPACE));
    assert_false(hands_key(k, 0, KOMA_KEY_F3));
    assert_int_equal(form.plays, 1);
    close_form();
}

TEST(shortcuts_follow_the_layout) {
    koma_engine *k = open_form(NULL);
    koma_event key = {KOMA_EVENT_KEY, .down = true, .key = KOMA_KEY_S, .modifiers = KOMA_CTRL,
                      .symbol = 'o'};
    assert_false(koma_event_emit(k, &key));
    key.symbol = 0x44b; // a layout with no Latin letters goes by position
    assert_true(koma_event_emit(k, &key));
    key.key = KOMA_KEY_SEMICOLON;
    key.symbol = 's';
    key.modifiers = KOMA_SUPER;
    assert_true(koma_event_emit(k, &key));
    assert_false(hands_key(k, KOMA_CTRL | KOMA_SHIFT, KOMA_KEY_S));
    assert_int_equal(form.saves, 2);
    close_form();
}

TEST(a_field_hands_over_its_text_before_a_click_or_a_shortcut_acts) {
    koma_engine *k = open_form(NULL);
    hands_click(k, "Name");
    hands_type(k, "歩く");
    assert_string_equal(form.name, "");
    hands_key(k, KOMA_CTRL, KOMA_KEY_S);
    assert_string_equal(form.saved_name, "歩く");
    hands_click(k, "Name");
    hands_type(k, "人");
    hands_click(k, "Save");
    assert_string_equal(form.saved_name, "歩く人");
    hands_click(k, "Name");
    hands_type(k, "no");
    hands_key(k, 0, KOMA_KEY_ESCAPE);
    assert_string_equal(form.name, "歩く人");
    hands_enter(k, "Name", "aあいうえお");
    assert_string_equal(form.name, "aあいうえ");
    close_form();
}

TEST(selection_clipboard_and_undo_work_on_characters_and_words) {
    koma_engine *k = open_form(NULL);
    hands_click(k, "Command");
    hands_type(k, "one 日本語");
    hands_key(k, 0, KOMA_KEY_BACKSPACE);
    hands_key(k, KOMA_CTRL | KOMA_SHIFT, KOMA_KEY_LEFT);
    hands_key(k, KOMA_CTRL, KOMA_KEY_X);
    assert_string_equal(koma_window_clipboard(k), "日本");
    hands_key(k, 0, KOMA_KEY_HOME);
    koma_window_copy(k, "a\r\nb\xff\r\n");
    hands_key(k, KOMA_CTRL, KOMA_KEY_V);
    assert_string_equal(form.command, "a bone ");
    hands_key(k, KOMA_CTRL, KOMA_KEY_Z);
    assert_string_equal(form.command, "one ");
    koma_rect rect = hands_rect(k, "Command");
    hands_click_at(k, koma_xy(rect.x + 15, rect.y + 9), KOMA_MOUSE_LEFT, 2);
    hands_type(k, "two");
    assert_string_equal(form.command, "two ");
    hands_key(k, 0, KOMA_KEY_UP);
    hands_type(k, "!");
    assert_string_equal(form.command, "earlier!");
    close_form();
}

TEST(an_input_method_keeps_its_keys_until_it_is_done) {
    koma_engine *k = open_form(NULL);
    hands_click(k, "Name");
    koma_event_emit(k, &(koma_event){KOMA_EVENT_COMPOSE, .text = "はしる", .cursor = 3});
    koma_render(k);
    hands_key(k, 0, KOMA_KEY_ENTER);
    hands_type(k, "走る");
    assert_string_equal(form.name, "");
    hands_key(k, 0, KOMA_KEY_ENTER);
    assert_string_equal(form.name, "走る");
    close_form();
}

TEST(numbers_are_dragged_typed_and_kept_in_range) {
    koma_engine *k = open_form(NULL);
    koma_vec2 at = hands_find(k, "Speed");
    hands_drag(k, at, koma_xy(at.x + 60, at.y + 200));
    assert_float_equal(form.speed, 20, 0);
    uint32_t gesture = form.gesture;
    hands_enter(k, "Speed", "－１２．５ px");
    assert_float_equal(form.speed, -12.5, 0);
    assert_int_not_equal(form.gesture, gesture);
    hands_enter(k, "Speed", "fast");
    assert_float_equal(form.speed, -12.5, 0);
    hands_enter(k, "Speed", "900");
    assert_float_equal(form.speed, 100, 0);
    form.speed = 1.23456;
    hands_click(k, "Speed");
    hands_click(k, "Volume");
    assert_true(form.speed == 1.23456 && form.volume == 0.5);
    close_form();
}

TEST(tab_reaches_every_widget) {
    koma_engine *k = open_form(NULL);
    hands_click(k, "Name");
    hands_type(k, "x");
    hands_key(k, 0, KOMA_KEY_TAB);
    hands_type(k, "7");
    hands_key(k, 0, KOMA_KEY_UP);
    hands_key(k, 0, KOMA_KEY_TAB);
    hands_key(k, 0, KOMA_KEY_RIGHT);
    for (int i = 0; i < 3; i++) hands_key(k, KOMA_SHIFT, KOMA_KEY_TAB);
    hands_key(k, 0, KOMA_KEY_SPACE);
    assert_string_equal(form.name, "x");
    assert_true(form.speed == 8 && form.volume == 0.1 && form.checked && !form.plays);
    close_form();
}

TEST(a_list_describes_only_what_shows) {
    koma_engine *k = open_form(NULL);
    koma_event_emit(
        k, &(koma_event){KOMA_EVENT_WHEEL, .window_at = hands_find(k, "Row 2"), .scroll = {0, -2}});
    assert_int_equal(form.first_row, 6);
    koma_vec2 bar = hands_find(k, "scroll bar");
    hands_drag(k, bar, koma_xy(bar.x, 690));
    koma_rect last = hands_rect(k, "Row 999999");
    assert_float_equal(last.y + last.h, 302, 0);
    assert_in_range(form.rows_described, 14, 16);
    close_form();
}

TEST(a_row_is_dropped_once_unless_escape_cancels) {
    koma_engine *k = open_form(NULL);
    koma_vec2 target = hands_find(k, "Target");
    hands_drag(k, hands_find(k, "Row 3"), target);
    assert_int_equal(form.dropped, 3);
    hands_button(k, hands_find(k, "Row 5"), KOMA_MOUSE_LEFT, 1);
    hands_move(k, target);
    hands_key(k, 0, KOMA_KEY_ESCAPE);
    hands_button(k, target, KOMA_MOUSE_LEFT, 0);
    assert_int_equal(form.dropped, 3);
    close_form();
}

TEST(menus_and_prompts_keep_input_from_what_is_behind) {
    koma_engine *k = open_form(NULL);
    koma_vec2 target = hands_find(k, "Target"), press = hands_find(k, "Press");
    hands_click_at(k, target, KOMA_MOUSE_RIGHT, 1);
    hands_click(k, "Cut");
    assert_int_equal(form.entry, 1);
    hands_click_at(k, target, KOMA_MOUSE_RIGHT, 1);
    hands_key(k, 0, KOMA_KEY_DOWN);
    hands_key(k, 0, KOMA_KEY_DOWN);
    hands_key(k, 0, KOMA_KEY_SPACE);
    assert_int_equal(form.entry, 3);
    hands_click(k, "Kind");
    hands_click_at(k, press, KOMA_MOUSE_LEFT, 1);
    assert_false(hands_see(k, "Third"));
    hands_click(k, "Kind");
    hands_click(k, "Third");
    assert_int_equal(form.kind, 2);

    form.asking = true;
    hands_click_at(k, press, KOMA_MOUSE_LEFT, 1);
    assert_true(hands_key(k, KOMA_CTRL, KOMA_KEY_S));
    hands_key(k, 0, KOMA_KEY_ESCAPE);
    assert_int_equal(form.answer, 1);
    assert_int_equal(form.presses + form.covered + form.saves + form.plays, 0);
    close_form();
}

TEST(on_demand_it_draws_for_a_change_or_a_tip_and_then_rests) {
    koma_engine *k = open_form("loop.on_demand=true");
    hands_move(k, hands_find(k, "Press"));
    rig_steps(&form.rig, 5);
    uint64_t draws = koma_loop_measure(k).draws;
    size_t quads = koma_draw_measure(k).quads;
    rig_steps(&form.rig, 120);
    assert_int_equal(koma_loop_measure(k).draws, draws + 1);
    assert_true(koma_draw_measure(k).quads > quads);
    close_form();
}

TEST(a_larger_scale_enlarges_widgets_and_the_mouse_follows) {
    koma_engine *k = open_form("ui.scale=2");
    assert_float_equal(hands_rect(k, "Press").w, 400, 0);
    hands_click(k, "Press");
    assert_int_equal(form.presses, 1);
    close_form();
}

TEST(random_input_leaves_valid_text_and_values) {
    static const char *const texts[] = {"a", "語", "か\xe3\x82\x99", "12", "\xf0\x9f\x98\x80", " "};
    koma_engine *k = open_form(NULL);
    koma_rng random = koma_rng_seed(3);
    for (int i = 0; i < 6000; i++) {
        koma_vec2 at = {koma_rng_float(&random, 0, 420), 0};
        at.y = koma_rng_float(&random, 0, 320);
        int number = koma_rng_int(&random, 0, 99);
        int action = koma_rng_int(&random, 0, 11);
        if (action == 0) hands_button(k, at, number % 4 ? 0 : 2, number % 3);
        if (action == 1) hands_move(k, at);
        if (action == 2 || action == 3) hands_type(k, texts[number % 6]);
        if (action == 4 && number < 20) koma_render(k);
        if (action > 4) hands_key(k, (unsigned)action % 4, (koma_key)(number % 83));
        assert_true(fabs(form.speed) <= 100 && form.volume >= 0 && form.volume <= 1);
        for (size_t offset = 0; form.name[offset];)
            assert_int_not_equal(koma_utf8_next(form.name, strlen(form.name), &offset), 0xfffd);
    }
    close_form();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_click_counts_with_no_draw_between),
        cmocka_unit_test(only_what_is_used_is_consumed),
        cmocka_unit_test(shortcuts_follow_the_layout),
        cmocka_unit_test(a_field_hands_over_its_text_before_a_click_or_a_shortcut_acts),
        cmocka_unit_test(selection_clipboard_and_undo_work_on_characters_and_words),
        cmocka_unit_test(an_input_method_keeps_its_keys_until_it_is_done),
        cmocka_unit_test(numbers_are_dragged_typed_and_kept_in_range),
        cmocka_unit_test(tab_reaches_every_widget),
        cmocka_unit_test(a_list_describes_only_what_shows),
        cmocka_unit_test(a_row_is_dropped_once_unless_escape_cancels),
        cmocka_unit_test(menus_and_prompts_keep_input_from_what_is_behind),
        cmocka_unit_test(on_demand_it_draws_for_a_change_or_a_tip_and_then_rests),
        cmocka_unit_test(a_larger_scale_enlarges_widgets_and_the_mouse_follows),
        cmocka_unit_test(random_input_leaves_valid_text_and_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
