if(NOT EMSCRIPTEN)
  return()
endif()

# Programs under Node.js, which see this machine's files.
add_link_options(-sNODERAWFS --pre-js=${CMAKE_CURRENT_SOURCE_DIR}/node.js -O1)

foreach(game breakout duel)
  if(NOT TARGET ${game})
    continue()
  endif()
  add_executable(verify_${game} verify.c ${PROJECT_SOURCE_DIR}/tools/koma/replay_verify.c)
  target_include_directories(verify_${game} PRIVATE ${PROJECT_SOURCE_DIR}/tools/koma)
  target_link_libraries(verify_${game} PRIVATE ${game} koma_run koma::static)
  get_target_property(folder ${game} SOURCE_DIR)
  file(GLOB recordings CONFIGURE_DEPENDS ${folder}/recordings/*.krec)
  foreach(recording IN LISTS recordings)
    cmake_path(GET recording STEM name)
    add_test(NAME ${game}/${name} COMMAND verify_${game} ${folder} ${recording})
    set_tests_properties(${game}/${name} PROPERTIES PASS_REGULAR_EXPRESSION "verified [0-9]+ ticks")
  endforeach()
endforeach()

koma_test(core_math ../core/math.c)
koma_test(task ../task/task.c)
add_executable(test_task_abi ../task/abi.c ../task/machine_hosted.c)
target_link_libraries(test_task_abi PRIVATE koma::static)
add_test(NAME task_abi COMMAND test_task_abi)
# Once a task has run, Emscripten no longer sees what main returns.
set_tests_properties(task task_abi PROPERTIES
  PASS_REGULAR_EXPRESSION "PASSED;ok +hash_is_the_same" FAIL_REGULAR_EXPRESSION "FAILED;Abort")

# It packs Breakout with this machine's own command, which `./dev test --target web` builds.
add_test(NAME browser COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/breakout.mjs
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/build)
set_tests_properties(browser PROPERTIES TIMEOUT 400 RUN_SERIAL ON)
