#pragma once

#include <sightline/render/detail/faces/band.hpp>
#include <sightline/render/detail/soft/soft_mesh.hpp>

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

namespace sightline::detail {

/// Turns the edges of a soft light that lie along walls into stretches. Where light gets to one place by several ways,
/// their coverages add up.
template <typename T>
class Feet {
 public:
  /// A lit stretch of one wall, with its row of ramps.
  struct Stretch {
    Real2 from;
    Real2 to;
    Edge edge;
    Index first_ramp = 0;
    Index ramp_count = 0;
    double key = 0;
  };

  /// The stretches are in order about the light.
  std::span<const Stretch> gather(const SoftMesh<T>& light, double grain, std::vector<Ramp>& ramps) {
    stretches_.clear();
    const Real2 origin = light.stamp.origin();
    feet_.clear();
    for (Index i = 0; i < light.feet.size(); ++i) {
      const auto& [wall, edge, from, to] = light.feet[i];
      const LightVertex<T>& a = light.vertices[from];
      const LightVertex<T>& b = light.vertices[to];
      const Segment<T> line =
          dot(Real2(b.position) - a.position, Real2(wall.b) - wall.a) > 0 ? wall : Segment<T>{wall.b, wall.a};
      const Real2 along = unit(Real2(line.b) - line.a);
      const Ramp ramp{dot(a.position - Real2(line.a), along), dot(b.position - Real2(line.a), along),
                      static_cast<double>(a.coverage), static_cast<double>(b.coverage)};
      if (ramp.from < ramp.to) feet_.push_back({line, ramp, i});
    }
    std::sort(feet_.begin(), feet_.end(), [](const Foot& p, const Foot& q) {
      const auto order = [](const Foot& foot) {
        return std::tie(foot.line.a.x, foot.line.a.y, foot.line.b.x, foot.line.b.y, foot.ramp.from, foot.source);
      };
      return order(p) < order(q);
    });

    // A stretch is a row of feet on one wall with no gap between them.
    for (std::size_t first = 0, past = 0; first < feet_.size(); first = past) {
      const Real2 start = light.vertices[light.feet[feet_[first].source].from].position;
      const double slack = grain * (taxicab(start) + taxicab(origin));
      const Foot* last = &feet_[first];
      for (++past;
           past < feet_.size() && feet_[past].line == last->line && feet_[past].ramp.from <= last->ramp.to + slack;
           ++past) {
        if (feet_[past].ramp.to > last->ramp.to) last = &feet_[past];
      }
      const auto first_ramp = static_cast<Index>(ramps.size());
      add_up({&feet_[first], past - first}, slack, ramps);
      const auto& source = light.feet[last->source];
      if (ramps.size() == first_ramp) continue;
      stretches_.push_back({start, light.vertices[source.to].position, source.edge, first_ramp,
                            static_cast<Index>(ramps.size()) - first_ramp,
                            start == origin ? 0 : angle_key(start - origin)});
    }
    std::sort(stretches_.begin(), stretches_.end(), [](const Stretch& p, const Stretch& q) {
      return std::tie(p.key, p.first_ramp) < std::tie(q.key, q.first_ramp);
    });
    return stretches_;
  }

 private:
  struct Foot {
    Segment<T> line;  ///< Its wall, run with the light on the left.
    Ramp ramp;
    Index source;
  };

  void add_up(std::span<const Foot> feet, double slack, std::vector<Ramp>& ramps) {
    const double start = feet[0].ramp.from;
    const std::size_t first_ramp = ramps.size();
    active_.clear();
    const Foot* next = feet.data();
    const Foot* const end = next + feet.size();
    for (double from = start;;) {
      for (; next != end && next->ramp.from <= from + slack; ++next) active_.push_back(next->ramp);
      std::erase_if(active_, [&](const Ramp& ramp) { return ramp.to <= from + slack; });
      if (active_.empty() && next == end) return;
      double to = next != end ? next->ramp.from : unlimited<double>;
      for (const Ramp& ramp : active_) to = lesser(to, ramp.to);
      Ramp sum{from - start, to - start, 0, 0};
      for (const Ramp& ramp : active_) sum.first += ramp.at(from), sum.last += ramp.at(to);
      const bool stays_level = ramps.size() > first_ramp && ramps.back().first == sum.last &&
                               ramps.back().last == sum.last && sum.first == sum.last;
      stays_level ? void(ramps.back().to = sum.to) : ramps.push_back(sum);
      from = to;
    }
  }

  std::vector<Foot> feet_;
  std::vector<Ramp> active_;
  std::vector<Stretch> stretches_;
};

}  // namespace sightline::detail
