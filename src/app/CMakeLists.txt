koma_module(builtins SOURCES builtins.c)
target_include_directories(koma_part_builtins PRIVATE ${PROJECT_BINARY_DIR}/generated)

if(KOMA_HOSTED)
  koma_module(launch SOURCES build.c ini.c launch.c load.c options.c project.c)

  if(EMSCRIPTEN)
    add_library(koma_run OBJECT run.c system/web.c)
  else()
    add_library(koma_run OBJECT run.c system/${KOMA_OS}.c)
  endif()
  target_link_libraries(koma_run PUBLIC koma_api)

  add_library(koma_main STATIC main.c $<TARGET_OBJECTS:koma_run>)
  set_target_properties(koma_main PROPERTIES OUTPUT_NAME koma-main)
  target_link_libraries(koma_main PUBLIC koma_api)
  target_include_directories(koma_main PRIVATE ${PROJECT_BINARY_DIR}/generated)
  add_library(koma::main ALIAS koma_main)
endif()
