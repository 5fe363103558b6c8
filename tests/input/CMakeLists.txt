koma_test(input_actions actions.c)
koma_test(input_bindings bindings.c)
koma_test(input_posts posts.c)
koma_test(input_keys keys.c)

if(TARGET koma_part_sdl AND TARGET deps::cmocka)
  koma_sdl_test(input_sdl sdl.c)
endif()
