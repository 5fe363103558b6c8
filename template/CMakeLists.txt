cmake_minimum_required(VERSION 3.21)
project(new_game LANGUAGES C)
find_package(koma REQUIRED)

set(sources game.c)
add_compile_options(-Wall -Wextra -Werror=implicit-function-declaration)

# What `koma run` loads.
koma_add_plugin(new_game ${sources})

# The same source as one program, with its files beside it. `koma pack` makes a folder to release.
koma_add_executable(new_game_program ${sources})
foreach(name koma.ini art)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${PROJECT_BINARY_DIR}/${name} SYMBOLIC COPY_ON_ERROR)
endforeach()

# The bot plays for a minute, and its recording must play back to the same hashes. So must each
# recording that you keep in tests/.
enable_testing()
koma_recording_options(options new_game)
add_test(NAME record COMMAND koma::command run $<TARGET_FILE:new_game> ${options}
  --headless --ticks 3600 --set new_game.bot=true --record bot.krec)
add_test(NAME replay COMMAND koma::command replay $<TARGET_FILE:new_game> bot.krec --verify ${options})
set_tests_properties(record PROPERTIES FIXTURES_SETUP bot)
set_tests_properties(replay PROPERTIES FIXTURES_REQUIRED bot)
koma_add_recordings(new_game tests)
