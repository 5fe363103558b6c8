# Recordings as a game's tests.

# koma_add_recordings(GAME FOLDER [OPTIONS option...]): a CTest test, GAME/NAME, for each NAME.krec
# in FOLDER, which runs `koma replay --verify` with the options. GAME is a koma_add_plugin target.
function(koma_add_recordings game folder)
  if(NOT TARGET koma::command)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" OPTIONS)
  cmake_path(ABSOLUTE_PATH folder)
  koma_recording_options(options ${game})
  file(GLOB files CONFIGURE_DEPENDS "${folder}/*.krec")
  foreach(file IN LISTS files)
    cmake_path(GET file STEM LAST_ONLY name)
    add_test(NAME "${game}/${name}"
      COMMAND koma::command replay $<TARGET_FILE:${game}> "${file}" --verify ${options} ${arg_OPTIONS})
    set_tests_properties("${game}/${name}" PROPERTIES LABELS recording)
  endforeach()
endfunction()

# koma_add_recipe(GAME FILE option...): has the target `recordings` make FILE afresh, by running the
# game headless with the options. For a bot's recording, which each change of the rules outdates.
function(koma_add_recipe game file)
  if(NOT TARGET koma::command)
    return()
  endif()
  cmake_path(ABSOLUTE_PATH file)
  cmake_path(GET file STEM LAST_ONLY name)
  cmake_path(GET file PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER "record_${game}_${name}" target)
  koma_recording_options(options ${game})
  add_custom_target(${target}
    COMMAND ${CMAKE_COMMAND} -E make_directory "${folder}"
    COMMAND koma::command run $<TARGET_FILE:${game}> --headless --record "${file}" ${options} ${ARGN}
    VERBATIM)
  if(NOT TARGET recordings)
    add_custom_target(recordings)
  endif()
  add_dependencies(recordings ${target})
endfunction()

# The options that find the game's assets.
function(koma_recording_options options game)
  set(${options} --set "game.folder=$<TARGET_PROPERTY:${game},SOURCE_DIR>" PARENT_SCOPE)
endfunction()
