// The pacer alone, in a plain SDL2 loop:
//
//     cc main.c $(pkg-config --cflags --libs koma-pacer sdl2) && ./a.out 144
#include <koma/pacer.h>

#include <SDL.h>

enum { WIDTH = 640, HEIGHT = 200 };

static bool quit_asked(void) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT) return true;
    return false;
}

static void draw(SDL_Renderer *renderer, int x) {
    SDL_SetRenderDrawColor(renderer, 26, 30, 41, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 95, 211, 141, 255);
    SDL_RenderFillRect(renderer, &(SDL_Rect){x, 0, 16, HEIGHT});
    SDL_RenderPresent(renderer);
}

int main(int argc, char **argv) {
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    char *rest = "";
    double hz = argc > 1 ? SDL_strtod(argv[1], &rest) : 60;
    koma_pacer pacer;
    if (*rest || !koma_pacer_init(&pacer, hz)) {
        SDL_Log("usage: %s [FRAMES-A-SECOND]", argv[0]);
        return 2;
    }

    for (unsigned frame = 0;; frame++) {
        bool on_time = koma_pacer_wait(&pacer);
        if (quit_asked()) break; // after the wait, so that input is fresh
        int x = (int)(frame * 4 % WIDTH);
        if (on_time) draw(renderer, x);
        if (x == WIDTH / 2) {
            char title[32];
            SDL_snprintf(title, sizeof title, "%.2f FPS", koma_pacer_fps(&pacer));
            SDL_SetWindowTitle(window, title);
        }
    }
    koma_pacer_close(&pacer);
    SDL_Quit();
    return 0;
}
