# Its peers are SDL2's, which cannot share a process with SDL3.
if(KOMA_SDL_VERSION EQUAL 2 AND KOMA_OS STREQUAL posix)
  koma_bench(draw draw.c peers.c)
  target_link_libraries(bench_draw PRIVATE deps::sdl)
endif()
