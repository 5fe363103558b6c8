# The pacer is part of libkoma, and a library of its own that needs only libc.
set(sources meter.c pacer.c rate.c schedule.c waiter.c)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(APPEND sources system/linux.c)
elseif(APPLE)
  list(APPEND sources system/macos.c)
else()
  list(APPEND sources system/${KOMA_OS}.c)
endif()
if(KOMA_OS STREQUAL posix AND NOT APPLE)
  list(APPEND sources system/posix_clock.c)
endif()
koma_module(pacer SOURCES ${sources})

add_library(koma_pacer STATIC $<TARGET_OBJECTS:koma_part_pacer>)
set_target_properties(koma_pacer PROPERTIES OUTPUT_NAME koma-pacer)
target_include_directories(koma_pacer INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
add_library(koma::pacer ALIAS koma_pacer)
