#include "engine/report/axis_scale.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace dyadic {
namespace {

std::string label_for(const Axis& axis, double value) {
    if (!axis.categories.empty()) {
        return value >= 0 && value < static_cast<double>(axis.categories.size())
                   ? axis.categories[static_cast<std::size_t>(value)]
                   : "";
    }
    if (axis.unit == Unit::seconds && value > 0) {
        static constexpr std::array units{"s", "ms", "µs", "ns"};
        const int thousands = std::clamp(static_cast<int>(std::ceil(-std::log10(value) / 3 - 1e-9)), 0, 3);
        return fmt::format("{:g} {}", value * std::pow(1000, thousands), units.at(thousands));
    }
    return axis.unit == Unit::whole && !axis.logarithmic
               ? fmt::format("{:.0f}", value)
               : fmt::format("{:g}{}", value, axis.unit == Unit::times ? "×" : "");
}

} // namespace

AxisScale::AxisScale(const Axis& axis, std::span<const double> values, double margin, int most_ticks, bool rounded)
    : logarithmic_(axis.logarithmic) {
    std::vector<double> places;
    for (const double value : values) {
        if (!logarithmic_ || value > 0) {
            places.push_back(logarithmic_ ? std::log10(value) : value);
        }
    }
    if (!places.empty()) {
        low_ = std::ranges::min(places) - margin;
        high_ = std::ranges::max(places) + margin;
        high_ += high_ == low_ ? 1 : 0;
    }
    most_ticks = std::max(2, most_ticks);
    logarithmic_ ? choose_logarithmic_ticks(axis, most_ticks) : choose_linear_ticks(axis, most_ticks, rounded);
}

void AxisScale::choose_linear_ticks(const Axis& axis, int most_ticks, bool rounded) {
    const bool whole = axis.unit == Unit::whole || !axis.categories.empty();
    const double least = std::max(whole ? 1.0 : 0.0, (high_ - low_) / most_ticks);
    const double decade = std::pow(10, std::floor(std::log10(least)));
    double step = 10 * decade;
    for (const double factor : {5, 2, 1}) {
        step = factor * decade >= least ? factor * decade : step;
    }
    if (rounded) {
        low_ = std::floor(low_ / step + 1e-9) * step;
        high_ = std::ceil(high_ / step - 1e-9) * step;
    }
    for (auto i = static_cast<std::int64_t>(std::ceil(low_ / step - 1e-9));
         static_cast<double>(i) <= high_ / step + 1e-9; ++i) {
        const double value = static_cast<double>(i) * step;
        ticks_.push_back({value, label_for(axis, value)});
    }
}

void AxisScale::choose_logarithmic_ticks(const Axis& axis, int most_ticks) {
    const auto first = static_cast<int>(std::floor(low_));
    const auto last = static_cast<int>(std::ceil(high_));
    const bool is_narrow = 3 * (high_ - low_) + 2 <= most_ticks;
    const int stride = is_narrow ? 1 : (last - first + most_ticks - 1) / most_ticks;
    std::vector<double> values;
    for (int power = first; power < last + stride; power += stride) {
        for (const double factor : is_narrow ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0}) {
            values.push_back(factor * std::pow(10, power));
        }
    }
    // One tick stays on each side of the data.
    const auto begin = std::ranges::upper_bound(values, std::pow(10, low_) * (1 + 1e-9)) - 1;
    const auto end = std::ranges::lower_bound(values, std::pow(10, high_) * (1 - 1e-9)) + 1;
    std::for_each(begin, end, [&](double value) { ticks_.push_back({value, label_for(axis, value)}); });
    low_ = std::log10(ticks_.front().value);
    high_ = std::log10(ticks_.back().value);
}

double AxisScale::fraction(double value) const {
    if (logarithmic_ && value <= 0) {
        return 0;
    }
    return std::clamp(((logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_), 0.0, 1.0);
}

} // namespace dyadic
