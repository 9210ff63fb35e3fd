#pragma once

#include <chrono>
#include <deque>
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

/// The time that a job still needs, from its pace over the later half of its run. So an early jump, as after a
/// checkpoint, soon stops counting.
class TimeLeft {
public:
    /// "about 3 min left"; empty while it is too early to say.
    [[nodiscard]] std::string after(double seconds, double fraction);

private:
    std::deque<std::pair<double, double>> samples_; // seconds and fractions
};

/// Three significant digits and a unit: "12.5 ms".
[[nodiscard]] std::string format_seconds(double seconds);

} // namespace dyadic
