#pragma once

// How a stop reaches the loops that know no job, such as those that copy a table or take a text apart.

#include <algorithm>
#include <cstdint>
#include <stop_token>

namespace dyadic {

/// While it lives, the stop points of this thread answer to `stop`. Scopes nest.
class StopScope {
public:
    explicit StopScope(std::stop_token stop);
    StopScope(const StopScope&) = delete;
    StopScope& operator=(const StopScope&) = delete;
    ~StopScope();

private:
    std::stop_token stop_;
    const std::stop_token* outer_;
};

/// Throws Cancelled if this thread's innermost scope has been asked to stop. Outside any scope it does nothing.
void stop_point();

/// The steps between two stop points of a tight loop: a few milliseconds at most.
inline constexpr std::uint64_t steps_between_stops = 1 << 16;

/// A stop point for a loop that calls it at every step.
inline void stop_point(std::uint64_t step) {
    if ((step + 1) % steps_between_stops == 0) {
        stop_point();
    }
}

/// Calls `body` with 0 to count - 1. The stop points lie outside the inner loop, so that it can be vectorised.
template <class Body>
void for_steps(std::uint64_t count, Body body) {
    for (std::uint64_t first = 0; first < count; first += steps_between_stops) {
        if (first != 0) {
            stop_point();
        }
        for (std::uint64_t step = first, last = std::min(count, first + steps_between_stops); step < last; ++step) {
            body(step);
        }
    }
}

/// An ordering with stop points, for a long sort.
template <class Less>
auto with_stop_points(Less less) {
    return [less](const auto& left, const auto& right) {
        stop_point();
        return less(left, right);
    };
}

} // namespace dyadic
