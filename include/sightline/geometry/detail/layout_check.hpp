#pragma once

#include <sightline/geometry/vec.hpp>

// GLM_FORCE_DEFAULT_ALIGNED_GENTYPES moves the fields of every struct that holds a `Vec2`, and leaves its name alone. A
// unit that disagrees with the compiled engine about it would link, and be misread. So each unit calls a function that
// is named for its own setting, and the engine defines only one of the two.

#if defined(GLM_FORCE_DEFAULT_ALIGNED_GENTYPES)
#define SIGHTLINE_DETAIL_LAYOUT engine_compiled_with_GLM_FORCE_DEFAULT_ALIGNED_GENTYPES
#else
#define SIGHTLINE_DETAIL_LAYOUT engine_compiled_without_GLM_FORCE_DEFAULT_ALIGNED_GENTYPES
#endif

namespace sightline::detail {

#if defined(SIGHTLINE_IMPLEMENTATION)
bool SIGHTLINE_DETAIL_LAYOUT();
bool SIGHTLINE_DETAIL_LAYOUT() { return true; }  // NOLINT(misc-definitions-in-headers): one unit gets here
#elif defined(SIGHTLINE_SEPARATE_COMPILATION)
bool SIGHTLINE_DETAIL_LAYOUT();
[[maybe_unused]] static const bool is_layout_shared = SIGHTLINE_DETAIL_LAYOUT();
#endif

}  // namespace sightline::detail
