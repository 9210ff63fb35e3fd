#pragma once

#include <chrono>
#include <string>

namespace dyadic {

/// Runs from its construction.
class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

/// Three significant digits and a unit: "12.5 ms".
[[nodiscard]] std::string format_seconds(double seconds);

} // namespace dyadic
