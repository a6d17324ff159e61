#pragma once

// All of Sightline but `adapters/box2d.hpp` and `visibility/thread_pool.hpp`, which need Box2D and threads.

#include <sightline/config.hpp>
#include <sightline/geometry/closest_hit.hpp>
#include <sightline/geometry/intersect.hpp>
#include <sightline/query/cast_circle.hpp>
#include <sightline/query/gaps.hpp>
#include <sightline/query/line_of_sight.hpp>
#include <sightline/query/nearby.hpp>
#include <sightline/query/raycast.hpp>
#include <sightline/query/solids.hpp>
#include <sightline/query/sun.hpp>
#include <sightline/render/cell_set.hpp>
#include <sightline/render/fog.hpp>
#include <sightline/render/lit_faces.hpp>
#include <sightline/render/soft_light.hpp>
#include <sightline/render/soft_light_batch.hpp>
#include <sightline/render/triangles.hpp>
#include <sightline/scene/scene.hpp>
#include <sightline/version.hpp>
#include <sightline/visibility/batch.hpp>
#include <sightline/visibility/builder.hpp>
#include <sightline/visibility/can_see.hpp>
#include <sightline/visibility/outline_views.hpp>
#include <sightline/visibility/region.hpp>
#include <sightline/visibility/spread.hpp>
