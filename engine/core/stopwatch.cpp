#include "engine/core/stopwatch.h"

#include <fmt/core.h>

#include <array>

namespace dyadic {

std::string TimeLeft::after(double seconds, double fraction) {
    constexpr double least_seconds = 2;
    if (!samples_.empty() && (seconds < samples_.back().first || fraction < samples_.back().second - 0.1)) {
        samples_.clear(); // another job
    }
    if (samples_.empty() || seconds > 1.02 * samples_.back().first) {
        samples_.emplace_back(seconds, fraction);
    }
    while (samples_.size() > 2 && samples_[1].first < seconds / 2) {
        samples_.pop_front();
    }
    const auto [then, before] = samples_.front();
    if (seconds < least_seconds || fraction <= before) {
        return {};
    }
    const double left = (1 - fraction) * (seconds - then) / (fraction - before);
    if (left < 100) {
        return fmt::format("about {:.0f} s left", left + 0.5);
    }
    return left < 6000 ? fmt::format("about {:.0f} min left", left / 60)
                       : fmt::format("about {:.1f} h left", left / 3600);
}

std::string format_seconds(double seconds) {
    static constexpr std::array units{"s", "ms", "µs", "ns"};
    std::size_t unit = 0;
    for (; seconds < 1 && seconds > 0 && unit + 1 < units.size(); ++unit) {
        seconds *= 1000;
    }
    const int decimals = static_cast<int>(seconds < 10) + static_cast<int>(seconds < 100);
    return fmt::format("{:.{}f} {}", seconds, decimals, units[unit]);
}

} // namespace dyadic
