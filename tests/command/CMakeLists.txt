if(NOT TARGET koma_part_sdl OR NOT KOMA_EXAMPLES OR CMAKE_CROSSCOMPILING OR NOT UNIX)
  return()
endif()
foreach(name dev run)
  add_test(NAME command_${name}
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh $<TARGET_FILE:koma>)
  set_tests_properties(command_${name} PROPERTIES TIMEOUT 120)
endforeach()
