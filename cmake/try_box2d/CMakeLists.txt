# Sets box2d_lack unless Box2D 2.4 can be used. Finding it is not enough, since the headers of a Box2D 3 in /usr/local
# have the same names and come first. This is a folder of its own so that a target that fails is seen nowhere else.

find_package(box2d 2.4 CONFIG QUIET)
if(NOT TARGET box2d::box2d)
  sightline_explain_lack(lack box2d "Box2D 2.4" libbox2d-dev)
  set(box2d_lack "${lack}" PARENT_SCOPE)
  return()
endif()

set(source ${CMAKE_CURRENT_BINARY_DIR}/world.cpp)
file(WRITE ${source} "#include <box2d/box2d.h>\nstatic_assert(sizeof(b2World) > 0);\n")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
try_compile(SIGHTLINE_BOX2D_COMPILES ${CMAKE_CURRENT_BINARY_DIR} ${source} LINK_LIBRARIES box2d::box2d CXX_STANDARD 20)
if(NOT SIGHTLINE_BOX2D_COMPILES)
  string(CONCAT lack "Box2D 2.4 is in ${box2d_DIR}, but the <box2d/box2d.h> that the compiler finds has no b2World, "
    "as in Box2D 3. Remove that copy, or install 2.4 in a prefix of its own and set box2d_DIR.")
  set(box2d_lack "${lack}" PARENT_SCOPE)
endif()
