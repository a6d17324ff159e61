sightline_need_benchmark()

sightline_add_program(sightline_bench main.cpp suite.cpp builders.cpp rays.cpp frame.cpp scaling.cpp features.cpp
  lamps.cpp live.cpp sizes.cpp team.cpp wall_kinds.cpp)
target_link_libraries(sightline_bench PRIVATE benchmark::benchmark Threads::Threads)
sightline_link_readers(sightline_bench)
target_include_directories(sightline_bench PRIVATE .)

# The peers are optional, and are linked into nothing else.
function(sightline_add_peer name target source)
  target_sources(sightline_bench PRIVATE ${source})
  target_link_libraries(sightline_bench PRIVATE ${target})
  target_compile_definitions(sightline_bench PRIVATE SIGHTLINE_BENCH_${name})
endfunction()

set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
set(CGAL_DATA_DIR unused)
find_package(CGAL CONFIG QUIET)
if(TARGET CGAL::CGAL)
  # CGAL's flags, such as -frounding-math, stay in a library that cannot see Sightline. It is linked after the
  # program's own objects, so of a standard inline function that both use, the program's copy is kept.
  add_library(sightline_cgal STATIC peers/cgal_level.cpp)
  target_link_libraries(sightline_cgal PRIVATE CGAL::CGAL sightline_warnings)
  target_compile_features(sightline_cgal PRIVATE cxx_std_20)
  # This spares it atomic reference counts.
  target_compile_definitions(sightline_cgal PRIVATE CGAL_HAS_NO_THREADS)
  sightline_add_peer(CGAL sightline_cgal peers/cgal.cpp)
else()
  sightline_explain_lack(lack CGAL CGAL libcgal-dev)
  sightline_leave_out("the comparison with CGAL" "${lack}")
endif()

find_package(embree 3 CONFIG QUIET)
if(TARGET embree)
  sightline_add_peer(EMBREE embree peers/embree.cpp)
else()
  sightline_explain_lack(lack embree "Embree 3" libembree-dev)
  sightline_leave_out("the comparison with Embree" "${lack}")
endif()

if(TARGET box2d::box2d)
  sightline_add_peer(BOX2D box2d::box2d "peers/box2d.cpp;peers/box2d_casts.cpp")
else()
  sightline_leave_out("the comparison with Box2D" "${box2d_lack}")
endif()

find_library(SIGHTLINE_LIBTCOD tcod)
find_path(SIGHTLINE_LIBTCOD_DIR libtcod/fov.h)
if(SIGHTLINE_LIBTCOD AND SIGHTLINE_LIBTCOD_DIR)
  sightline_add_peer(LIBTCOD ${SIGHTLINE_LIBTCOD} peers/libtcod.cpp)
  target_include_directories(sightline_bench SYSTEM PRIVATE ${SIGHTLINE_LIBTCOD_DIR})
else()
  sightline_explain_lack(lack libtcod libtcod libtcod-dev)
  sightline_leave_out("the comparison with libtcod" "${lack}")
endif()
