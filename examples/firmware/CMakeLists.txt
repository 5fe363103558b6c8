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

koma_firmware(firmware firmware.c)
