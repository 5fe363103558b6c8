# The target `breakout_assets` makes the generated files in art/ and sound/ afresh. They are kept in
# the repository, so that a build needs neither these programs nor oggenc.
add_executable(breakout_paint EXCLUDE_FROM_ALL paint.c paint_bricks.c paint_pieces.c paint_scenery.c)
add_executable(breakout_compose EXCLUDE_FROM_ALL compose.c synth.c)
target_link_libraries(breakout_paint PRIVATE koma::koma)
target_link_libraries(breakout_compose PRIVATE koma::koma)
# A score leaves out what it does not use.
target_compile_options(breakout_compose PRIVATE -Wno-missing-field-initializers)

add_custom_target(breakout_assets
  COMMAND breakout_paint art
  COMMAND koma anim convert art/drone.anim.json --name drone_tables --out art/drone.anim.c
  COMMAND breakout_compose sound
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/..
  VERBATIM)
