# The crate hides a trapezoid of (100 + 400) / 2 * 300, and the 100 by 400 strip behind it.
add_test(NAME quickstart COMMAND quickstart)
set_tests_properties(quickstart PROPERTIES PASS_REGULAR_EXPRESSION "area 125000, 6 vertices\nsees behind the crate: no")

add_test(NAME view_map COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:view_map>
  -DWORK=${CMAKE_CURRENT_BINARY_DIR}/view_map -P ${CMAKE_CURRENT_SOURCE_DIR}/view_map_test.cmake)

get_target_property(playground_type playground TYPE)
if(NOT playground_type STREQUAL "EXECUTABLE")
  return()
endif()
sightline_add_program(check_pixels check_pixels.cpp)
target_include_directories(check_pixels SYSTEM PRIVATE ${SIGHTLINE_STB_DIR})

# SDL falls back on the first of these drivers when it finds no display, and the last fails to start.
foreach(driver IN ITEMS offscreen dummy absent)
  add_test(NAME no_display_${driver} COMMAND playground)
  set_tests_properties(no_display_${driver} PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=${driver} TIMEOUT 20
    PASS_REGULAR_EXPRESSION "playground: there is no display .*${driver}.*--frames N")
endforeach()

# Runs a scene for two seconds with no display, then checks pixels of its screenshot.
function(sightline_test_scene scene)
  add_test(NAME playground_${scene} COMMAND playground --scene ${scene} --frames 120 --screenshot ${scene}.png)
  add_test(NAME pixels_${scene} COMMAND check_pixels ${scene}.png ${ARGN})
  set_tests_properties(playground_${scene} PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=dummy FIXTURES_SETUP ${scene})
  set_tests_properties(pixels_${scene} PROPERTIES FIXTURES_REQUIRED ${scene})
endfunction()

# Beside the light, and just behind the two long walls that hem it in. Then the rays in each quadrant.
sightline_test_scene(rays lit 620 400 dark 500 440 dark 700 560
  streaked 700 460 streaked 565 470 streaked 510 320 streaked 750 350)
# On either side of the nearest wall, and behind the nearest column.
sightline_test_scene(torch lit 480 560 dark 515 480 dark 510 770)
# In the open, through the sensor, and behind each shelf.
sightline_test_scene(physics lit 600 200 lit 1100 60 dark 30 200 dark 1100 560)
# Under a lamp, a pillar's shadow, its near face and its far one, and a lit room that has never been seen.
sightline_test_scene(stealth lit 728 470 dark 570 370 lit 676 430 dark 652 430 dark 1150 460)
add_test(NAME playground_noise COMMAND playground --scene stealth --frames 30 --press n)
set_tests_properties(playground_noise PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=dummy PASS_REGULAR_EXPRESSION " [1-9] searching")
# Among the units, on ground that they have left, and where they have never been.
sightline_test_scene(rts lit 330 660 dark 440 700 dark 900 500)
# In the open, in a patch from a window, and in the shade under a roof.
sightline_test_scene(village lit 400 300 lit 135 172 dark 120 110)
