cmake_minimum_required(VERSION 3.21)
project(storm LANGUAGES C)
find_package(koma REQUIRED)

koma_add_plugin(storm storm.c)
target_include_directories(storm PRIVATE ${KOMA_PREFIX}/share/koma/examples/breakout/include)
