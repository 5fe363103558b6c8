# A project that uses an installed engine.
cmake_minimum_required(VERSION 3.21)
project(finding LANGUAGES C)
find_package(koma 0.1 REQUIRED)

foreach(library koma static)
  add_executable(engine_${library} engine.c)
  target_link_libraries(engine_${library} PRIVATE koma::${library})
endforeach()
add_executable(pacer pacer.c)
target_link_libraries(pacer PRIVATE koma::pacer)
