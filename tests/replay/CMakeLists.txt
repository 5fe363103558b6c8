if(NOT TARGET deps::cmocka OR NOT TARGET koma_part_replay)
  return()
endif()
add_library(toy_game OBJECT games/toy.c)
target_link_libraries(toy_game PUBLIC koma_api)
target_include_directories(toy_game INTERFACE .)

foreach(name recording rewind)
  koma_test(replay_${name} ${name}.c)
  target_link_libraries(test_replay_${name} PRIVATE toy_game)
endforeach()
if(TARGET koma_part_task)
  koma_test(replay_tasks tasks.c)
endif()

if(NOT TARGET koma OR CMAKE_CROSSCOMPILING OR NOT UNIX)
  return()
endif()
koma_add_plugin(toy games/toy.c)
add_test(NAME replay_command
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/command.sh $<TARGET_FILE:koma> $<TARGET_FILE:toy>)
koma_add_recordings(toy samples)

# The kept sample must play alike whichever compiler built the game, at any optimisation.
foreach(compiler gcc clang)
  find_program(KOMA_${compiler} ${compiler})
  if(NOT KOMA_${compiler} OR CMAKE_C_FLAGS MATCHES -fsanitize)
    continue()
  endif()
  foreach(level O0 O2)
    set(library ${CMAKE_CURRENT_BINARY_DIR}/toy-${compiler}-${level}.so)
    add_custom_command(OUTPUT ${library}
      COMMAND ${KOMA_${compiler}} -${level} -march=native -shared -fPIC
        "$<TARGET_PROPERTY:koma_api,INTERFACE_COMPILE_OPTIONS>" -I${PROJECT_SOURCE_DIR}/include
        ${CMAKE_CURRENT_SOURCE_DIR}/games/toy.c $<TARGET_FILE:koma_shared> -o ${library}
      DEPENDS toy COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(toy_${compiler}_${level} ALL DEPENDS ${library})
    add_test(NAME replay_${compiler}_${level} COMMAND koma replay ${library}
      ${CMAKE_CURRENT_SOURCE_DIR}/samples/format-1.krec --verify --set toy.poison=on)
  endforeach()
endforeach()
