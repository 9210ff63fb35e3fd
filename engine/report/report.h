#pragma once

#include "engine/report/chart.h"

#include <functional>
#include <variant>

namespace dyadic {

struct Heading {
    std::string text;
};

/// The first row holds the columns' titles. The last cell of a shorter row takes the rest of its width.
using TextTable = std::vector<std::vector<std::string>>;

/// A document for people. All of its text is plain, and a string by itself is a paragraph.
struct Report {
    std::string title;
    std::vector<std::variant<Heading, std::string, TextTable, Chart>> blocks;
};

inline constexpr int report_chart_width = 720;
inline constexpr int report_chart_height = 360;

/// An SVG document of the size above.
[[nodiscard]] std::string chart_svg(const Chart& chart);

/// One page that needs no other file, and runs no script. `markup` gives what stands for a chart.
[[nodiscard]] std::string report_html(const Report& report,
                                      const std::function<std::string(const Chart&)>& markup = chart_svg);

} // namespace dyadic
