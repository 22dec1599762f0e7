# test_*.c and test_*.py are tests. bench_*.c, fit_*.c and mock_*.c are programs of their own; fuzz/
# has its own build, and the program compiles plugins/ itself.
# Every other C file (helpers, slow twins) is shared by them all.

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_compile_definitions(SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER sources EXCLUDE REGEX "^(fuzz|plugins)/")
set(programs ${sources})
list(FILTER programs INCLUDE REGEX "/(test|bench|fit|mock)_[^/]*$")
list(REMOVE_ITEM sources ${programs})

add_variant_library(test_support ${sources})
target_link_libraries(test_support PUBLIC winrate_core PkgConfig::CMOCKA)

function(add_reported_test name)
  add_test(NAME ${name} COMMAND Python3::Interpreter
           ${CMAKE_CURRENT_SOURCE_DIR}/support/report_skips.py ${ARGN})
  # The sanitizers cannot follow GLib's own allocator, and TSan would keep each supervisor for a
  # second after its program.
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT
    "G_DEBUG=fatal-criticals;G_SLICE=always-malloc;TSAN_OPTIONS=atexit_sleep_ms=0")
endfunction()

foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  if(name MATCHES "^test_")
    add_reported_test(${name} $<TARGET_FILE:${name}>)
  endif()
endforeach()

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_reported_test(${name}_py ${Python3_EXECUTABLE} -B -m unittest discover --verbose
                    -s ${CMAKE_CURRENT_SOURCE_DIR}/harness -p ${name}.py)
  set_property(TEST ${name}_py APPEND PROPERTY ENVIRONMENT
    "WINRATE=$<TARGET_FILE:winrate>;WINRATE_SANITIZE=${WINRATE_SANITIZE};PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support")
endforeach()
