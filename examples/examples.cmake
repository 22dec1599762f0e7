# Builds winrate-example: the program with the game and the strategy of examples/extend. They are
# entered in copies of the two tables, so that the real program stays without them.

function(extend_table table type name)
  set(source ${PROJECT_SOURCE_DIR}/${table})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  string(REGEX REPLACE "(static const ${type} \\*const [a-z]+\\[\\] = {[^}]*)}"
         "extern const ${type} ${name};\n\\1&${name}}" text "${text}")
  file(CONFIGURE OUTPUT example/${table} CONTENT "${text}" @ONLY)
  target_sources(winrate-example PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/example/${table})
endfunction()

add_executable(winrate-example
  ${PROJECT_SOURCE_DIR}/harness/cli/main.c
  ${CMAKE_CURRENT_LIST_DIR}/extend/chomp.c
  ${CMAKE_CURRENT_LIST_DIR}/extend/sampler.c
  "$<FILTER:$<TARGET_OBJECTS:winrate_core>,EXCLUDE,/(games|strategies)\\.c\\.o$>")
extend_table(engine/games.c GameType chomp_type)
extend_table(strategies/strategies.c Strategy sampler_strategy)
target_link_libraries(winrate-example PRIVATE winrate_core)
set_target_properties(winrate-example PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
