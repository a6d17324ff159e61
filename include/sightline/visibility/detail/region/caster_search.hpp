#pragma once

#include <sightline/query/detail/caps.hpp>
#include <sightline/query/detail/sunward.hpp>
#include <sightline/visibility/detail/region/casters.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace sightline::detail {

/// Gathers the `Casters` of a lamp or of the sun from a scene.
template <typename T>
class CasterSearch {
 public:
  /// `noticed` has each wall with some length in the lamp's hull, which `box` holds. It is used up.
  void about_lamp(const SceneStore<T>& store, const Blocking<T>& blocking, std::vector<const Wall<T>*>& noticed,
                  const Aabb<T>& box, Casters<T>& out) {
    start(store, blocking, out);
    out.line = SlopingLine::to_tip(ExactRay::toward(blocking.viewer, {}), *blocking.filter.elevation);
    drop_repeats(noticed);
    find_prisms_at_lamp();
    const auto at_lamp = static_cast<std::ptrdiff_t>(whole_.size());
    bool has_heights = false;
    for (std::size_t i = 0; i < noticed.size(); ++i) {
      const auto ahead = [&](std::size_t count) { return noticed[lesser(i + count, noticed.size() - 1)]; };
      prefetch(ahead(24), 0);
      if (ahead(12)->has(Trait::heights)) prefetch(&blocking.heights_of(*ahead(12)), 0);
      const Wall<T>* const wall = noticed[i];
      if (!wall->has_any(only(Trait::heights) | only(Trait::terrain)) || !blocking.faces(*wall)) continue;
      const Heights& heights = blocking.heights_of(*wall);
      const bool is_in_hull = blocking(*wall);
      if (!out.line.passes(heights) || (is_in_hull && !wall->has(Trait::terrain))) continue;
      has_heights = has_heights || !is_in_hull;
      bool adds_up = blocking.is_prism(*wall) && !(store.has_low_rooms() && store.is_room(*wall)) &&
                     !std::binary_search(whole_.begin(), whole_.begin() + at_lamp, wall, is_of_earlier_part);
      if (adds_up && !wall->is_side_trusted()) whole_.push_back(wall), adds_up = false;
      out.add(*wall, heights, adds_up);
    }
    sort_parts();
    for (const Wall<T>* wall : whole_) add_cap(*wall, box);
    add_rock([&](double /*level*/) { return box; });
    // The hull has dealt with terrain, if that is all there is.
    if (!has_heights && out.caps.empty()) out.clear();
    out.finish();
  }

  void under_sun(const SceneStore<T>& store, const Blocking<T>& blocking, const SlopingLine& line, const Aabb<T>& box,
                 Casters<T>& out) {
    start(store, blocking, out);
    out.line = line;
    const auto has_top_ahead = [&](const Wall<T>& wall) {
      const double top = finite_height(blocking.heights_of(wall).top);
      return line.is_ahead(top) && top < endless_height;
    };
    const auto can_shade = [&](Index body, const Aabb<T>& own) {
      const Heights heights = finite_heights(store.body(body).options.heights);
      return (line.way() == 0 ? holds(heights, line.eye()) : line.is_ahead(heights.top)) &&
             is_sunward(own, reach_below(line, heights.top));
    };
    for (const BoxTree<T, Run>* tree : {&store.walls().meshed(), &store.walls().loose()}) {
      search_sunward(*tree, box, reach_below(line, store), [&](Run run, const Aabb<T>& own) {
        if (run.count > 0 && !can_shade(store.walls()[run.first].body, own)) return;
        store.walls().for_each_in(run, [&](const Wall<T>& wall) {
          if (!faces_sun(blocking, wall, line.ray) || !can_shade(wall.body, own)) return;
          if (!has_top_ahead(wall) || !blocking.is_prism(wall) || store.is_room(wall)) return add_thin(wall);
          if (whole_.empty() || !whole_.back()->shares_part_with(wall)) whole_.push_back(&wall);
        });
      });
    }
    // A roof may cover the box with all its walls far off.
    search_sunward(store.solids(), box, reach_below(line, store.highest_level()), [&](Index body, const Aabb<T>& own) {
      if (!can_shade(body, own)) return;
      for_each_prism_of(store, blocking, body, [&](const Wall<T>& wall) {
        if (has_top_ahead(wall)) whole_.push_back(&wall);
      });
    });
    sort_parts();
    for (const Wall<T>* wall : whole_) {
      const Heights& heights = blocking.heights_of(*wall);
      const Aabb<T> swept = swept_box(box, line, finite_height(heights.top));
      for_each_outline_wall(*wall, swept, [&](const Wall<T>& own) { out.add(own, heights, own.is_side_trusted()); });
      if (!wall->is_side_trusted()) add_cap(*wall, swept);
    }
    add_rock([&](double level) { return swept_box(box, line, level); });
    out.finish();
  }

 private:
  static bool is_of_earlier_part(const Wall<T>* a, const Wall<T>* b) { return part_key(*a) < part_key(*b); }

  void start(const SceneStore<T>& store, const Blocking<T>& blocking, Casters<T>& out) {
    store_ = &store;
    blocking_ = blocking;
    out_ = &out;
    whole_.clear();
  }

  void sort_parts() {
    std::sort(whole_.begin(), whole_.end(), is_of_earlier_part);
    whole_.erase(std::unique(whole_.begin(), whole_.end(),
                             [](const Wall<T>* a, const Wall<T>* b) { return part_key(*a) == part_key(*b); }),
                 whole_.end());
  }

  void drop_repeats(std::vector<const Wall<T>*>& walls) {
    const WallIndex<T>& all = store_->walls();
    is_listed_.resize(greater<std::size_t>(is_listed_.size(), all.slot_count()));
    std::erase_if(walls, [&](const Wall<T>* wall) {
      const bool is_repeat = is_listed_[all.index_of(*wall)];
      is_listed_[all.index_of(*wall)] = true;
      return is_repeat;
    });
    for (const Wall<T>* wall : walls) is_listed_[all.index_of(*wall)] = false;
  }

  /// Those that have the lamp over, under or in them.
  void find_prisms_at_lamp() {
    const ExactRay east = ExactRay::along(blocking_.viewer, {1, 0});
    store_->for_each_solid_near(blocking_.viewer, [&](Index body) {
      for_each_prism_of(*store_, blocking_, body, [&](const Wall<T>& wall) {
        if (meets(blocking_.heights_of(wall), *blocking_.filter.elevation) &&
            fills(*store_, wall, blocking_.filter.mask, east, left_side))
          whole_.push_back(&wall);
      });
    });
    store_->walls().for_each_through(blocking_.viewer, store_->walls().locate(blocking_.viewer),
                                     [&](const Wall<T>& wall) {
                                       if (blocking_.is_prism(wall) && !store_->is_room(wall)) whole_.push_back(&wall);
                                     });
    sort_parts();
  }

  /// Calls `visit(wall)` for closed rings that are the outline of a wall's part, at least within a box.
  template <typename Visit>
  void for_each_outline_wall(const Wall<T>& of, const Aabb<T>& box, const Visit& visit) const {
    if (const TileMap<T>* tiles = store_->tile_map(of.body)) {
      Wall<T> wall = of;
      return tiles->outline_within(box, blocking_.filter.mask,
                                   [&](const Segment<T>& face) { static_cast<Segment<T>&>(wall) = face, visit(wall); });
    }
    const WallIndex<T>& walls = store_->walls();
    for (Index wall = store_->part_of(of).first_wall; wall != none; wall = walls.next(wall)) visit(walls[wall]);
  }

  void add_ring(const Wall<T>& of, const Aabb<T>& box) {
    for_each_outline_wall(of, box, [&](const Wall<T>& wall) { out_->rims.push_back({wall}); });
    if (!out_->rims.empty()) out_->rims.back().ends_ring = true;
  }

  Index rim_count() const { return static_cast<Index>(out_->rims.size()); }

  /// A line that gets to a prism's second cap has gone through its first, or through a wall.
  void add_cap(const Wall<T>& of, const Aabb<T>& box) {
    bool has_cap = false;
    out_->line.for_each_level_passed(blocking_.heights_of(of), [&](double level) {
      if (std::exchange(has_cap, true)) return;
      const Index first = rim_count();
      add_ring(of, box);
      out_->caps.push_back({level, false, first, rim_count()});
    });
  }

  template <typename BoxAt>
  void add_rock(const BoxAt& box_at) {
    for_each_rock_cap(*store_, blocking_, out_->line, [&](const Wall<T>& room, double level) {
      const Index first = rim_count();
      for_each_floor(*store_, blocking_, room, level, box_at(level),
                     [&](const Wall<T>& floor) { add_ring(floor, {}); });
      out_->caps.push_back({level, true, first, rim_count()});
    });
  }

  void add_thin(Wall<T> wall) {
    wall.set(Trait::terrain, false);
    out_->add(wall, blocking_.heights_of(wall), false);
  }

  /// Whether a line from the sun's box may get to another box by `t = reach`.
  bool is_sunward(const Aabb<T>& box, double reach) const {
    const LightFrame& frame = out_->frame;
    const Real2 way = frame.way_at(0);
    const Real2 half = (Real2(box.upper) - box.lower) * 0.5;
    const auto [key, depth] = frame.place_of(Real2(box.lower) + half);
    const double margin = unfused(0x1p-40 * (magnitude(box) + taxicab(frame.origin())) * taxicab(way));
    const double width = dot({std::abs(way.y), std::abs(way.x)}, half) + margin;
    const double thickness = dot({std::abs(way.x), std::abs(way.y)}, half) + margin;
    return key + width >= frame.keys()[0] && key - width <= frame.keys()[1] && depth - thickness <= frame.depths()[1] &&
           frame.cast(depth + thickness, reach) >= frame.depths()[0];
  }

  template <typename Item, typename Visit>
  void search_sunward(const BoxTree<T, Item>& tree, const Aabb<T>& box, double reach, const Visit& visit) const {
    const Aabb<T> swept = joined(box, shifted(box, out_->line.ray.direction() * reach));
    search_nearest_first(
        tree, [&](const auto& node, const auto& /*distances*/) { return node.overlapping(swept); },
        [&](const Aabb<T>& own, T /*distance*/) { return is_sunward(own, reach); }, visit);
  }

  const SceneStore<T>* store_ = nullptr;
  Blocking<T> blocking_{};
  Casters<T>* out_ = nullptr;
  std::vector<const Wall<T>*> whole_;  ///< A wall of each prism that is taken as closed rings.
  std::vector<bool> is_listed_;        ///< For each wall. All are false between calls.
};

}  // namespace sightline::detail
