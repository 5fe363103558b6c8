if(NOT TARGET koma_part_reload)
  return()
endif()

# A real library for the tests to load, as BUILD_DIR/tests/reload/NAME.so, with definitions.
function(reload_library name source)
  koma_add_plugin(reload_${name} ${source})
  target_compile_definitions(reload_${name} PRIVATE ${ARGN})
  set_target_properties(reload_${name} PROPERTIES
    OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  set(reload_libraries ${reload_libraries} reload_${name} PARENT_SCOPE)
endfunction()

reload_library(first subject.c STEP=1)
reload_library(second subject.c STEP=10)
reload_library(grown subject.c STEP=10 GROWN)
reload_library(faulty subject.c STEP=100 FAULTY)
reload_library(bare subject.c STEP=1 BARE)
reload_library(bare_second subject.c STEP=10 BARE)
reload_library(bare_grown subject.c STEP=10 BARE GROWN)
foreach(name addon egg hen future halfway juggler old_table)
  reload_library(${name} guests.c GUEST=${name})
endforeach()

foreach(name crash host keep tasks watch)
  koma_test(reload_${name} ${name}.c)
  if(TARGET test_reload_${name})
    add_dependencies(test_reload_${name} ${reload_libraries})
  endif()
endforeach()

get_property(bundled GLOBAL PROPERTY KOMA_BUNDLED)
if(bundled)
  koma_test(reload_examples examples.c)
  if(TARGET test_reload_examples)
    add_dependencies(test_reload_examples ${bundled})
  endif()
endif()

if(UNIX AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_C_FLAGS MATCHES -fsanitize)
  add_test(NAME reload_project COMMAND ${CMAKE_COMMAND} -E env KOMA=$<TARGET_FILE:koma>
    sh ${CMAKE_CURRENT_SOURCE_DIR}/project.sh)
  set_tests_properties(reload_project PROPERTIES TIMEOUT 300)
endif()
