if(KOMA_SDL_VERSION EQUAL 2 AND NOT EMSCRIPTEN)
  add_executable(sdl_pacer main.c)
  target_link_libraries(sdl_pacer PRIVATE koma::pacer deps::sdl)
endif()
