sightline_add_program(quickstart quickstart.cpp)
sightline_add_checked_program(view_map view_map/main.cpp)
sightline_link_readers(view_map)

set(lacks ${box2d_lack})
find_package(SDL2 2.0.18 CONFIG QUIET)
if(NOT TARGET SDL2::SDL2)
  sightline_explain_lack(lack SDL2 "SDL2 2.0.18 or later" libsdl2-dev)
  list(APPEND lacks "${lack}")
endif()
find_path(SIGHTLINE_STB_DIR stb_image_write.h PATH_SUFFIXES stb)
if(NOT SIGHTLINE_STB_DIR)
  sightline_explain_lack(lack stb "stb_image_write.h" libstb-dev)
  list(APPEND lacks "${lack}")
endif()

if(lacks)
  list(JOIN lacks " " lacks)
  sightline_leave_out("the playground" "${lacks}")
  # Whoever asks for it by name gets the cause, and not an unknown target.
  add_custom_target(playground COMMAND ${CMAKE_COMMAND} -E echo "The playground cannot be built: ${lacks}"
    COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
  return()
endif()

sightline_add_checked_program(playground playground/main.cpp playground/window.cpp playground/canvas.cpp
  playground/sdl_canvas.cpp playground/rays.cpp playground/torch.cpp playground/physics.cpp playground/stealth.cpp
  playground/rts.cpp playground/village.cpp)
set_target_properties(playground PROPERTIES UNITY_BUILD ON)
target_include_directories(playground SYSTEM PRIVATE ${SIGHTLINE_STB_DIR})
target_link_libraries(playground PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2 box2d::box2d Threads::Threads)
