koma_test(input_actions actions.c)
koma_test(input_bindings bindings.c)
koma_test(input_posts posts.c)
koma_test(input_keys keys.c)

if(TARGET koma_part_sdl AND TARGET deps::cmocka)
  koma_test(input_sdl sdl.c)
  target_link_libraries(test_input_sdl PRIVATE deps::sdl)
endif()
