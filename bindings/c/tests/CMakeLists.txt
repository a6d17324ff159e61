enable_language(C)

add_executable(sightline_c_tests main.c cells_test.c frame_test.c heights_test.c light_test.c query_test.c refusal_test.c
  scene_test.c sizes_test.c allocator.cpp ${PROJECT_SOURCE_DIR}/tests/support/allocations.cpp)
set_target_properties(sightline_c_tests PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 20)
target_include_directories(sightline_c_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(sightline_c_tests PRIVATE sightline::c sightline_warnings)
math(EXPR version "${PROJECT_VERSION_MAJOR} * 10000 + ${PROJECT_VERSION_MINOR} * 100 + ${PROJECT_VERSION_PATCH}")
target_compile_definitions(sightline_c_tests PRIVATE EXPECTED_VERSION=${version})
add_test(NAME c_api COMMAND sightline_c_tests)
