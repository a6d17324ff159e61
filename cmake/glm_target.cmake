# Sets `out` to the name of a glm target that already exists, or to nothing.
# glm 1.x calls its header-only target glm::glm-header-only, 0.9.9.8 glm::glm, and engines often just glm.
function(sightline_existing_glm out)
  set(${out} "" PARENT_SCOPE)
  foreach(name IN ITEMS glm::glm-header-only glm::glm glm)
    if(TARGET ${name})
      set(${out} ${name} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()
