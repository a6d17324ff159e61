# A user's project, in C alone. It builds the manual's example against each installed library.
cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(sightline-c 1.1 REQUIRED)
foreach(library IN ITEMS c c_static)
  add_executable(with_${library} ${EXAMPLE})
  target_link_libraries(with_${library} PRIVATE sightline::${library})
endforeach()
