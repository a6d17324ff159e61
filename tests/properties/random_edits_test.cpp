#include "support/run_trials.hpp"
#include "support/testing.hpp"

// Each seed is 30 random edits, with the check after each. See `support::Trial` for what is compared.

SIGHTLINE_TEST("Polygons match the exact reference and can_see, whether or not optimize() is called", "[property]") {
  CHECK(support::run_trials<TestType>(0, 80, &support::Trial<TestType>::check_polygon) == "");
}

SIGHTLINE_TEST("Sight lines match the exact reference and are symmetric, whether or not optimize() is called",
               "[property]") {
  CHECK(support::run_trials<TestType>(100, 80, &support::Trial<TestType>::check_sight_lines) == "");
}

SIGHTLINE_TEST("Every way of asking what a view sees gives the same answer", "[property]") {
  CHECK(support::run_trials<TestType>(1100, 60, &support::Trial<TestType>::check_agreement) == "");
}

SIGHTLINE_TEST("Rays match the exact reference, whether or not optimize() is called", "[property]") {
  CHECK(support::run_trials<TestType>(200, 150, &support::Trial<TestType>::check_ray) == "");
}

SIGHTLINE_TEST("The solids at a point match the exact reference", "[property]") {
  CHECK(support::run_trials<TestType>(400, 150, &support::Trial<TestType>::check_solids) == "");
}

SIGHTLINE_TEST("The mesh keeps its invariants through random edits", "[property]") {
  CHECK(support::run_trials<TestType>(600, 150, &support::Trial<TestType>::check_mesh) == "");
}

SIGHTLINE_TEST("With penetration the region only grows, and only inside solids", "[property]") {
  CHECK(support::run_trials<TestType>(800, 80, &support::Trial<TestType>::check_penetration) == "");
  // In these, a room's wall has a one-way or terrain room behind it.
  for (const std::uint64_t seed : {238U, 729U, 791U, 3528U})
    CHECK(support::run_trials<TestType>(seed, 1, &support::Trial<TestType>::check_penetration, true) == "");
}

SIGHTLINE_TEST("A polygon never claims wrongly to be current", "[property]") {
  CHECK(support::run_trials<TestType>(900, 150, &support::Trial<TestType>::check_staleness) == "");
}

SIGHTLINE_TEST("Coordinates of every size give finite answers that optimize() does not change", "[property]") {
  CHECK(support::run_wild_trials<TestType>(0, 60) == "");
  // In this one, sight goes into a solid beside a wall whose end is 1e14 away.
  CHECK(support::run_wild_trials<TestType>(3001, 1) == "");
  // And in this one, the viewer is a last bit from a corner, so the stroke before the seam rounds to nothing.
  CHECK(support::run_wild_trials<TestType>(13218, 1) == "");
}

SIGHTLINE_TEST("With terrain and heights, every query matches the exact reference", "[property]") {
  CHECK(support::run_trials<TestType>(1200, 40, &support::Trial<TestType>::check_all, true) == "");
}

SIGHTLINE_TEST("Sloping lines match the exact reference, and regions match the lines", "[property]") {
  CHECK(support::run_trials<TestType>(1300, 60, &support::Trial<TestType>::check_heights, true) == "");
}

SIGHTLINE_TEST("Lit faces stay in solid ground and never overlap, and soft lights draw no more than all",
               "[property]") {
  CHECK(support::run_trials<TestType>(1400, 60, &support::Trial<TestType>::check_lights) == "");
  // Each of these has a one-way triangle whose corners are in line.
  for (const std::uint64_t seed : {113289U, 120658U, 5376224U, 5377059U}) {
    for (const bool with_kinds : {false, true})
      CHECK(support::run_trials<TestType>(seed, 1, &support::Trial<TestType>::check_lights, with_kinds) == "");
  }
  // In each of these, the lamp is on a corner of terrain, or a rounding step from one.
  for (const std::uint64_t seed : {5199U, 9309U, 13614U, 18530U, 110214U, 129663U})
    CHECK(support::run_trials<TestType>(seed, 1, &support::Trial<TestType>::check_lights, true) == "");
  // A fork is beside the range's arc in the first, and has two walls of terrain in the second. The lamp is a last bit
  // from a corner in the third, and inside a sliver that has moved in the last.
  for (const std::uint64_t seed : {707U, 9999U, 1479U, 57038U})
    CHECK(support::run_trials<TestType>(seed, 1, &support::Trial<TestType>::check_lights, true) == "");
  // In these, two penumbras of terrain overlap in open ground.
  for (const std::uint64_t seed : {14133U, 17019U, 42239U, 55384U})
    CHECK(support::run_trials<TestType>(seed, 1, &support::Trial<TestType>::check_lights, true) == "");
  // In this one, a wall that is a last bit long is seen.
  CHECK(support::run_trials<TestType>(61959, 1, &support::Trial<TestType>::check_lights, true) == "");
  // Rounding parts the two walls of a one-way spike in the first, and turns a sliver inside out in the second.
  CHECK(support::run_trials<TestType>(25229, 1, &support::Trial<TestType>::check_lights) == "");
  CHECK(support::run_trials<TestType>(2399, 1, &support::Trial<TestType>::check_heights, true) == "");
}

SIGHTLINE_TEST("A viewer with a side matches the reference, which stands a hair that way", "[property]") {
  CHECK(support::run_trials<TestType>(1500, 25, &support::Trial<TestType>::check_side) == "");
  CHECK(support::run_trials<TestType>(1530, 25, &support::Trial<TestType>::check_side, true) == "");
  // In this one, a wall that is a rounding step long is edge-on to a lamp that has to step aside.
  CHECK(support::run_trials<TestType>(800154, 1, &support::Trial<TestType>::check_side) == "");
  // And in these, the lamp is on a corner of terrain, or a rounding step from one.
  for (const std::uint64_t seed : {81U, 1518U, 1798U, 3754U})
    CHECK(support::run_trials<TestType>(seed, 1, &support::Trial<TestType>::check_side, true) == "");
}

SIGHTLINE_TEST("Swept discs, nearby walls and cover match brute force", "[property]") {
  CHECK(support::run_trials<TestType>(1600, 80, &support::Trial<TestType>::check_sizes, true) == "");
  CHECK(support::run_wild_trials<TestType>(0, 60, &support::WildTrial<TestType>::check_sizes) == "");
}

SIGHTLINE_TEST("A spread's distances and paths match a walk between points beside the corners", "[property]") {
  CHECK(support::run_trials<TestType>(1700, 20, &support::Trial<TestType>::check_spread, true) == "");
  // In this one, a way steps through the one-way wall that it runs along.
  CHECK(support::run_trials<TestType>(350, 1, &support::Trial<TestType>::check_spread, true) == "");
}
