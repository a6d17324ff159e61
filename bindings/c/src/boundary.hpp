#pragma once

// What every call does at the boundary: it empties its outputs, checks its arguments and lets no exception out.

#include "handles.hpp"

#include <cmath>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace sightline_c {

/// An argument that is written to. It is zeroed first.
template <typename Value>
struct Out {
  explicit Out(Value* to) : pointer(to) {
    if (pointer) *pointer = {};
  }
  Value* pointer;
};

/// An argument that may be null if it is empty.
struct Array {
  const void* items;
  std::size_t count;
};

/// An argument that may be null, for its defaults.
template <typename Options>
struct Optional {
  explicit Optional(const Options* given) : pointer(given) {}
  const Options* pointer;
};

inline sl_status code(sl_status status) { return status; }
inline sl_status code(sl::Status status) { return static_cast<sl_status>(status); }

inline sl_status check(const void* pointer) { return pointer ? SL_OK : SL_NULL_POINTER; }
inline sl_status check(Array array) { return array.count == 0 ? SL_OK : check(array.items); }

template <typename Value>
sl_status check(Out<Value> out) {
  return check(static_cast<const void*>(out.pointer));
}

/// For the queries that answer no to a bad point in C++, and so name no cause.
inline sl_status check(sl_vec2 point) {
  if (std::abs(point.x) <= sl::limits::coordinate && std::abs(point.y) <= sl::limits::coordinate) return SL_OK;
  return std::isfinite(point.x) && std::isfinite(point.y) ? SL_COORDINATE_TOO_LARGE : SL_NOT_FINITE;
}

/// The same for a direction, and for a greatest distance.
struct Heading {
  sl_vec2 way;
};

struct Reach {
  double distance;
};

inline sl_status check(Heading heading) {
  if (!std::isfinite(heading.way.x) || !std::isfinite(heading.way.y)) return SL_NOT_FINITE;
  return std::isnormal(heading.way.x) || std::isnormal(heading.way.y) ? SL_OK : SL_ZERO_DIRECTION;
}

inline sl_status check(Reach reach) {
  return reach.distance >= 0 ? SL_OK : std::isnan(reach.distance) ? SL_NOT_FINITE : SL_INVALID_RANGE;
}

/// What the `sl_default_` functions put in the first reserved word. Programs that were built with an earlier header get
/// it too, since they call the same functions.
inline constexpr std::uint64_t default_mark = 0x5349'4748'544c'494e;

/// A word in use means that the caller was built for a later version.
inline sl_status check_unused(std::span<const std::uint64_t> words) {
  std::uint64_t used = 0;
  for (const std::uint64_t word : words) used |= word;
  return used == 0 ? SL_OK : SL_UNKNOWN_OPTION;
}

template <typename Options>
sl_status check_reserved(const Options& options) {
  if (options.reserved[0] != default_mark) return options.reserved[0] == 0 ? SL_NOT_FROM_DEFAULTS : SL_UNKNOWN_OPTION;
  return check_unused(std::span(options.reserved).subspan(1));
}

template <typename... Rest>
sl_status first_error(sl_status status, Rest... rest) {
  ((status = status == SL_OK ? rest : status), ...);
  return status;
}

inline sl_status check(sl_circle disc) {
  return first_error(check(disc.center), check(sl_vec2{disc.radius, 0}), disc.radius < 0 ? SL_INVALID_RADIUS : SL_OK);
}

inline sl_status check(const sl_body_options* options) { return check_reserved(*options); }

inline sl_status check(const sl_filter* filter) {
  return first_error(check_reserved(*filter), check(Array{filter->ignore, filter->ignore_count}),
                     filter->has_elevation ? check(sl_vec2{filter->eye, filter->target}) : SL_OK);
}

inline sl_status check(const sl_view* view) {
  return view ? first_error(check_reserved(*view), check(&view->filter)) : SL_NULL_POINTER;
}

inline sl_status check(const sl_sun* sun) {
  return sun ? first_error(check_reserved(*sun), check(&sun->filter)) : SL_NULL_POINTER;
}

struct Views {
  const sl_view* items;
  std::size_t count;
};

inline sl_status check(Views views) {
  sl_status status = check(Array{views.items, views.count});
  for (std::size_t i = 0; i < views.count && status == SL_OK; ++i) status = check(&views.items[i]);
  return status;
}

/// An argument that should be one of the `SL_CELL_` constants.
struct Rule {
  std::int32_t value;

  sl::CellRule known() const { return value == SL_CELL_CENTER ? sl::CellRule::center : sl::CellRule::any_overlap; }
};

inline sl_status check(Rule rule) {
  return rule.value == SL_CELL_CENTER || rule.value == SL_CELL_ANY_OVERLAP ? SL_OK : SL_UNKNOWN_OPTION;
}

inline sl_status check(const sl_jobs* jobs) { return jobs->run ? SL_OK : SL_NULL_POINTER; }

template <typename Options>
sl_status check(Optional<Options> options) {
  return options.pointer ? check(options.pointer) : SL_OK;
}

/// Runs `body` if all the arguments pass. It returns either kind of status, or nothing.
template <typename Body, typename... Arguments>
sl_status guarded(const Body& body, const Arguments&... arguments) noexcept {
  if (const sl_status status = first_error(SL_OK, check(arguments)...); status != SL_OK) return status;
  try {
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
      return SL_OK;
    } else {
      return code(body());
    }
  } catch (...) {
    // The library throws nothing of its own, so this is bad_alloc, or a container's length_error.
    return SL_OUT_OF_MEMORY;
  }
}

/// The same for a call that rebuilds `result`. The library empties what it refuses, but never sees what is refused
/// here.
template <typename Result, typename Body, typename... Arguments>
sl_status rebuild(Result* result, const Body& body, const Arguments&... arguments) noexcept {
  if (const sl_status status = first_error(check(result), check(arguments)...); status != SL_OK) {
    guarded([&] { *result = Result(); }, result);
    return status;
  }
  return guarded(body);
}

/// Makes a handle. One that has a status is kept only if that is ok.
template <typename Handle, typename... Arguments>
sl_status create(Handle** out, const Arguments&... arguments) noexcept {
  const auto body = [&] {
    auto handle = std::make_unique<Handle>(arguments...);
    if constexpr (sizeof...(Arguments) > 0) {
      if (handle->status() != sl::Status::ok) return handle->status();
    }
    *out = handle.release();
    return sl::Status::ok;
  };
  return guarded(body, Out(out));
}

}  // namespace sightline_c
