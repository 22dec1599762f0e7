# Sources made at build time: the build's identity, and the files that the program embeds.

file(GLOB_RECURSE hashed CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     engine/*.[ch] strategies/*.[ch] harness/*.[ch])
list(TRANSFORM hashed PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE hashed_paths)
set(generated_sources ${PROJECT_BINARY_DIR}/version.c)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/version.c
  COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} "-DSOURCES=${hashed}"
          -DOUTPUT=${PROJECT_BINARY_DIR}/version.c -P cmake/write_version.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DEPENDS ${hashed_paths} cmake/write_version.cmake CMakeLists.txt VERBATIM)

# harness/output/page/page.css becomes `const char embedded_page_css[]`.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS harness/*.html harness/*.css harness/*.js harness/*.sql
     harness/*.sh)
foreach(path engine/winrate.h examples/plugins/game.c examples/plugins/strategy.c)
  list(APPEND embedded ${PROJECT_SOURCE_DIR}/${path})
endforeach()
foreach(path IN LISTS embedded)
  get_filename_component(name ${path} NAME)
  string(MAKE_C_IDENTIFIER embedded_${name} symbol)
  add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/${symbol}.c
    COMMAND ${CMAKE_COMMAND} -DINPUT=${path} -DSYMBOL=${symbol}
            -DOUTPUT=${PROJECT_BINARY_DIR}/${symbol}.c -P ${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake
    DEPENDS ${path} cmake/write_embedded.cmake VERBATIM)
  list(APPEND generated_sources ${PROJECT_BINARY_DIR}/${symbol}.c)
endforeach()
