// Every word that the player reads, in English and Japanese.
#include "view.h"

#include <koma/setting.h>

#include <string.h>

enum { ENGLISH, JAPANESE, LANGUAGES };
static const char *const language_codes[] = {"en", "ja", NULL};

// The code is in English, which is therefore the key. A control goes in place of %s.
// clang-format off
static const char *const phrases[][LANGUAGES] = {
    {"Continue", "つづきから"}, {"New game", "はじめから"}, {"High scores", "ハイスコア"},
    {"Options", "設定"}, {"Quit", "終了"}, {"Back", "もどる"},
    {"Paused", "ポーズ"}, {"Resume", "再開"}, {"Save and leave", "セーブしてタイトルへ"},
    {"Music", "音楽"}, {"Effects", "効果音"}, {"Language", "言語"}, {"Fullscreen", "全画面"},
    {"Screen shake", "画面のゆれ"}, {"On", "オン"}, {"Off", "オフ"},
    {"Controls", "操作"}, {"Reset", "初期設定にもどす"}, {"Press a key", "キーを押してください"},
    {"move", "移動"}, {"left", "左"}, {"right", "右"}, {"serve", "発射"}, {"pause", "ポーズ"},
    {"Space", "スペース"}, {"Left", "←"}, {"Right", "→"}, {"Up", "↑"}, {"Down", "↓"},
    {"mouse.left", "左クリック"}, {"mouse.right", "右クリック"},

    {"Score", "スコア"}, {"Best", "ベスト"}, {"Level", "ステージ"}, {"Balls", "のこり"},
    {"Ready", "レディ"}, {"Cleared!", "クリア！"}, {"Game over", "ゲームオーバー"},
    {"You win!", "おめでとう！"}, {"Every wall is down", "全ステージクリア"},
    {"%s to serve", "%s で発射"}, {"%s to pause", "%s でポーズ"}, {"%s to choose", "%s で決定"},
    {"%s to play", "%s でスタート"}, {"%s to go back", "%s でもどる"},
    {"%s for the next", "%s で次へ"}, {"Up and down change your initials", "上下でイニシャルを選択"},

    {"Multi", "マルチ"}, {"Wide", "ワイド"}, {"Laser", "レーザー"}, {"Fire", "ファイア"},
    {"Barrier", "バリア"}, {"Slow", "スロー"}, {"Catch", "キャッチ"}, {"Triple", "得点3倍"},
    {"Life", "1アップ"},

    {"Rainbow", "にじ"}, {"Sweetheart", "ハート"}, {"Short fuse", "導火線"}, {"Jellyfish", "くらげ"},
    {"Pyramid", "ピラミッド"}, {"Pinball", "ピンボール"}, {"Rocket", "ロケット"}, {"Castle", "お城"},
    {"Hourglass", "砂時計"}, {"Mothership", "母船"},
};
// clang-format on

const char *words(const view *v, const char *english) {
    // Each language is named in itself, so that a reader can always find their own.
    if (strcmp(english, "en") == 0) return "English";
    if (strcmp(english, "ja") == 0) return "日本語";
    for (size_t i = 0; i < KOMA_COUNT(phrases); i++)
        if (strcmp(phrases[i][ENGLISH], english) == 0) return phrases[i][v->language];
    return english;
}

koma_font_style lettering(uint32_t color, float size, koma_align align) {
    return (koma_font_style){.family = KOMA_FAMILY_PIXEL,
                             .size = size,
                             .color = koma_rgb(color),
                             .shadow = koma_rgb(INK),
                             .align = align};
}

void draw_prompt(const picture *p, float y, const char *english, const char *action) {
    koma_control control = koma_menu_label(p->k, koma_input_prompt(p->k, action, 1, 0));
    const char *sentence = words(p->view, english), *gap = strstr(sentence, "%s");
    if (!*control.name || !gap) return;
    koma_font_style style = lettering(WHITE, 16, KOMA_ALIGN_CENTER);
    style.fade = 0.2f - 0.2f * koma_cos(4 * p->seconds);
    koma_text_draw(p->k, koma_xy(FIELD_MIDDLE, y), &style, "%.*s%s%s", (int)(gap - sentence),
                   sentence, control.name, gap + strlen("%s"));
}

static const char *translate(const void *user, const char *text) { return words(user, text); }

void words_start(koma_engine *k, view *v) {
    koma_setting_add(k, &(koma_setting){"breakout.language", "The language of the text",
                                        .integer = &v->language, .choices = language_codes});
    koma_menu_set_style(k, &(koma_menu_style){.font = lettering(WHITE, 16, KOMA_ALIGN_LEFT),
                                              .text = koma_rgb(0xb8c2e4),
                                              .accent = koma_rgb(0x4a5cd0),
                                              .translate = translate,
                                              .user = v});
}
