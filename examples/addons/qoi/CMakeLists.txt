cmake_minimum_required(VERSION 3.21)
project(qoi LANGUAGES C)
find_package(koma REQUIRED)

koma_add_plugin(qoi qoi.c)
