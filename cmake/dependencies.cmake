# Each dependency is an existing target, else an installed package, else a pinned download.

include(FetchContent)
include(${CMAKE_CURRENT_LIST_DIR}/glm_target.cmake)

function(sightline_need_glm)
  sightline_existing_glm(found)
  if(NOT found)
    find_package(glm CONFIG QUIET)
    sightline_existing_glm(found)
  endif()
  # A parent project may yet bring its own glm, so a download waits for its end, unless the install rules need it now.
  if(found OR SIGHTLINE_INSTALL)
    sightline_link_glm()
  else()
    cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL sightline_link_glm)
  endif()
endfunction()

function(sightline_link_glm)
  sightline_existing_glm(found)
  if(NOT found)
    sightline_download_glm()
    set(found sightline_glm)
  endif()
  target_link_libraries(sightline INTERFACE $<BUILD_INTERFACE:${found}>)
endfunction()

# Makes the target sightline_glm. The name "glm" is left to the user, since FetchContent heeds only a name's first use.
function(sightline_download_glm)
  if(FETCHCONTENT_SOURCE_DIR_GLM AND NOT FETCHCONTENT_SOURCE_DIR_SIGHTLINE_GLM)
    set(FETCHCONTENT_SOURCE_DIR_SIGHTLINE_GLM ${FETCHCONTENT_SOURCE_DIR_GLM})
  endif()
  # Only the headers are wanted, so SOURCE_SUBDIR names a folder with no build script.
  FetchContent_Declare(sightline_glm GIT_REPOSITORY https://github.com/g-truc/glm.git GIT_TAG 1.0.1 GIT_SHALLOW ON
    SOURCE_SUBDIR headers-only)
  FetchContent_MakeAvailable(sightline_glm)
  add_library(sightline_glm INTERFACE)
  target_include_directories(sightline_glm SYSTEM INTERFACE ${sightline_glm_SOURCE_DIR})
endfunction()

# Keeps our warnings out of a downloaded library's headers. FetchContent's own SYSTEM option needs CMake 3.25.
function(sightline_mark_as_system target)
  get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
  set_target_properties(${target} PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${folders}")
endfunction()

function(sightline_need_catch2)
  if(NOT TARGET Catch2::Catch2)
    find_package(Catch2 CONFIG QUIET)
  endif()
  if(NOT TARGET Catch2::Catch2)
    FetchContent_Declare(Catch2 GIT_REPOSITORY https://github.com/catchorg/Catch2.git GIT_TAG v3.7.1 GIT_SHALLOW ON)
    FetchContent_MakeAvailable(Catch2)
    sightline_mark_as_system(Catch2)
    # Below C++17 it leaves out what prints a string_view, which some compilers' default would do.
    target_compile_features(Catch2 PRIVATE cxx_std_20)
  endif()
endfunction()

function(sightline_need_benchmark)
  if(NOT TARGET benchmark::benchmark)
    find_package(benchmark CONFIG QUIET)
  endif()
  if(NOT TARGET benchmark::benchmark)
    set(BENCHMARK_ENABLE_TESTING OFF CACHE BOOL "")
    set(BENCHMARK_ENABLE_INSTALL OFF CACHE BOOL "")
    set(BENCHMARK_ENABLE_WERROR OFF CACHE BOOL "")
    FetchContent_Declare(benchmark GIT_REPOSITORY https://github.com/google/benchmark.git GIT_TAG v1.9.1 GIT_SHALLOW ON)
    FetchContent_MakeAvailable(benchmark)
    sightline_mark_as_system(benchmark)
  endif()
endfunction()
