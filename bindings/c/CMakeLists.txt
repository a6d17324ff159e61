# The C API: sightline::c is the shared library, and sightline::c_static the static one.

# One unit, so that the engine is compiled once for both libraries.
add_library(sightline_c_objects OBJECT src/basics.cpp src/cells.cpp src/queries.cpp src/render.cpp src/scene.cpp
  src/sizes.cpp src/triangles.cpp src/visibility.cpp)
target_include_directories(sightline_c_objects PUBLIC include)
target_link_libraries(sightline_c_objects PRIVATE sightline::sightline $<TARGET_NAME_IF_EXISTS:sightline_warnings>)
set_target_properties(sightline_c_objects PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
if(EMSCRIPTEN AND SIGHTLINE_BUILD_JS)
  return()
endif()
set_target_properties(sightline_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(sightline_c SHARED $<TARGET_OBJECTS:sightline_c_objects>)
add_library(sightline_c_static STATIC $<TARGET_OBJECTS:sightline_c_objects>)
foreach(name IN ITEMS c c_static)
  add_library(sightline::${name} ALIAS sightline_${name})
  set_target_properties(sightline_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(sightline_${name} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
set_target_properties(sightline_c PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(NOT MSVC)
  set_target_properties(sightline_c_static PROPERTIES OUTPUT_NAME sightline_c)
endif()

# The standard library's templates are visible whatever the preset says.
if(APPLE)
  target_link_options(sightline_c PRIVATE "LINKER:-exported_symbol,_sl_*")
elseif(WIN32)
  # A list, since dllexport in the objects would make whatever links the static library export them too.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/sightline.h)
  file(READ include/sightline.h header)
  string(REGEX MATCHALL "\nSL_API [^(]+" exports "${header}")
  list(TRANSFORM exports REPLACE ".*[ *]" "")
  list(JOIN exports "\n" exports)
  file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\n${exports}\n")
  target_sources(sightline_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
  if(MINGW)
    target_link_options(sightline_c PRIVATE -static)  # So that it needs none of the compiler's DLLs.
  endif()
else()
  target_link_options(sightline_c PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()

# A C project does not link the C++ runtime unless it is told to.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES runtime)
target_link_libraries(sightline_c_static INTERFACE ${runtime})

if(SIGHTLINE_INSTALL)
  include(install.cmake)
endif()
if(SIGHTLINE_TEST_C)
  add_subdirectory(tests)
endif()
