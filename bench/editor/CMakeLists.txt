if(TARGET koma_editor AND TARGET koma_part_sdl AND UNIX)
  koma_bench(editor editor.c)
  target_link_libraries(bench_editor PRIVATE koma_editor)
endif()
