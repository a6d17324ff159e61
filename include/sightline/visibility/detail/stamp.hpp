#pragma once

#include <sightline/scene/detail/access.hpp>
#include <sightline/scene/detail/ignore_list.hpp>
#include <sightline/visibility/detail/checked_view.hpp>
#include <sightline/visibility/view.hpp>

namespace sightline::detail {

/// What a polygon or a light was built from.
template <typename T>
class Stamp {
 public:
  /// It is then current for no scene, until `finish`.
  void begin(Status status, const View<T>& view) {
    revision_ = {};
    view_ = view;
    if (status != Status::ok) view_ = {};
    view_.filter.ignore = {};
    status_ = status;
    ignored_.assign(view.filter.ignore);
  }

  void finish(Revision revision) { revision_ = revision; }

  Status status() const { return status_; }
  Vec2<T> origin() const { return view_.origin; }

  /// The view without its ignore list, which saves a copy.
  const View<T>& bare_view() const { return view_; }

  Filter filter() const {
    Filter built_for = view_.filter;
    built_for.ignore = ignored_.ids();
    return built_for;
  }

  View<T> view() const {
    View<T> built_for = view_;
    built_for.filter.ignore = ignored_.ids();
    return built_for;
  }

  /// Whether it was built from this scene, and there has been no edit since.
  bool is_fresh(const Scene<T>& scene) const { return SceneAccess::store(scene).changes().is_at(revision_); }

  /// Only a wall within range can alter the result, and only one that touches the box that `reach()` gives.
  template <typename Reach>
  bool is_current(const Scene<T>& scene, const View<T>& view, const Reach& reach) const {
    if (status_ != Status::ok || !is_same_view(view, view_, ignored_.ids()) ||
        sightline::validate(scene, view) != Status::ok)
      return false;
    if (is_fresh(scene)) return true;
    const ChangeMap<T>& changes = SceneAccess::store(scene).changes();
    const auto has_changed = [&](const Aabb<T>& box) {
      const Aabb<T> wider = padded(box, static_cast<T>(0x1p-20 * magnitude(box)));
      return changes.may_have_changed([&](const Heights& /*heights*/) { return wider; }, view.filter, revision_);
    };
    return !has_changed(padded(Aabb<T>{view.origin, view.origin}, static_cast<T>(finite_reach(view.range)))) ||
           !has_changed(reach());
  }

  /// How far the range's arc may bulge past its chords.
  T bulge(const Aabb<T>& bounds) const {
    const double range = finite_reach(view_.range);
    return range < 2 * static_cast<double>(half_perimeter(bounds))
               ? static_cast<T>(range * static_cast<double>(view_.arc_tolerance))
               : 0;
  }

 private:
  View<T> view_;  ///< Its ignore list is copied to `ignored_`.
  IgnoreList ignored_;
  Revision revision_;
  Status status_ = Status::ok;
};

}  // namespace sightline::detail
