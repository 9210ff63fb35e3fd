#pragma once

#include "engine/io/write/spectrum_export.h"

namespace dyadic {

struct NpyHeader {
    std::string descriptor; ///< a Python literal
    std::string shape;      ///< the inside of a tuple
    bool is_column_major = false;
    bool needs_sidecar = true;
};

void write_npy_header(Output& output, const NpyHeader& fields);

/// NumPy's format 1.0. All values make a plain array, of integers where they are whole, and else of doubles.
/// Throws LimitError if neither holds an exact value. A selection makes records with the fields `index` and `value`.
void write_npy(Output& output, const Spectrum& spectrum, const ExportOptions& options, const JobContext& job);

} // namespace dyadic
