# The optional libraries of the project's own programs. A part that lacks one is left out, with the cause and the cure.

function(sightline_leave_out part lack)
  message(NOTICE "Sightline leaves out ${part}: ${lack}")
endfunction()

# Sets `out` to why find_package gave no `package`, and what to do.
function(sightline_explain_lack out package wanted debian_package)
  set(cause "${wanted} was not found")
  set(versions ${${package}_CONSIDERED_VERSIONS})
  if(versions)
    list(REMOVE_DUPLICATES versions)
    list(JOIN versions " and " versions)
    set(cause "${wanted} is needed, but the version found is ${versions}")
  endif()
  set(${out} "${cause}. Install it (${debian_package} in Debian 12), or add its prefix to CMAKE_PREFIX_PATH."
    PARENT_SCOPE)
endfunction()

# Imports box2d::box2d, or else sets box2d_lack.
function(sightline_find_box2d)
  set(box2d_lack "")
  if(NOT TARGET box2d::box2d)
    add_subdirectory(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/try_box2d)
    if(NOT box2d_lack)
      find_package(box2d 2.4 CONFIG REQUIRED)
    endif()
  endif()
  set(box2d_lack "${box2d_lack}" PARENT_SCOPE)
endfunction()
