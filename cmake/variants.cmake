# Compiles NAME.cpu.c once a CPU level, and NAME.bits.c once a CPU level and bitboard width.
# NAME.plugin.c is a plug-in that is built in: it is compiled like a .cpu.c file, as NAME_plugin.
# engine/base/variant.h picks among the copies at run time.

set(cpu_levels portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT WINRATE_PORTABLE)
  list(APPEND cpu_levels avx2)
  add_compile_definitions(HAS_AVX2_VARIANTS)
endif()
set(avx2_options -mavx2 -mbmi -mbmi2 -mpopcnt -mlzcnt)

add_compile_options(-idirafter${PROJECT_SOURCE_DIR}/engine) # for <winrate.h>

function(add_variant library suffix cpu pattern)
  list(FILTER ARGN INCLUDE REGEX ${pattern})
  if(ARGN)
    add_library(${library}_${suffix} OBJECT ${ARGN})
    target_compile_definitions(${library}_${suffix} PRIVATE VARIANT_SUFFIX=${suffix})
    if(suffix MATCHES "^wide")
      target_compile_definitions(${library}_${suffix} PRIVATE BITS_WIDE)
    endif()
    target_compile_options(${library}_${suffix} PRIVATE ${${cpu}_options})
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${library}_${suffix}>)
  endif()
endfunction()

function(add_variant_library library)
  set(plain ${ARGN})
  list(FILTER plain EXCLUDE REGEX "\\.(bits|cpu|plugin)\\.c$")
  foreach(source IN LISTS ARGN)
    if(source MATCHES "([^/]*)\\.plugin\\.c$")
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS
        "-include;engine/base/variant.h;-Dwinrate_plugin=VARIANT(${CMAKE_MATCH_1}_plugin)")
    endif()
  endforeach()
  add_library(${library} STATIC ${plain})
  foreach(cpu IN LISTS cpu_levels)
    add_variant(${library} ${cpu} ${cpu} "\\.(cpu|plugin)\\.c$" ${ARGN})
    add_variant(${library} narrow_${cpu} ${cpu} "\\.bits\\.c$" ${ARGN})
    add_variant(${library} wide_${cpu} ${cpu} "\\.bits\\.c$" ${ARGN})
  endforeach()
endfunction()
