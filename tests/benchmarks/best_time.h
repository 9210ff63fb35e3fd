#pragma once

#include "engine/core/stopwatch.h"

#include <algorithm>
#include <functional>

namespace dyadic {

inline double best_time(int trials, const std::function<void()>& action) {
    double best = 1e9;
    for (int trial = 0; trial < trials; ++trial) {
        const Stopwatch watch;
        action();
        best = std::min(best, watch.seconds());
    }
    return best;
}

} // namespace dyadic
