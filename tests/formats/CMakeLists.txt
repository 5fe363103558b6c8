if(NOT TARGET deps::cmocka OR NOT TARGET deps::cjson OR NOT TARGET deps::zlib)
  return()
endif()
koma_test(formats_image image.c)
target_link_libraries(test_formats_image PRIVATE deps::zlib)
koma_test(formats_json json.c)
target_link_libraries(test_formats_json PRIVATE deps::cjson)

# Few machines have a locale with a decimal comma installed, so the test gets one of its own.
find_program(KOMA_LOCALEDEF localedef)
if(KOMA_LOCALEDEF AND EXISTS /usr/share/i18n/locales/de_DE AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT de_DE/LC_NUMERIC
    COMMAND ${KOMA_LOCALEDEF} -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/de_DE)
  target_sources(test_formats_json PRIVATE de_DE/LC_NUMERIC)
  set_tests_properties(formats_json PROPERTIES ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()
