cmake_minimum_required(VERSION 3.21)

file(STRINGS include/sightline/version.hpp version_lines REGEX "^#define SIGHTLINE_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_numbers "${version_lines}")
list(JOIN version_numbers "." version)
project(sightline VERSION ${version} DESCRIPTION "Exact 2D ray casting and visibility polygons" LANGUAGES CXX)

option(SIGHTLINE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SIGHTLINE_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(SIGHTLINE_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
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
sightline_need_glm()
include(cmake/compiled_target.cmake)

if(SIGHTLINE_INSTALL)
  include(cmake/install.cmake)
endif()

if(SIGHTLINE_BUILD_TESTS OR SIGHTLINE_BUILD_EXAMPLES OR SIGHTLINE_BUILD_BENCHMARKS)
  include(cmake/programs.cmake)
endif()
if(SIGHTLINE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(SIGHTLINE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(SIGHTLINE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
