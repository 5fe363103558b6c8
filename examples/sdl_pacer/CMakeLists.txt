if(TARGET deps::sdl)
  add_executable(sdl_pacer main.c)
  target_link_libraries(sdl_pacer PRIVATE koma::pacer deps::sdl)
endif()
