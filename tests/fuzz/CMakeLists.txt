# A build of its own, with clang: see scripts/fuzz. Each fuzz_NAME.c has its seeds in seeds/NAME/.
cmake_minimum_required(VERSION 3.18)
project(winrate_fuzz LANGUAGES C)

get_filename_component(root ../.. ABSOLUTE)
set(WINRATE_PORTABLE ON CACHE BOOL "")
set(WINRATE_SANITIZE address,undefined,fuzzer-no-link CACHE STRING "")
add_subdirectory(${root} winrate EXCLUDE_FROM_ALL)

foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
  get_directory_property(value DIRECTORY ${root} ${property})
  set_directory_properties(PROPERTIES ${property} "${value}")
endforeach()

file(GLOB sources CONFIGURE_DEPENDS fuzz_*.c)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE winrate_core -fsanitize=fuzzer)
endforeach()
target_link_options(fuzz_replies PRIVATE LINKER:--wrap=supervisor_spawn,--wrap=poll)
