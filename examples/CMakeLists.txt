sightline_add_program(quickstart quickstart.cpp)
sightline_add_program(view_map view_map/main.cpp)
