#pragma once

#include <sightline/detail/mesh/insertion_order.hpp>
#include <sightline/render/detail/faces/band.hpp>
#include <sightline/render/detail/soft/soft_mesh.hpp>

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace sightline::detail {

/// Coverage that runs straight between two places along a band.
struct Ramp {
  double from;
  double to;
  double first;
  double last;

  double at(double place) const {
    return first + unfused((last - first) * clamped((place - from) / (to - from), 0.0, 1.0));
  }
};

/// Makes bands of the edges of a soft light that lie along walls. Where light gets to one place by several ways, their
/// coverages add up.
class SoftBands {
 public:
  void add(std::span<const WallEdge> edges, Scratch<Band>& bands, std::vector<Ramp>& ramps) {
    lit_.clear();
    for (const WallEdge& edge : edges) {
      if (edge.wall[0] == edge.wall[1]) continue;
      const Real2 along = unit(edge.wall[1] - edge.wall[0]);
      const Ramp ramp{dot(edge.ends[0], along), dot(edge.ends[1], along), edge.coverages[0], edge.coverages[1]};
      if (ramp.from < ramp.to) lit_.push_back({&edge, ramp});
    }
    std::sort(lit_.begin(), lit_.end(), [](const Lit& p, const Lit& q) {
      const auto order = [](const Lit& lit) {
        const auto& [a, b] = lit.edge->wall;
        return std::tuple(a.x, a.y, b.x, b.y, lit.ramp.from, lit.edge);
      };
      return order(p) < order(q);
    });

    // A band is a row of edges on one wall with no gap between them.
    for (std::size_t first = 0, past = 0; first < lit_.size(); first = past) {
      const WallEdge& start = *lit_[first].edge;
      const auto band_to = [&](const Lit& end) {
        Band band;
        band.start(Pair::of(start.wall[0]), Pair::of(start.wall[1]), onto_wall(start, 0), onto_wall(*end.edge, 1));
        return band;
      };
      const double tolerance = band_to(lit_[first]).tolerance;
      const Lit* last = &lit_[first];
      for (++past; past < lit_.size() && lit_[past].edge->wall == start.wall &&
                   lit_[past].ramp.from <= last->ramp.to + tolerance;
           ++past) {
        if (lit_[past].ramp.to > last->ramp.to) last = &lit_[past];
      }
      Band band = band_to(*last);
      band.first_ramp = static_cast<Index>(ramps.size());
      add_up({&lit_[first], past - first}, tolerance, ramps);
      band.ramp_count = static_cast<Index>(ramps.size()) - band.first_ramp;
      if (!band.is_a_point() && band.ramp_count > 0) *bands.extend(1) = band;
    }
    if (bands.size() > 0) link({&bands[0], bands.size()});
  }

  /// Puts bands that lie close together next to each other, as the searches among them need. The order about a lamp
  /// does that for one outline, but not for the many islands of a region.
  void gather(Scratch<Band>& bands) {
    Aabb<double> box{};
    for (const Band& band : bands.items()) box = joined(box, rounded<double>(band.from));
    const ZCurve<double> curve(padded(box, least_coordinate));
    order_.clear();
    for (Index i = 0; i < bands.size(); ++i) order_.emplace_back(curve(bands[i].from), i);
    sort_ranked(order_);
    places_.resize(bands.size());
    for (Index i = 0; i < bands.size(); ++i) places_[order_[i].second] = i;
    unsorted_.assign(bands.items().begin(), bands.items().end());
    for (Index i = 0; i < bands.size(); ++i) {
      Band& band = bands[places_[i]] = unsorted_[i];
      for (Index* const link : {&band.previous, &band.next}) *link = *link == none ? none : places_[*link];
    }
  }

 private:
  struct Lit {
    const WallEdge* edge;
    Ramp ramp;
  };

  /// The mesh makes one point of two that would round to one place, so an end may be just off its wall.
  static Pair onto_wall(const WallEdge& edge, std::size_t end) {
    const Real2 across = left_of(unit(edge.wall[1] - edge.wall[0]));
    return Pair::of(edge.ends[end] - across * dot(edge.ends[end] - edge.wall[0], across));
  }

  void add_up(std::span<const Lit> row, double tolerance, std::vector<Ramp>& ramps) {
    const double start = row[0].ramp.from;
    const std::size_t first_ramp = ramps.size();
    active_.clear();
    auto next = row.begin();
    for (double from = start;;) {
      for (; next != row.end() && next->ramp.from <= from + tolerance; ++next) active_.push_back(next->ramp);
      std::erase_if(active_, [&](const Ramp& ramp) { return ramp.to <= from + tolerance; });
      if (active_.empty() && next == row.end()) return;
      double to = next != row.end() ? next->ramp.from : unlimited<double>;
      for (const Ramp& ramp : active_) to = lesser(to, ramp.to);
      Ramp sum{from - start, to - start, 0, 0};
      for (const Ramp& ramp : active_) sum.first += ramp.at(from), sum.last += ramp.at(to);
      const bool stays_level = ramps.size() > first_ramp && ramps.back().first == sum.last &&
                               ramps.back().last == sum.last && sum.first == sum.last;
      stays_level ? void(ramps.back().to = sum.to) : ramps.push_back(sum);
      from = to;
    }
  }

  SIGHTLINE_DETAIL_NOINLINE static double key_of(Real2 point) { return point == Real2() ? 0 : angle_key(point); }

  /// Puts the bands in order about the lamp, and finds the one that starts where each ends. Light that has gone round a
  /// corner may put others in between.
  static void link(std::span<Band> bands) {
    std::sort(bands.begin(), bands.end(), [](const Band& p, const Band& q) {
      return std::pair(key_of(p.from), p.first_ramp) < std::pair(key_of(q.from), q.first_ramp);
    });
    constexpr double margin = 0x1p-24;
    for (Band& band : bands) {
      const double key = key_of(band.to) > last_key - margin ? 0 : key_of(band.to);
      auto other = std::partition_point(bands.begin(), bands.end(),
                                        [&](const Band& p) { return key_of(p.from) < key - margin; });
      for (; other != bands.end() && key_of(other->from) <= key + margin && band.next == none; ++other) {
        if (other->previous != none || !band.leads_to(*other)) continue;
        band.next = static_cast<Index>(other - bands.begin());
        other->previous = static_cast<Index>(&band - bands.data());
      }
    }
  }

  std::vector<Lit> lit_;
  std::vector<Ramp> active_;
  std::vector<Ranked> order_;
  std::vector<Index> places_;
  std::vector<Band> unsorted_;
};

}  // namespace sightline::detail
