#pragma once

#include "engine/report/chart.h"

#include <span>

namespace dyadic {

struct Tick {
    double value = 0;
    std::string label;
};

/// An axis fitted to its values, with round ticks.
class AxisScale {
public:
    /// `margin` is room on both sides of the values, in their unit. With `rounded`, the ends move out to a tick.
    AxisScale(const Axis& axis, std::span<const double> values, double margin, int most_ticks, bool rounded);

    /// From 0 at the low end to 1 at the high one. Values beyond are held at the ends.
    double fraction(double value) const;
    const std::vector<Tick>& ticks() const { return ticks_; }

private:
    void choose_linear_ticks(const Axis& axis, int most_ticks, bool rounded);
    void choose_logarithmic_ticks(const Axis& axis, int most_ticks);

    bool logarithmic_;
    double low_ = 0; // logarithms, on a logarithmic axis
    double high_ = 1;
    std::vector<Tick> ticks_;
};

} // namespace dyadic
