sightline_need_catch2()

option(SIGHTLINE_TEST_EXAMPLES "Test the examples' map readers too, which need exceptions" ON)

# Each group is compiled as one unit, since compiling the library again for each file would take most of the time.
set(unit_tests
  geometry/closest_hit_test.cpp geometry/grid_test.cpp geometry/intersect_test.cpp geometry/detail/predicates_test.cpp
  geometry/detail/trigonometry_test.cpp
  detail/mesh/sketch_test.cpp detail/mesh/triangulation_test.cpp detail/tree/box_tree_test.cpp
  scene/detail/change_map_test.cpp scene/detail/generations_test.cpp scene/scene_test.cpp scene/proximity_test.cpp
  scene/detail/tile_map_test.cpp
  query/detail/hit_point_test.cpp query/gaps_test.cpp query/raycast_test.cpp query/solids_test.cpp
  query/cast_circle_test.cpp query/nearby_test.cpp visibility/cover_test.cpp visibility/side_test.cpp
  visibility/spread_test.cpp query/tops_test.cpp visibility/sun_test.cpp
  scene/detail/differences_test.cpp scene/detail/joints_test.cpp scene/detail/rings_test.cpp
  visibility/exact_test.cpp visibility/many_lights_test.cpp visibility/penetration_test.cpp
  visibility/perception_test.cpp visibility/region_test.cpp visibility/sampling_test.cpp)
set(other_tests
  render/far_side_test.cpp render/fog_test.cpp render/lit_faces_test.cpp render/messy_faces_test.cpp
  render/round_faces_test.cpp render/soft_light_test.cpp render/steady_light_test.cpp render/sloping_light_test.cpp
  render/split_faces_test.cpp render/triangles_test.cpp
  render/cell_set_test.cpp render/saved_cells_test.cpp render/team_sight_test.cpp
  properties/allocation_test.cpp properties/bad_input_test.cpp properties/limits_test.cpp
  properties/moved_from_test.cpp properties/out_of_memory_test.cpp properties/random_edits_test.cpp)
set(near_tie_tests
  near_ties/cone_test.cpp near_ties/corridor_test.cpp near_ties/coverage_test.cpp near_ties/filter_test.cpp
  near_ties/outline_test.cpp near_ties/ray_test.cpp near_ties/sampling_test.cpp near_ties/sight_test.cpp)
if(TARGET box2d::box2d)
  list(APPEND unit_tests adapters/box2d_test.cpp)
endif()
if(SIGHTLINE_TEST_EXAMPLES)
  list(APPEND other_tests examples/readers_test.cpp examples/tabletop_test.cpp)
endif()

sightline_add_checked_program(sightline_tests ${unit_tests} ${other_tests} ${near_tie_tests} support/allocations.cpp)
set_target_properties(sightline_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${unit_tests} PROPERTIES UNITY_GROUP units)
set_source_files_properties(${other_tests} PROPERTIES UNITY_GROUP others)
set_source_files_properties(${near_tie_tests} PROPERTIES UNITY_GROUP near_ties)
target_include_directories(sightline_tests PRIVATE .)
target_compile_definitions(sightline_tests PRIVATE SIGHTLINE_FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/inputs"
  SIGHTLINE_SAVED_FILES="${CMAKE_CURRENT_SOURCE_DIR}/compatibility/saved")
target_link_libraries(sightline_tests PRIVATE Threads::Threads $<TARGET_NAME_IF_EXISTS:box2d::box2d>)
if(SIGHTLINE_TEST_EXAMPLES)
  sightline_link_readers(sightline_tests)
endif()
# Catch2 3 is a compiled library, and Catch2 2 is a header.
get_target_property(catch2_type Catch2::Catch2 TYPE)
if(NOT catch2_type STREQUAL "INTERFACE_LIBRARY")
  target_compile_definitions(sightline_tests PRIVATE SIGHTLINE_CATCH2_V3)
  target_link_libraries(sightline_tests PRIVATE Catch2::Catch2WithMain)
else()
  # A target of its own, so that it is built while the tests wait for the engine.
  add_library(sightline_catch_main OBJECT support/catch_main.cpp)
  target_compile_options(sightline_catch_main PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)
  target_link_libraries(sightline_catch_main PUBLIC Catch2::Catch2 sightline_program)
  target_link_libraries(sightline_tests PRIVATE sightline_catch_main)
endif()

add_subdirectory(adapters)
add_test(NAME units COMMAND sightline_tests "~[property]")
add_test(NAME properties COMMAND sightline_tests "[property]")

sightline_add_checked_program(sightline_soak soak/main.cpp support/allocations.cpp)
target_include_directories(sightline_soak PRIVATE .)
add_test(NAME soak COMMAND sightline_soak)

sightline_add_checked_program(sightline_release_1_1 compatibility/release_1_1.cpp)
target_link_libraries(sightline_release_1_1 PRIVATE Threads::Threads $<TARGET_NAME_IF_EXISTS:box2d::box2d>)
target_compile_definitions(sightline_release_1_1 PRIVATE $<$<TARGET_EXISTS:box2d::box2d>:SIGHTLINE_HAS_BOX2D>)
add_test(NAME release_1_1 COMMAND sightline_release_1_1)

# The manual's snippets, compiled and run as they are printed.
set(manual ${PROJECT_SOURCE_DIR}/docs/manual.md)
add_custom_command(OUTPUT snippets.inc DEPENDS ${manual} manual/extract.cmake
  COMMAND ${CMAKE_COMMAND} -DMANUAL=${manual} -DOUTPUT=snippets.inc -DHAS_BOX2D=$<TARGET_EXISTS:box2d::box2d>
          -P ${CMAKE_CURRENT_SOURCE_DIR}/manual/extract.cmake)
sightline_add_checked_program(sightline_manual manual/main.cpp snippets.inc)
target_include_directories(sightline_manual PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sightline_manual PRIVATE Threads::Threads $<TARGET_NAME_IF_EXISTS:box2d::box2d>)
target_compile_definitions(sightline_manual PRIVATE $<$<TARGET_EXISTS:box2d::box2d>:SIGHTLINE_HAS_BOX2D>)
add_test(NAME manual COMMAND sightline_manual)

option(SIGHTLINE_BUILD_FUZZERS "Build the libFuzzer targets, which need clang" OFF)
if(SIGHTLINE_BUILD_FUZZERS)
  foreach(input IN ITEMS scene map saved)
    sightline_add_program(fuzz_${input} fuzz/fuzzer.cpp)
    target_include_directories(fuzz_${input} PRIVATE .)
    target_compile_definitions(fuzz_${input} PRIVATE
      SIGHTLINE_ENABLE_ASSERTS SIGHTLINE_FUZZ_HEADER="${input}_input.hpp" SIGHTLINE_FUZZ_FUNCTION=${input}_fault)
    target_compile_options(fuzz_${input} PRIVATE -fsanitize=fuzzer)
    target_link_options(fuzz_${input} PRIVATE -fsanitize=fuzzer)
  endforeach()
  sightline_link_readers(fuzz_map)
endif()

if(SIGHTLINE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
