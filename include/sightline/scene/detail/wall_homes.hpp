#pragma once

#include <sightline/scene/detail/records.hpp>
#include <sightline/scene/detail/waiting_runs.hpp>
#include <sightline/scene/detail/wall_index.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace sightline::detail {

/// Keeps each run of walls in the right home, so that the cost of a query follows what is in the scene now.
///
/// Every run starts loose. The first `optimize` builds a mesh of the still ones. From then on they wait a few edits, in
/// case they are about to be moved, and each edit takes a few into the mesh. Each `optimize` takes the rest, but for
/// those that would only be taken out again in the next frame.
template <typename T>
class WallHomes : public WallIndex<T> {
  using Base = WallIndex<T>;

 public:
  using Base::next;

  SIGHTLINE_DETAIL_COLD explicit WallHomes(const Aabb<T>& bounds) : bounds_(bounds) {
    for (const Segment<T>& side : sides_of(bounds)) this->add(Wall<T>::border(side), none);
    std::vector<Run> no_runs;
    triangulate(no_runs);
    loose_.insert(everywhere<T>(), Run{});
    restore();
  }

  /// Gives up the mesh and the trees, whatever state they are in, and needs no memory to do so.
  void drop() {
    if (std::exchange(has_homes_, false)) {
      std::swap(triangulation_, spare_mesh_);
      std::swap(loose_, spare_loose_);
    }
    meshed_ = {};
    waiting_ = {};
    for (Index wall = 4; wall < walls_.slot_count(); ++wall) {
      walls_[wall].set_meshed(false);
      chaining_[wall].leaf = none;
    }
  }

  /// After `drop`, starts again with no walls but the bounds. Every chain must then be placed.
  SIGHTLINE_DETAIL_COLD void restore() {
    spare_mesh_ = triangulation_;
    spare_loose_ = loose_;
    loose_ = {};
    has_homes_ = true;
  }

  bool is_optimized() const { return is_optimized_; }

  /// Counts a move of a body, and says why its runs are to wait.
  Wait note_move(Motion& motion) const {
    const bool is_first = !motion.has_moved();
    const Index rest = now_.round - std::exchange(motion.last_round, now_.round);
    if (is_first || rest > rounds_of_rest)
      motion.streak = 1;
    else if (rest > 0 && motion.streak < busy_streak)
      ++motion.streak;
    return is_first ? Wait::fresh : (motion.streak < busy_streak ? Wait::restless : Wait::busy);
  }

  /// Starts every `optimize`. Busy runs that have come to rest are then due. So are all of them if no other wall is
  /// in the mesh, since it is the level itself that was shifted.
  SIGHTLINE_DETAIL_NOINLINE void end_round() {
    ++now_.round;
    const bool is_shifted = meshed_.empty() && waiting_.count(Wait::fresh) + waiting_.count(Wait::restless) == 0;
    while (waiting_.count(Wait::busy) > 0) {
      const auto oldest = waiting_.oldest(Wait::busy);
      if (!is_shifted && now_.round - oldest.since.round <= rounds_of_rest) break;
      wait_anew(loose_.item(chaining_[oldest.first_wall].leaf), Wait::restless);
    }
  }

  /// Gives a chain that has no home a loose one.
  SIGHTLINE_DETAIL_NOINLINE void place(Index first, bool is_still, Wait reason = Wait::fresh) {
    if (first == none) return;
    const std::int8_t winding = winding_of(first, is_still ? Run::longest : Run::longest_ring);
    for (Index wall = first; wall != none;) {
      Run run{wall, 0, winding, is_still};
      const Aabb<T> box = gather(run, wall, winding != 0 ? Run::longest_ring : Run::longest);
      if (is_still && is_optimized_) run.ticket = waiting_.join(reason, run.first, now_), ++runs_placed_;
      chaining_[run.first].leaf = loose_.insert(box, run);
    }
  }

  /// Takes a chain out of its homes.
  SIGHTLINE_DETAIL_NOINLINE void evict(Index first) {
    for (Index wall = first; wall != none; wall = next(wall)) {
      if (chaining_[wall].leaf == none) continue;
      BoxTree<T, Run>& tree = walls_[wall].is_meshed() ? meshed_ : loose_;
      const Run run = tree.item(chaining_[wall].leaf);
      if (walls_[wall].is_meshed()) lift(run), ++runs_lifted_;
      if (run.ticket != none) waiting_.leave(run.ticket);
      tree.erase(std::exchange(chaining_[wall].leaf, none));
    }
  }

  /// Whether a chain can be moved with no more than `refit` afterwards.
  bool is_all_loose(Index first) const {
    bool is_loose = true;
    for (Index wall = first; wall != none && is_optimized_; wall = next(wall))
      is_loose = is_loose && !walls_[wall].is_meshed();
    return is_loose;
  }

  /// Follows a loose chain that has moved.
  void refit(Index first, Wait reason) {
    for (Index wall = first; wall != none;) {
      const Index leaf = chaining_[wall].leaf;
      Run& run = loose_.item(leaf);
      const Aabb<T> box = gather(run, wall, std::exchange(run.count, std::uint8_t{0}));
      if (run.first == first && wall == none) run.winding = winding_of(first, run.count);
      if (run.ticket != none) wait_anew(run, reason);
      loose_.move(leaf, box);
    }
  }

  /// Takes a run that has just been placed into the mesh without a wait, if it is waiting.
  void hurry(Index first) {
    if (loose_.item(chaining_[first].leaf).ticket != none) settle(first), --runs_placed_;
  }

  /// Ends every edit. Its share of the waiting runs grows with the number that it placed, so the queue cannot build up.
  void finish_edit() {
    ++now_.edit;
    if (waiting_.count(Wait::fresh) + waiting_.count(Wait::restless) + waiting_.count(Wait::busy) > 0)
      settle_due(1 + 2 * std::exchange(runs_placed_, 0));
    if (!triangulation_.has_unfinished_edit()) return;
    triangulation_.finish_edit();
    if (triangulation_.has_outgrown_its_fit() && !meshed_.empty()) triangulation_.fit_to(bounds_, meshed_.cover());
  }

  /// Whether `optimize` would do better to start afresh: much is waiting, or most of the mesh has been freed.
  bool wants_rebuild() const {
    const std::size_t waiting = waiting_.count(Wait::fresh) + waiting_.count(Wait::restless);
    const Mesh<T>& mesh = triangulation_.mesh();
    return !is_optimized_ || 3 * waiting > meshed_.size() + 8 ||
           6 * mesh.free_triangles.size() > mesh.corners.size() + 1024;
  }

  /// Takes all waiting runs but the busy ones into the mesh. Those that it turned away get another try once it has lost
  /// enough others.
  SIGHTLINE_DETAIL_NOINLINE void settle_all() {
    const bool retries = runs_lifted_ > 0 && 4 * runs_lifted_ >= waiting_.count(Wait::refused);
    if (retries) runs_lifted_ = 0;
    for (const Wait reason : {Wait::refused, Wait::fresh, Wait::restless}) {
      for (std::size_t count = reason != Wait::refused || retries ? waiting_.count(reason) : 0; count > 0; --count) {
        settle(waiting_.oldest(reason).first_wall);
      }
    }
    if (meshed_.may_overlap(bounds_)) triangulation_.widen_sketch(bounds_, shared(meshed_.cover(), bounds_));
  }

  /// Makes a new mesh of all the still runs but the busy ones.
  SIGHTLINE_DETAIL_NOINLINE void rebuild() {
    is_optimized_ = true;
    runs_lifted_ = runs_placed_ = 0;
    // Nearly all runs of a new level are about to be meshed, so they keep the tree that they are in.
    const bool keeps_tree = meshed_.empty();
    std::vector<Run> runs;
    for (const BoxTree<T, Run>* tree : {&meshed_, &loose_}) {
      tree->for_each_overlapping(everywhere<T>(), [&](Run run) {
        if (run.ticket != none && waiting_.reason(run.ticket) != Wait::busy)
          waiting_.leave(std::exchange(run.ticket, none));
        runs.push_back(run);
      });
    }
    if (keeps_tree) std::swap(meshed_, loose_);
    std::vector<bool> was_meshed(walls_.slot_count());
    for (const Run& run : runs) was_meshed[run.first] = keeps_tree || walls_[run.first].is_meshed();

    this->shrink_to_fit();
    triangulate(runs);
    for (Run run : runs) {
      const bool is_meshed = walls_[run.first].is_meshed();
      if (run.is_still && !is_meshed && run.ticket == none) run.ticket = waiting_.join(Wait::refused, run.first, now_);
      if (is_meshed != was_meshed[run.first]) change_tree(run);
      (is_meshed ? meshed_ : loose_).item(chaining_[run.first].leaf) = run;
    }
    meshed_.shrink_to_fit();
    loose_.shrink_to_fit();
  }

 private:
  using Base::chaining_, Base::has_homes_, Base::loose_, Base::meshed_, Base::triangulation_, Base::walls_;

  /// How many edits a fresh run waits. A restless one waits until putting it in and out costs little beside them.
  static constexpr Index fresh_wait = 4;
  Index restless_wait() const {
    const std::size_t count = waiting_.count(Wait::restless) + waiting_.count(Wait::busy);
    return static_cast<Index>(lesser<std::size_t>(4096 + 64 * count, none));
  }

  /// A body is busy once it has moved in so many rounds, and until it has lain still for so many.
  static constexpr std::uint8_t busy_streak = 3;
  static constexpr Index rounds_of_rest = 32;

  void wait_anew(Run& run, Wait reason) {
    waiting_.leave(run.ticket);
    run.ticket = waiting_.join(reason, run.first, now_);
  }

  SIGHTLINE_DETAIL_NOINLINE void settle_due(std::size_t most) {
    for (const Wait reason : {Wait::fresh, Wait::restless, Wait::busy}) {
      const Index wait = reason == Wait::fresh ? fresh_wait : restless_wait();
      for (; most > 0 && waiting_.count(reason) > 0 && now_.edit - waiting_.oldest(reason).since.edit > wait; --most) {
        settle(waiting_.oldest(reason).first_wall);
      }
    }
  }

  /// Counts up to `most` walls into an empty run, moves `wall` past them, and returns their box.
  Aabb<T> gather(Run& run, Index& wall, Index most) const {
    Aabb<T> box{walls_[wall].a, walls_[wall].a};
    Index count = 0;
    for (; wall != none && count < most; wall = next(wall), ++count) box = joined(box, walls_[wall].b);
    run.count = static_cast<std::uint8_t>(count);
    return box;
  }

  template <typename Visit>
  void for_each_index_in(Run run, const Visit& visit) const {
    for (Index wall = run.first; run.count > 0; wall = next(wall), --run.count) visit(wall);
  }

  /// A ring whose fan of triangles all turn one way has no negative winding number, so a ray from outside first
  /// meets a wall that faces it. This gives 0 for a chain of more than `most` walls.
  std::int8_t winding_of(Index first, Index most) const {
    const Vec2<T> start = walls_[first].a;
    if (next(first) == none || walls_[first].has_any(traits_with<&TraitEffects::opens_rings>)) return 0;
    int turns = 0;
    int triangles = 0;
    Index wall = next(first);
    for (; next(wall) != none; wall = next(wall), ++triangles) {
      if (static_cast<Index>(triangles) + 2 >= most) return 0;
      turns += sign(orient(walls_[wall].a, walls_[wall].b, start));
    }
    return static_cast<std::int8_t>(walls_[wall].b == start && std::abs(turns) == triangles ? sign(turns) : 0);
  }

  /// Makes a mesh of the bounds and of those runs that are still and do not wait, and notes which it took.
  SIGHTLINE_DETAIL_NOINLINE void triangulate(const std::vector<Run>& runs) {
    std::vector<Run> still;
    std::size_t wall_count = 0;
    for (const Run& run : runs) {
      if (run.is_still && run.ticket == none) still.push_back(run), wall_count += run.count;
    }
    // It is quicker to start again without many refused runs than to take their vertices out one by one.
    if (!triangulate(still, wall_count, 32 + still.size() / 64)) triangulate(still, wall_count, still.size());
  }

  /// Leaves the runs that it took in `runs`. Returns false, with the mesh unfinished, if it turned away too many.
  SIGHTLINE_DETAIL_NOINLINE bool triangulate(std::vector<Run>& runs, std::size_t wall_count, std::size_t most_refused) {
    std::vector<Vec2<T>> points;
    for (const Run& run : runs) {
      for_each_index_in(run, [&](Index wall) { points.push_back(walls_[wall].b); });
      if (points.back() != walls_[run.first].a) points.push_back(walls_[run.first].a);
    }
    Aabb<T> level = points.empty() ? Aabb<T>{bounds_.lower, bounds_.lower} : Aabb<T>{points[0], points[0]};
    for (const Vec2<T>& point : points) level = joined(level, point);
    for (Index side = 0; side < 4; ++side) points.push_back(walls_[side].a);
    const ZCurve<T> curve(joined(level, bounds_));
    triangulation_ = Triangulation<T>(points, curve, walls_.slot_count(), wall_count);
    for (Index side = 0; side < 4; ++side)
      walls_[side].set_meshed(triangulation_.lay(walls_[side], side, segments(), true));

    // Long walls go first, since it is the later of two that pays for their crossing. The rest is for short walks.
    std::vector<Ranked> order;
    for (Index i = 0; i < runs.size(); ++i) {
      const Wall<T>& wall = walls_[runs[i].first];
      const std::uint64_t shortness = 255 - (magnitude_bits(static_cast<float>(taxicab(Real2(wall.b) - wall.a))) >> 23);
      order.emplace_back(shortness / 4 << 58 | curve(wall.a) >> 2, i);
    }
    sort_ranked(order);
    for (const Ranked& ranked : order) lay(runs[ranked.second]);
    if (std::erase_if(runs, [&](const Run& run) { return !walls_[run.first].is_meshed(); }) > most_refused)
      return false;
    triangulation_.finish_level(bounds_, level, curve);
    return true;
  }

  auto segments() const {
    return [this](Index wall) -> const Segment<T>& { return walls_[wall]; };
  }

  /// Its vertices are in the mesh. Returns false, with none of its walls laid, if one is turned away.
  SIGHTLINE_DETAIL_NOINLINE bool lay(const Run& run) {
    bool is_taken = true;
    for_each_index_in(run, [&](Index wall) {
      // Rounding can shrink a wall to a point when its body moves.
      const bool is_a_point = walls_[wall].a == walls_[wall].b;
      is_taken = is_taken && (is_a_point || triangulation_.lay(walls_[wall], wall, segments()));
      walls_[wall].set_meshed(is_taken);
      if (!is_taken || is_a_point) triangulation_.suspect(walls_[wall].b);
    });
    if (!is_taken) lift(run);
    return is_taken;
  }

  SIGHTLINE_DETAIL_NOINLINE void lift(const Run& run) {
    for_each_index_in(run, [&](Index wall) {
      if (walls_[wall].is_meshed() && walls_[wall].a != walls_[wall].b) triangulation_.lift(walls_[wall], wall);
      walls_[wall].set_meshed(false);
    });
  }

  /// Tries to take a waiting run into the mesh.
  SIGHTLINE_DETAIL_NOINLINE void settle(Index first) {
    Run& run = loose_.item(chaining_[first].leaf);
    waiting_.leave(std::exchange(run.ticket, none));
    triangulation_.add_vertex(walls_[first].a);
    for_each_index_in(run, [&](Index wall) { triangulation_.add_vertex(walls_[wall].b); });
    lay(run) ? change_tree(run) : void(run.ticket = waiting_.join(Wait::refused, first, now_));
  }

  /// Moves a run into the tree that its walls now belong in.
  SIGHTLINE_DETAIL_NOINLINE void change_tree(const Run run) {
    const bool is_meshed = walls_[run.first].is_meshed();
    Aabb<T> box = box_of(walls_[run.first]);
    for_each_index_in(run, [&](Index wall) { box = joined(box, walls_[wall].b); });
    Index& leaf = chaining_[run.first].leaf;
    (is_meshed ? loose_ : meshed_).erase(leaf);
    leaf = (is_meshed ? meshed_ : loose_).insert(box, run);
  }

  Aabb<T> bounds_;
  WaitingRuns waiting_;
  bool is_optimized_ = false;
  Moment now_;
  std::size_t runs_placed_ = 0;  ///< In this edit.
  std::size_t runs_lifted_ = 0;  ///< Since refused runs were last tried.
  // Kept ready for `drop`: a mesh of the bounds alone, and a tree whose one leaf stands for every wall.
  Triangulation<T> spare_mesh_;
  BoxTree<T, Run> spare_loose_;
};

}  // namespace sightline::detail
