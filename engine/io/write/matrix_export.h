#pragma once

#include "engine/io/write/json.h"
#include "engine/io/write/spectrum_export.h"

namespace dyadic {

/// An S-box's table: rows a of `columns` cells b.
struct Matrix {
    IntegerVector cells;
    std::uint64_t columns = 1;
    std::string caption;
};

/// Writes the grid, or for a selection a list of a, b and value. `header` is the report that the table belongs to: JSON
/// gets it in front, CSV its conventions, and .npy a file beside it. A scale divides by the number of rows, or its
/// root.
void export_matrix(const std::string& path, const Matrix& matrix, const Json& header, const ExportOptions& options,
                   const JobContext& job);

} // namespace dyadic
