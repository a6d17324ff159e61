# A user's project. HOW says how it gets Sightline.
cmake_minimum_required(VERSION 3.21)
project(game CXX)

# An engine that has its own glm, which Sightline must then use.
if(OWN_GLM)
  add_library(glm INTERFACE)
  target_compile_definitions(glm INTERFACE ENGINE_GLM)
  set(CMAKE_DISABLE_FIND_PACKAGE_glm ON)
  set(FETCHCONTENT_FULLY_DISCONNECTED ON)
endif()

# An engine that fetches its own glm, from GLM_ARCHIVE, declared before or after Sightline is added.
include(FetchContent)
if(DECLARE_GLM STREQUAL "before")
  FetchContent_Declare(glm URL ${GLM_ARCHIVE})
endif()

if(HOW STREQUAL "find_package")
  find_package(sightline 1.1 REQUIRED)
elseif(HOW STREQUAL "fetch")
  FetchContent_Declare(sightline GIT_REPOSITORY file://${SOURCE} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(sightline)
else()
  add_subdirectory(${SOURCE} sightline)
endif()
if(TARGET sightline_program)
  message(FATAL_ERROR "Sightline's own programs were built as part of a user's project")
endif()

if(DECLARE_GLM)
  FetchContent_Declare(glm URL ${GLM_ARCHIVE})
  FetchContent_MakeAvailable(glm)
  if(NOT TARGET glm::glm)
    message(FATAL_ERROR "Sightline took the place of the project's own declaration of glm")
  endif()
endif()

add_executable(game main.cpp)
set(LIBRARY sightline CACHE STRING "sightline or compiled")
target_link_libraries(game PRIVATE sightline::${LIBRARY})
target_compile_definitions(game PRIVATE $<$<BOOL:${OWN_GLM}${DECLARE_GLM}>:EXPECT_ENGINE_GLM>)
