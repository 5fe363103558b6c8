# The libraries that we build on, each as a target named deps::NAME.

# Header-only libraries serve every target, so cross builds take the host's copy. They get a folder
# of their own, because the host's other headers must not reach a cross compiler.
function(koma_header_dependency name header)
  find_path(KOMA_${name}_DIR ${header} PATHS /usr/include /usr/local/include /opt/homebrew/include
    PATH_SUFFIXES ${name} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(GLOB headers ${KOMA_${name}_DIR}/${name}*.h)
  file(COPY ${headers} DESTINATION ${PROJECT_BINARY_DIR}/deps/${name})
  add_library(deps::${name} INTERFACE IMPORTED)
  target_include_directories(deps::${name} INTERFACE ${PROJECT_BINARY_DIR}/deps/${name})
endfunction()

# Defines deps::NAME if pkg-config finds the package. Cross builds go without.
function(koma_package_dependency name package)
  if(CMAKE_CROSSCOMPILING)
    return()
  endif()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(KOMA_${name} REQUIRED IMPORTED_TARGET ${package})
  add_library(deps::${name} ALIAS PkgConfig::KOMA_${name})
endfunction()

koma_header_dependency(xxhash xxhash.h)
if(KOMA_HOSTED)
  find_package(Threads REQUIRED)
  koma_header_dependency(stb stb_image.h)
  koma_package_dependency(sdl sdl2)
  koma_package_dependency(cjson libcjson)
  koma_package_dependency(zlib zlib)
endif()
if(KOMA_TESTS)
  koma_package_dependency(cmocka cmocka)
endif()
