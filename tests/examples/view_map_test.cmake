# Runs view_map as a user would. Usage: cmake -DPROGRAM=view_map -DWORK=folder -P view_map_test.cmake

cmake_minimum_required(VERSION 3.21)
file(REMOVE_RECURSE ${WORK})
file(WRITE ${WORK}/room.wkt "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))\n")
file(WRITE ${WORK}/cells.map "type octile\nheight 2\nwidth 3\nmap\n..@\n..@\n")
file(WRITE ${WORK}/site.csv "id,WKT\n1,\"PolygonZ ((500000.25 5400000.5 9,500050.25 5400000.5 9,500000.25 5400050.5 9))\"\n")
file(WRITE ${WORK}/broken.wkt "POLYGON ((0 0,\n 10 x))\n")

# A room 100 wide with a slit of 2 in its left wall, and a fence 2 high across it at x = 60.
set(room [=[{"c": [50, 50, 150, 50]}, {"c": [150, 50, 150, 150]}, {"c": [150, 150, 50, 150]}, {"c": [50, 150, 50, 101]},
  {"c": [50, 99, 50, 50]}, {"c": [110, 50, 110, 150], "flags": {"wall-height": {"bottom": 0, "top": 2}}}]=])
file(WRITE ${WORK}/scene.json "{\"width\": 200, \"height\": 200, \"padding\": 0, \"walls\": [${room}]}")
file(WRITE ${WORK}/near.json [=[{"width": 9, "height": 9, "padding": 0, "lights": [{}, {}],
  "walls": [{"c": [3, 0, 3, 9], "sight": 30, "threshold": {"sight": 5, "attenuation": true}}]}]=])
file(WRITE ${WORK}/pack.db [=[
{"_id": "a", "name": "Mill", "width": 1, "height": 1, "padding": 0, "walls": []}
{"_id": "b", "name": "Old\ninn", "width": 2, "height": 2, "padding": 0, "walls": []}
{"_id": "c", "name": "Gone"}

{"$$deleted": true, "_id": "c"}
{"_id": "a", "name": "Mill", "width": 3, "height": 3, "padding": 0, "walls": []}
]=])
file(WRITE ${WORK}/cut.json "{\"walls\": [\n{\"c\": [0, 0,")
string(REPEAT "[" 1000000 brackets)
file(WRITE ${WORK}/deep.json "{\"walls\":${brackets}")
string(REPEAT "0," 1000000 zeros)
file(WRITE ${WORK}/many.json "{\"walls\":[${zeros}0]}")
string(REPEAT "iVBORw0KGg" 100000 megabyte)
file(WRITE ${WORK}/big.dd2vtt [=[{"resolution": {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 4, "y": 3}}, "image": "]=])
foreach(count RANGE 1 50)
  file(APPEND ${WORK}/big.dd2vtt ${megabyte})
endforeach()
file(APPEND ${WORK}/big.dd2vtt [=[", "line_of_sight": [[{"x": 3, "y": 1}, {"x": 3, "y": 4}]]}]=])

# Checks the exit code and the output, and that a failure is one line and leaves out.svg alone.
function(expect code pattern)
  file(WRITE ${WORK}/out.svg "precious")
  execute_process(COMMAND ${PROGRAM} -o out.svg ${ARGN} WORKING_DIRECTORY ${WORK}
    RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE output)
  file(READ ${WORK}/out.svg picture)
  if(NOT result STREQUAL code OR NOT output MATCHES "${pattern}")
    message(FATAL_ERROR "view_map ${ARGN}: exit code ${result}, and printed: ${output}")
  elseif(code EQUAL 0 AND NOT picture MATCHES "^<svg.*</svg>\n$")
    message(FATAL_ERROR "view_map ${ARGN}: wrote no picture")
  elseif(code EQUAL 1 AND (NOT picture STREQUAL "precious" OR NOT output MATCHES "^view_map: [^\n]*\n$"))
    message(FATAL_ERROR "view_map ${ARGN}: damaged the picture, or printed more than a line")
  endif()
endfunction()

expect(0 "^area [0-9.]+, [0-9]+ vertices")
expect(0 "^area 100, 4 vertices" room.wkt --from 2,3)
expect(0 "^area 100, " room.wkt --from 2,3 --method vertex-rays)
expect(0 "^area 100, 360 vertices" room.wkt --from 5,5 --method fan)
expect(0 "^area 25, " room.wkt --from 5,5 --facing 45 --fov 90)
expect(0 "^area 3\\.13" room.wkt --from 5,5 --range 1)
expect(0 "^area 4, 4 vertices" cells.map --from 0.5,0.5)
expect(0 "^area 1250, 3 vertices" site.csv --from 500001,5400001)

# Through the slit, a wedge goes from 2 wide to 4 in a length of 50.
expect(0 "^area 6150, .*\nview_map: note: the heights of 1 wall count only with --eye\n$" scene.json --from 100,100)
expect(0 "^area 6150, .*closed 0 gaps\n" scene.json --from 100,100 --close-gaps 1.9)
expect(0 "^area 6000, .*closed 1 gap\n  50,99 to 50,101\n" scene.json --from 100,100 --close-gaps 2)
expect(0 "^area 6000, .*out.svg\n$" scene.json --from 100,100 --close-gaps 2 --eye 2)
expect(0 "^area 10000, " scene.json --from 100,100 --close-gaps 2 --eye 4)
# From twice the fence's height, its shadow on the ground is as long as the way to it.
expect(0 "^area 9000, " scene.json --from 100,100 --close-gaps 2 --eye 4 --target 0)
expect(0 "^area 81, .*note: attenuation is not applied to 1 proximity wall.*note: 2 lights left out" near.json --from 1,1)
expect(0 "^area 9, " pack.db --from 1,1 --scene mill)
expect(0 "^area 4, " pack.db --from 1,1 --scene b)
expect(1 "pack.db: the file has 2 scenes: give --scene one of 'Mill', 'Old.inn'" pack.db --from 1,1)
expect(1 "no scene has that name" pack.db --from 1,1 --scene Gone)
expect(1 "the file has no levels" scene.json --from 1,1 --level Roof)
expect(1 "only a Foundry VTT file" room.wkt --from 1,1 --level Roof)

# The npm package's readers answer the same list.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/tabletop/areas.txt cases REGEX "^[a-z]")
foreach(case IN LISTS cases)
  separate_arguments(words UNIX_COMMAND "${case}")
  list(POP_FRONT words name area)
  expect(0 "^area ${area}[,.]" ${CMAKE_CURRENT_LIST_DIR}/tabletop/${name} ${words})
endforeach()
expect(0 "^area 100, .*note: no wall has heights" room.wkt --from 2,3 --eye 1)
expect(0 "^area 9, " big.dd2vtt --from 5,2)
file(REMOVE ${WORK}/big.dd2vtt)

expect(1 "cut.json:2:13: the JSON is cut short" cut.json --from 1,1)
expect(1 "deep.json:1:73: the JSON is nested past the limit of 64" deep.json --from 1,1)
expect(1 "many.json:1:2000009: the map is past the limit of a million JSON values" many.json --from 1,1)
expect(1 "--target: needs --eye" --target 1)
expect(1 "--eye: expected a height" --eye nan)
expect(1 "--method: only exact" --eye 2 --target 1 --method fan)
expect(1 "--close-gaps: expected a width" --close-gaps -1)
expect(1 "broken.wkt:2:5: expected a finite number, found 'x'" broken.wkt --from 1,1)
expect(1 "missing.wkt: No such file" missing.wkt --from 1,1)
expect(1 "--from: say where the viewer stands, from -0.2,-0.2 to 10.2,10.2\n" room.wkt)
expect(1 "from 499999.25,5399999.5 to 500051.25,5400051.5\n" site.csv)
expect(1 "--from: the viewer is outside" room.wkt --from 50,1)
expect(1 "--from: expected two numbers" room.wkt --from 1)
expect(1 "--fov: expected an angle" --fov 400)
foreach(number IN ITEMS 0x10 nan inf 1e999 1e 1,5 +-1 1-1)
  expect(1 "--range: expected a distance" --range ${number})
endforeach()
expect(1 "--range: needs a value" --range)
expect(1 "--method: expected exact" --method best)
expect(1 "--colour: unknown option" --colour)
expect(1 "would overwrite the map" room.wkt --from 1,1 -o room.wkt)
expect(1 "cannot write" -o no/such/folder.svg)
if(EXISTS /dev/zero)
  expect(1 "past the limit of 64 MiB" /dev/zero --from 1,1)
endif()
