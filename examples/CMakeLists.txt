sightline_add_program(quickstart quickstart.cpp)
sightline_add_program(view_map view_map/main.cpp)

find_package(SDL2 2.0.18 CONFIG QUIET)
find_path(SIGHTLINE_STB_DIR stb_image_write.h PATH_SUFFIXES stb)
if(TARGET SDL2::SDL2 AND TARGET box2d::box2d AND SIGHTLINE_STB_DIR)
  sightline_add_program(playground playground/main.cpp playground/window.cpp playground/canvas.cpp
    playground/sdl_canvas.cpp playground/rays.cpp playground/torch.cpp playground/physics.cpp playground/stealth.cpp)
  target_include_directories(playground SYSTEM PRIVATE ${SIGHTLINE_STB_DIR})
  target_link_libraries(playground PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2 box2d::box2d Threads::Threads)
else()
  message(STATUS "Sightline: the playground needs SDL2, Box2D 2.4 and stb, so it is left out")
endif()
