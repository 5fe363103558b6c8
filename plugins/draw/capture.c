// Captures, the `screenshot` command and the setting `draw.screenshot`.
#include "drawing.h"

#include <koma/assets.h>
#include <koma/command.h>
#include <koma/hook.h>
#include <koma/loop.h>
#include <koma/setting.h>

#include <string.h>

// In place. A window is opaque, whatever the blending left in its alpha.
static void export_pixels(koma_image *image) {
    uint8_t *end = image->pixels + (size_t)image->width * (size_t)image->height * 4;
    for (uint8_t *at = image->pixels; at < end; at += 4) {
        uint32_t pixel;
        memcpy(&pixel, at, sizeof pixel);
        koma_color color = koma_rgb(pixel);
        memcpy(at, &color, sizeof color);
    }
}

void koma_draw_take_capture(drawing *self, const koma_draw_list *list) {
    capture *request = self->capture;
    self->capture = NULL;
    const koma_renderer *renderer = KOMA_SERVICE(self->k, koma_renderer, read);
    koma_draw_list game;
    if (request->what == KOMA_CAPTURE_GAME) {
        game = koma_draw_build(self, KOMA_CAPTURE_GAME);
        list = &game;
        renderer = NULL;
    }
    koma_image *image = request->image;
    koma_error error;
    if (!koma_image_create(image, self->allocator, list->width, list->height, &error)) {
        koma_refuse(self->k, "cannot capture the frame: %s", error.message);
        return;
    }
    koma_surface into = {.pixels = (void *)image->pixels,
                         .width = list->width,
                         .height = list->height,
                         .stride = list->width};
    if (!renderer) koma_raster_list(list, &into);
    request->done = !renderer || renderer->read(self->k, &into);
    if (request->done)
        export_pixels(image);
    else
        koma_image_free(image, self->allocator);
}

bool koma_draw_capture(koma_engine *k, koma_capture what, koma_image *image) {
    *image = (koma_image){0};
    drawing *self = koma_plugin_data(k, koma_draw_plugin(), KOMA_HOST, __func__);
    if (!self) return false;
    if (self->phase != PHASE_CLOSED)
        return koma_misuse(k, "%s called %s inside a frame", koma_plugin_current(k), __func__);
    capture request = {what, image, false};
    self->capture = &request;
    koma_render(k);
    self->capture = NULL;
    return request.done;
}

static bool save(drawing *self, const char *path, koma_error *error) {
    koma_image image;
    if (!koma_draw_capture(self->k, KOMA_CAPTURE_WINDOW, &image))
        return koma_error_set(error, "%s: %s", path, koma_last_error(self->k));
    bool saved = koma_image_save(&image, self->allocator, path, error);
    koma_image_free(&image, self->allocator);
    return saved;
}

static bool save_and_tell(drawing *self, const char *path) {
    koma_error error;
    if (!save(self, path, &error)) return koma_refuse(self->k, "%s", error.message);
    koma_log(self->k, KOMA_LOG_INFO, "saved %s", path);
    return true;
}

static bool unused_path(koma_engine *k, koma_path *path, koma_error *error) {
    for (unsigned number = 1;; number++) {
        koma_path name = koma_path_format("screenshots/%04u.png", number);
        if (!koma_user_path(k, name.text, path, error)) return false;
        if (!koma_file_stat(path->text).exists) return true;
    }
}

// A screenshot that an overlay asked for waits until its frame is over.
static void on_frame(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    drawing *self = user;
    if (!self->next_screenshot.text[0]) return;
    koma_path path = self->next_screenshot;
    save_and_tell(self, path.text);
    self->next_screenshot.text[0] = '\0';
}

static bool run_screenshot(koma_engine *k, void *user, const char *text) {
    drawing *self = user;
    koma_error error;
    koma_path path = koma_path_format("%s", text);
    if (!*text && !unused_path(k, &path, &error)) return koma_refuse(k, "%s", error.message);
    if (self->phase == PHASE_CLOSED) return save_and_tell(self, path.text);
    self->next_screenshot = path;
    return true;
}

static void on_ready(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const drawing *self = user;
    koma_error error;
    if (self->screenshot.text[0] && !koma_file_check_place(self->screenshot.text, &error))
        koma_refuse(k, "%s", error.message);
}

static void on_finish(koma_engine *k, void *user, void *arg) {
    (void)arg;
    drawing *self = user;
    koma_error error;
    if (self->screenshot.text[0] && !save(self, self->screenshot.text, &error))
        koma_fail(k, "cannot save the screenshot: %s", error.message);
}

void koma_draw_captures_start(drawing *self) {
    koma_engine *k = self->k;
    koma_setting_add(k, &(koma_setting){"draw.screenshot", "Saves the last frame as this PNG file",
                                        .text = self->screenshot.text,
                                        .text_size = sizeof self->screenshot.text});
    koma_command_add(k,
                     &(koma_command){"screenshot", "Saves the window as a PNG: screenshot [FILE]",
                                     "F12", run_screenshot, self});
    koma_hook_add(k, KOMA_ON_READY, on_ready, self, 0);
    koma_hook_add(k, KOMA_ON_FRAME, on_frame, self, 0);
    koma_hook_add(k, KOMA_ON_FINISH, on_finish, self, 0);
}
