#include "engine/core/stopwatch.h"

#include <fmt/core.h>

#include <array>

namespace dyadic {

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
