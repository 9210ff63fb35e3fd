#pragma once

#include "engine/io/write/spectrum_export.h"

namespace dyadic {

/// `descriptor` is a Python literal, and `shape` the inside of a tuple.
void write_npy_header(Output& output, std::string_view descriptor, const std::string& shape,
                      bool is_column_major = false);

/// NumPy's format 1.0. All values make a plain array, of integers where they are whole, and else of doubles.
/// A selection makes records with the fields `index` and `value`.
void write_npy(Output& output, const Spectrum& spectrum, const ExportOptions& options, const JobContext& job);

} // namespace dyadic
