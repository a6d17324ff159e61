# Adds sightline_box2d3 if Box2D 3 is found. Both versions call their target box2d::box2d, so this folder is read before
# 2.4 is looked for, and keeps the name to itself. The package's own name keeps box2d_DIR for 2.4 too.

find_package(box2d3 3.1 CONFIG QUIET NAMES box2d)
if(box2d3_FOUND)
  add_library(sightline_box2d3 INTERFACE)
  target_link_libraries(sightline_box2d3 INTERFACE box2d::box2d)
endif()
