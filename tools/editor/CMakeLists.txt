# A library, so that `koma edit`, the tests and the benchmark run the same editor.
if(NOT TARGET koma_part_ui OR NOT TARGET koma_part_sprite)
  return()
endif()
file(GLOB sources CONFIGURE_DEPENDS model/*.c view/*.c)
add_library(koma_editor STATIC ${sources})
target_include_directories(koma_editor PUBLIC model view)
target_link_libraries(koma_editor PUBLIC koma::koma deps::cjson)
set_target_properties(koma_editor PROPERTIES OUTPUT_NAME editor) # it is no part of libkoma
