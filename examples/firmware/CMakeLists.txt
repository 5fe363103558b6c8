if(KOMA_HOSTED)
  return()
endif()

# koma_firmware(NAME source...): a program for Arm's MPS2 boards, which QEMU emulates.
function(koma_firmware name)
  set(board ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/board)
  add_executable(${name} ${ARGN} ${board}/board.c)
  target_include_directories(${name} PRIVATE ${board})
  target_link_libraries(${name} PRIVATE koma::static)
  target_link_options(${name} PRIVATE -nostartfiles -T${board}/mps2.ld)
endfunction()

# koma_firmware_test(NAME MACHINE): runs it in QEMU, on virtual time.
function(koma_firmware_test name machine)
  add_test(NAME ${name} COMMAND qemu-system-arm -M ${machine} -semihosting -nic none -display none
    -icount shift=4,sleep=off -kernel $<TARGET_FILE:${name}>)
  set_tests_properties(${name} PROPERTIES TIMEOUT 60)
endfunction()

koma_firmware(firmware firmware.c board/tiny_libc.c)
# Left to itself, the compiler would turn these loops back into calls of the functions they are.
set_source_files_properties(board/tiny_libc.c PROPERTIES COMPILE_OPTIONS "-ffreestanding;-fno-lto")

koma_firmware(breakout_firmware breakout.c)
target_link_libraries(breakout_firmware PRIVATE breakout_simulation)
set(recording ${PROJECT_SOURCE_DIR}/examples/breakout/recordings/bot.krec)
set_source_files_properties(breakout.c PROPERTIES
  COMPILE_DEFINITIONS RECORDING="${recording}" OBJECT_DEPENDS ${recording})
koma_firmware_test(breakout_firmware mps2-an385)

# Converting takes the command of the machine that builds.
find_program(KOMA_HOST_COMMAND koma HINTS ${PROJECT_SOURCE_DIR}/build/bin)
if(NOT KOMA_HOST_COMMAND)
  message(WARNING "Leaving out fighter_firmware: `./dev build` has not made the koma command")
  return()
endif()
set(duel ${PROJECT_SOURCE_DIR}/examples/duel)
add_custom_command(OUTPUT hero.c
  COMMAND ${KOMA_HOST_COMMAND} anim convert ${duel}/hero.anim.json --name hero_set --out hero.c
  DEPENDS ${KOMA_HOST_COMMAND} ${duel}/hero.anim.json ${duel}/art/hero.json VERBATIM)
koma_firmware(fighter_firmware fighter.c hero.c)
koma_firmware_test(fighter_firmware mps2-an385)
set_tests_properties(fighter_firmware PROPERTIES
  PASS_REGULAR_EXPRESSION "walk.run.idle.the thrust moved the hero")
