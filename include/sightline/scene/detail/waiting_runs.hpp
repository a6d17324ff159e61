#pragma once

#include <sightline/detail/pool.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace sightline::detail {

/// Why a still run is not in the mesh.
enum class Wait : std::uint8_t {
  fresh,     ///< It was added, or moved for the first time.
  restless,  ///< It has moved before, so it may well move again.
  busy,      ///< It keeps moving from one `optimize` to the next.
  refused,   ///< The mesh turned it away.
};

/// A time in the life of a scene. Only differences count, so both parts may wrap round.
struct Moment {
  Index edit = 0;
  Index round = 0;  ///< Each `optimize` ends one.
};

/// One queue for each reason, from which any run can leave at any time by its ticket.
class WaitingRuns {
 public:
  struct Waiter {
    Index first_wall = none;
    Moment since;
    Wait reason = Wait::fresh;
    Index before = none;
    Index after = none;
  };

  std::size_t count(Wait reason) const { return queue(reason).count; }
  const Waiter& oldest(Wait reason) const { return entries_[queue(reason).oldest]; }

  /// Returns the ticket.
  Index join(Wait reason, Index first_wall, Moment now) {
    Queue& own = queues_[static_cast<std::size_t>(reason)];
    const Index ticket = entries_.add({first_wall, now, reason, own.newest, none});
    (own.newest == none ? own.oldest : entries_[own.newest].after) = ticket;
    own.newest = ticket;
    ++own.count;
    return ticket;
  }

  Wait reason(Index ticket) const { return entries_[ticket].reason; }

  void leave(Index ticket) {
    const Waiter entry = entries_[ticket];
    Queue& own = queues_[static_cast<std::size_t>(entry.reason)];
    (entry.before == none ? own.oldest : entries_[entry.before].after) = entry.after;
    (entry.after == none ? own.newest : entries_[entry.after].before) = entry.before;
    --own.count;
    entries_.release(ticket);
  }

 private:
  struct Queue {
    Index oldest = none;
    Index newest = none;
    std::size_t count = 0;
  };

  const Queue& queue(Wait reason) const { return queues_[static_cast<std::size_t>(reason)]; }

  Pool<Waiter> entries_;
  std::array<Queue, 4> queues_{};
};

}  // namespace sightline::detail
