include(CMakeFindDependencyMacro)
include(${CMAKE_CURRENT_LIST_DIR}/glm_target.cmake)

# A project that has a glm target keeps its own.
sightline_existing_glm(sightline_glm_target)
if(NOT sightline_glm_target)
  find_dependency(glm CONFIG)
  sightline_existing_glm(sightline_glm_target)
endif()

if(NOT TARGET sightline::sightline)
  include(${CMAKE_CURRENT_LIST_DIR}/sightline-targets.cmake)
  target_link_libraries(sightline::sightline INTERFACE ${sightline_glm_target})
endif()
unset(sightline_glm_target)
