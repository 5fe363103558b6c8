# A project that takes the engine from git.
cmake_minimum_required(VERSION 3.21)
project(fetching LANGUAGES C)

include(FetchContent)
FetchContent_Declare(koma GIT_REPOSITORY "${URL}" GIT_TAG "${COMMIT}")
FetchContent_MakeAvailable(koma)

koma_add_executable(fetched ${koma_SOURCE_DIR}/examples/hello/hello.c)
