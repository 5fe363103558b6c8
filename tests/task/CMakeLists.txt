if(NOT TARGET koma_part_task)
  return()
endif()

if(KOMA_HOSTED)
  koma_test(task task.c)
  koma_test(task_model model.c)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    koma_test(task_mappings mappings.c)
  endif()
  add_executable(test_task_abi abi.c machine_hosted.c)
  target_link_libraries(test_task_abi PRIVATE koma::koma)
  add_test(NAME task_abi COMMAND test_task_abi)
  return()
endif()

koma_firmware(task_abi abi.c machine_bare.c)
koma_firmware_test(task_abi mps2-an385)

# The same with an FPU, for which the plugin is compiled again. softfp links with the M3's library.
get_target_property(sources koma_part_task SOURCES)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/plugins/task/)
set(fpu -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=softfp)
koma_firmware(task_abi_fpu abi.c machine_bare.c ${sources})
target_compile_options(task_abi_fpu PRIVATE ${fpu} -fno-lto)
target_compile_definitions(task_abi_fpu PRIVATE KOMA_TASK_CANARIES=1)
target_include_directories(task_abi_fpu PRIVATE ${PROJECT_SOURCE_DIR}/plugins/task)
koma_firmware_test(task_abi_fpu mps2-an386)

koma_firmware_test(firmware mps2-an385)
set_tests_properties(firmware PROPERTIES PASS_REGULAR_EXPRESSION "green.press.red.beep.beep.beep")
add_test(NAME firmware_fits_in_24_kb COMMAND sh -c
  "arm-none-eabi-size $<TARGET_FILE:firmware> | awk 'END { print; exit NR != 2 || $1 + $2 > 24576 }'")
