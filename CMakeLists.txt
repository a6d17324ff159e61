cmake_minimum_required(VERSION 3.21)

file(STRINGS include/sightline/version.hpp version_lines REGEX "^#define SIGHTLINE_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_numbers "${version_lines}")
list(JOIN version_numbers "." version)
project(sightline VERSION ${version} DESCRIPTION "Exact 2D ray casting and visibility polygons" LANGUAGES CXX)

option(SIGHTLINE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SIGHTLINE_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(SIGHTLINE_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SIGHTLINE_BUILD_C "Build the C API's libraries" OFF)
option(SIGHTLINE_BUILD_JS "Build the npm package under Emscripten, or else the native program that checks it" OFF)
option(SIGHTLINE_TEST_C "Build the C API's tests" OFF)
option(SIGHTLINE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(SIGHTLINE_WERROR "Treat warnings in the tests, examples and benchmarks as errors" OFF)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)

add_library(sightline INTERFACE)
add_library(sightline::sightline ALIAS sightline)
target_compile_features(sightline INTERFACE cxx_std_20)
target_include_directories(sightline INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# An unoptimized unit that holds the engine has more sections than a plain Windows object can. Clang sees to that itself.
target_compile_options(sightline INTERFACE
  $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/bigobj>
  $<$<AND:$<PLATFORM_ID:Windows>,$<COMPILE_LANG_AND_ID:CXX,GNU>>:-Wa,-mbig-obj>)
sightline_need_glm()
include(cmake/compiled_target.cmake)

if(SIGHTLINE_INSTALL)
  include(cmake/install.cmake)
endif()

if(SIGHTLINE_BUILD_TESTS OR SIGHTLINE_BUILD_EXAMPLES OR SIGHTLINE_BUILD_BENCHMARKS OR SIGHTLINE_BUILD_JS
    OR SIGHTLINE_TEST_C)
  include(cmake/programs.cmake)
endif()
if(SIGHTLINE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(SIGHTLINE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(SIGHTLINE_BUILD_TESTS OR SIGHTLINE_TEST_C)
  enable_testing()
endif()
if(SIGHTLINE_BUILD_TESTS)
  add_subdirectory(tests)
endif()
if(SIGHTLINE_BUILD_C OR (SIGHTLINE_BUILD_JS AND EMSCRIPTEN))
  add_subdirectory(bindings/c)
endif()
if(SIGHTLINE_BUILD_JS)
  add_subdirectory(bindings/js)
endif()
