#pragma once

#include "engine/report/report.h"

namespace dyadic::ui {

/// The report on A4 pages. Any thread may call.
[[nodiscard]] std::string reportPdf(const Report& report);

} // namespace dyadic::ui
