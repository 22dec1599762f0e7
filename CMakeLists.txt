cmake_minimum_required(VERSION 3.18)
project(winrate VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Tournament and strategy-evaluation harness for board games")

option(WINRATE_WERROR "Treat warnings as errors" OFF)
option(WINRATE_TESTS "Build the tests (needs cmocka and Python)" OFF)
option(WINRATE_PORTABLE "Leave out the AVX2 variants of the hot code" OFF)
set(WINRATE_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2")

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET sqlite3>=3.34 libcjson popt glib-2.0>=2.68)
pkg_check_modules(OPENBLAS REQUIRED openblas)

include_directories(${PROJECT_SOURCE_DIR})
include_directories(SYSTEM ${LIBRARIES_INCLUDE_DIRS} ${OPENBLAS_INCLUDE_DIRS})
add_compile_definitions(_GNU_SOURCE)
add_compile_options(
  -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla
  -Wno-missing-field-initializers # tables leave out what is zero
  -Wno-psabi           # wide bitboards pass by value only within one variant
  -fno-strict-aliasing # a State is read as its game's own struct
  -ffp-contract=off    # fused multiply-add would make games differ between CPUs
  -fno-math-errno      # lets square roots vectorise
  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(WINRATE_WERROR)
  add_compile_options(-Werror)
endif()
if(WINRATE_SANITIZE)
  add_compile_options(-g1 -O1 -fsanitize=${WINRATE_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${WINRATE_SANITIZE})
endif()

include(cmake/variants.cmake)
include(cmake/generated.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS engine/*.c strategies/*.c harness/*.c)
list(FILTER sources EXCLUDE REGEX "/harness/cli/main\\.c$")
add_variant_library(winrate_core ${sources} ${generated_sources})
target_link_libraries(winrate_core PUBLIC PkgConfig::LIBRARIES Threads::Threads m ${CMAKE_DL_LIBS})

add_executable(winrate harness/cli/main.c)
target_link_libraries(winrate PRIVATE winrate_core)

include(cmake/install.cmake)

if(WINRATE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
