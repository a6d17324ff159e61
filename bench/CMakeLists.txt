sightline_need_benchmark()

sightline_add_program(sightline_bench main.cpp suite.cpp builders.cpp rays.cpp frame.cpp scaling.cpp features.cpp)
target_link_libraries(sightline_bench PRIVATE benchmark::benchmark Threads::Threads)
target_include_directories(sightline_bench PRIVATE .)

# The peers are optional, and are linked into nothing else.
function(sightline_add_peer name target source)
  if(TARGET ${target})
    target_sources(sightline_bench PRIVATE ${source})
    target_link_libraries(sightline_bench PRIVATE ${target})
    target_compile_definitions(sightline_bench PRIVATE SIGHTLINE_BENCH_${name})
  else()
    message(STATUS "Sightline: ${name} was not found, so the benchmarks leave it out")
  endif()
endfunction()

set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE ON)
set(CGAL_DATA_DIR unused)
find_package(CGAL CONFIG QUIET)
find_package(embree 3 CONFIG QUIET)
sightline_add_peer(CGAL CGAL::CGAL peers/cgal.cpp)
sightline_add_peer(EMBREE embree peers/embree.cpp)
sightline_add_peer(BOX2D box2d::box2d peers/box2d.cpp)
