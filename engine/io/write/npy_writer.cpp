#include "engine/io/write/npy_writer.h"

#include "engine/io/write/spectrum_rows.h"

#include <fmt/core.h>

#include <cmath>

namespace dyadic {
namespace {

template <class T>
void write_raw(Output& output, const T& value) {
    output << std::string_view(reinterpret_cast<const char*>(&value), sizeof value);
}

/// The device's own bytes, with no conversion in the way of the disk.
void write_stored(Output& output, const Spectrum& spectrum, const JobContext& job) {
    const ElementType type = spectrum.type();
    write_npy_header(output, fmt::format("'<{}{}'", type == ElementType::real ? 'f' : 'i', element_bytes(type)),
                     fmt::format("{},", spectrum.size()));
    const std::uint64_t chunk = std::min(4 * export_chunk, spectrum.size());
    std::string bytes(chunk * element_bytes(type), '\0');
    for (std::uint64_t first = 0; first < spectrum.size(); first += chunk) {
        const JobContext step = job.step(first / chunk, spectrum.size() / chunk);
        spectrum.with_positions(first, chunk, step.part(0, 0),
                                [&](BufferView view) { spectrum.backend().download(view, bytes.data()); });
        output << bytes;
        step.report(1);
    }
}

} // namespace

/// The header is padded so that the data start at a multiple of 64 bytes.
void write_npy_header(Output& output, std::string_view descriptor, const std::string& shape, bool is_column_major) {
    constexpr std::string_view magic("\x93NUMPY\x01\x00", 8);
    std::string header = fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': ({}), }}", descriptor,
                                     is_column_major ? "True" : "False", shape);
    header.append(63 - (magic.size() + 2 + header.size()) % 64, ' ').append(1, '\n');
    output << magic;
    write_raw(output, static_cast<std::uint16_t>(header.size()));
    output << header;
}

void write_npy(Output& output, const Spectrum& spectrum, const ExportOptions& options, const JobContext& job) {
    const ElementType type = spectrum.type();
    const bool all = options.selection == Selection::all;
    const bool unscaled = options.scale == Scale::raw && spectrum.denominator_bits() == 0;
    if (all && unscaled && type != ElementType::bits) {
        write_stored(output, spectrum, job);
        return;
    }
    const bool as_bytes = unscaled && type == ElementType::bits;
    const bool as_reals = !unscaled || type == ElementType::real;
    std::uint64_t count = all ? spectrum.size() : 0;
    if (!all) {
        for_selected_rows(spectrum, options, job.part(0, 0.5),
                          [&](const auto& rows) { count += rows.positions.size(); });
    }
    const std::string descriptor = as_bytes ? "'|u1'" : fmt::format("'<{}8'", as_reals ? 'f' : 'i');
    write_npy_header(output, all ? descriptor : fmt::format("[('index', '<u8'), ('value', {})]", descriptor),
                     fmt::format("{},", count));
    const auto write_row = [&](const SpectrumRows& rows, std::size_t row, auto value) {
        if (!all) {
            write_raw(output, spectrum.index_at(rows.positions[row]));
        }
        if (as_reals) {
            write_raw(output, std::ldexp(static_cast<double>(value), -rows.denominator_bits));
        } else if (as_bytes) {
            output << static_cast<char>(value);
        } else {
            write_raw(output, value);
        }
    };
    for_selected_rows(spectrum, options, job.part(all ? 0 : 0.5, 1), [&](const SpectrumRows& rows) {
        for (std::size_t row = 0; row < rows.positions.size(); ++row) {
            std::visit([&](const auto& values) { write_row(rows, row, values[row]); }, rows.values);
        }
    });
}

} // namespace dyadic
