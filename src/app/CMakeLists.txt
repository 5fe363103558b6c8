koma_module(builtins SOURCES builtins.c)
target_include_directories(koma_part_builtins PRIVATE ${PROJECT_BINARY_DIR}/generated)

if(KOMA_HOSTED)
  koma_module(launch SOURCES launch.c load.c options.c)

  # A program that has a main of its own takes only run.c from this.
  add_library(koma_main STATIC main.c run.c)
  set_target_properties(koma_main PROPERTIES OUTPUT_NAME koma-main)
  target_link_libraries(koma_main PUBLIC koma_api)
  add_library(koma::main ALIAS koma_main)
endif()
