#pragma once

#include "engine/report/canvas.h"
#include "engine/report/chart.h"

namespace dyadic {

/// Where a point of the chart was drawn.
struct Spot {
    Place place;
    const ChartPoint* point = nullptr;
};

std::vector<Spot> draw_chart(Canvas& canvas, const Chart& chart, Place size, const ChartColours& colours);

/// `text`, or as much of it as fits with an ellipsis.
[[nodiscard]] std::string fitted(const Canvas& canvas, std::string text, double width);

} // namespace dyadic
