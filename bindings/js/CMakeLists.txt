# Under Emscripten: the C API as a WebAssembly module, and the targets npm_package and web_playground.
# Otherwise: the native program that the package's tests and benchmark compare it with.

if(NOT EMSCRIPTEN)
  add_subdirectory(native)
  return()
endif()

# Emscripten does not look among the host's packages. The host's glm serves, if the headers beside it stay hidden.
sightline_existing_glm(has_glm)
find_path(SIGHTLINE_HOST_GLM glm/vec2.hpp PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH)
if(SIGHTLINE_HOST_GLM AND NOT has_glm)
  file(COPY ${SIGHTLINE_HOST_GLM}/glm DESTINATION host)
  add_library(glm INTERFACE)
  target_include_directories(glm SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/host)
endif()

# Emscripten maps SSE2 onto WebAssembly's SIMD. Exceptions are there to turn a lack of memory into a status.
set(features -msimd128 -msse2 -mbulk-memory -mnontrapping-fptoint -msign-ext -fwasm-exceptions)
list(APPEND features -flto -fno-rtti)
# Built for size, since the library has its hot loops inlined whatever the level. With -Oz, Emscripten would turn all
# other inlining off, and would link a C library that works byte by byte.
target_compile_options(sightline_c_objects PRIVATE ${features} -Os -finline-functions "-DSL_API=__attribute__((used))")

# A standalone module needs none of Emscripten's JavaScript. Binaryen finds more to trim in a second round.
add_executable(sightline_wasm $<TARGET_OBJECTS:sightline_c_objects>)
set_target_properties(sightline_wasm PROPERTIES OUTPUT_NAME sightline SUFFIX .wasm)
target_link_options(sightline_wasm PRIVATE ${features} -Os --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
  -sMALLOC=emmalloc -sINITIAL_MEMORY=2MB -sTOTAL_STACK=1MB -sEXPORTED_FUNCTIONS=_malloc,_free
  -sBINARYEN_EXTRA_PASSES=-Oz,-Oz)

find_program(SIGHTLINE_NPM npm REQUIRED)
set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(OUTPUT ${installed} DEPENDS package-lock.json
  COMMAND ${SIGHTLINE_NPM} ci --ignore-scripts --no-audit --no-fund --loglevel=error
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)

add_custom_target(npm_package ALL DEPENDS ${installed}
  COMMAND node scripts/pack.js $<TARGET_FILE:sightline_wasm> ${PROJECT_VERSION} ${PROJECT_BINARY_DIR}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)

add_custom_target(web_playground
  COMMAND node scripts/web.js ${PROJECT_BINARY_DIR}/web
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
add_dependencies(web_playground npm_package)
