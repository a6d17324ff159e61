# Adds sightline::compiled, which builds the engine once. It is built by the project that links it, and only then, so
# it has that project's compiler and flags and an installed Sightline stays the same on every platform.
add_library(sightline_compiled STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/compiled.cpp)
add_library(sightline::compiled ALIAS sightline_compiled)
target_link_libraries(sightline_compiled PUBLIC sightline::sightline)
target_compile_definitions(sightline_compiled PUBLIC SIGHTLINE_SEPARATE_COMPILATION)
set_target_properties(sightline_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Unoptimized, the names of its sections come to more than the 10 MB that MinGW's assembler can hold.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_CXX_FLAGS MATCHES "-O")
  target_compile_options(sightline_compiled PRIVATE $<$<OR:$<CONFIG:Debug>,$<STREQUAL:$<CONFIG>,>>:-Og>)
endif()
