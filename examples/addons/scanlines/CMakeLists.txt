cmake_minimum_required(VERSION 3.21)
project(scanlines LANGUAGES C)
find_package(koma REQUIRED)

koma_add_plugin(scanlines scanlines.c)
