if(TARGET deps::sdl AND KOMA_OS STREQUAL posix)
  koma_bench(draw draw.c peers.c)
  target_link_libraries(bench_draw PRIVATE deps::sdl)
endif()
