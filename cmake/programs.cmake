# What the project's own programs share. None of it reaches a user's targets.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
# As an expression, so that no generator adds a folder for the configuration.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)

find_package(Threads QUIET)
include(${CMAKE_CURRENT_LIST_DIR}/peers.cmake)
if(SIGHTLINE_BUILD_TESTS AND NOT TARGET box2d::box2d)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tests/adapters/find_box2d3)
endif()
sightline_find_box2d()
if(box2d_lack AND SIGHTLINE_BUILD_TESTS)
  sightline_leave_out("the tests of the Box2D mirror" "${box2d_lack}")
endif()

add_library(sightline_warnings INTERFACE)
if(MSVC)
  target_compile_options(sightline_warnings INTERFACE /W4 $<$<BOOL:${SIGHTLINE_WERROR}>:/WX>)
else()
  target_compile_options(sightline_warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow $<$<BOOL:${SIGHTLINE_WERROR}>:-Werror>)
endif()

add_library(sightline_program INTERFACE)
target_link_libraries(sightline_program INTERFACE sightline::sightline sightline_warnings)
target_include_directories(sightline_program INTERFACE ${PROJECT_SOURCE_DIR}/examples)

function(sightline_add_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE sightline_program)
endfunction()

# Beside the tests, programs share one build of the engine, which checks its invariants.
if(SIGHTLINE_BUILD_TESTS)
  option(SIGHTLINE_TEST_ASSERTS "Check the engine's invariants in the tests" ON)
  add_library(sightline_checked STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/compiled.cpp)
  target_link_libraries(sightline_checked PUBLIC sightline_program)
  target_compile_definitions(sightline_checked PUBLIC SIGHTLINE_SEPARATE_COMPILATION
    $<$<BOOL:${SIGHTLINE_TEST_ASSERTS}>:SIGHTLINE_ENABLE_ASSERTS>)
endif()

function(sightline_add_checked_program name)
  sightline_add_program(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE $<TARGET_NAME_IF_EXISTS:sightline_checked>)
endfunction()

# For a program that includes levels/read.hpp. The JSON readers are built once.
function(sightline_link_readers program)
  if(NOT TARGET sightline_readers)
    sightline_need_json()
    add_library(sightline_readers STATIC EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/levels/read_tabletop.cpp)
    target_link_libraries(sightline_readers PRIVATE sightline_program nlohmann_json::nlohmann_json)
    # nlohmann-json refuses a number that overflows by asking whether it is finite.
    target_compile_options(sightline_readers PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-finite-math-only>)
    if(SIGHTLINE_BUILD_FUZZERS)
      target_compile_options(sightline_readers PRIVATE -fsanitize=fuzzer-no-link)
      target_link_options(sightline_readers INTERFACE -fsanitize=fuzzer-no-link)
    endif()
  endif()
  target_link_libraries(${program} PRIVATE sightline_readers)
endfunction()
