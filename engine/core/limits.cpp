#include "engine/core/limits.h"

#include <fmt/core.h>

#include <array>
#include <optional>

namespace dyadic {

void require_variables(std::uint64_t count, const Position& position) {
    if (count > max_variables) {
        throw LimitError(fmt::format("{} variables are too many for a truth table", count),
                         fmt::format("Use at most {}", max_variables), position);
    }
}

LimitError memory_refusal(std::string_view what, std::uint64_t needed, std::uint64_t available) {
    return {
        fmt::format("{} needs {} of memory, and {} is available", what, format_bytes(needed), format_bytes(available)),
        "Use fewer variables, or make more memory available"};
}

void require_host_memory(std::uint64_t bytes, std::string_view what) {
    if (bytes < negligible_bytes) {
        return;
    }
    if (const std::uint64_t available = available_memory(); bytes > available) {
        throw memory_refusal(what, bytes, available);
    }
}

std::string format_bytes(std::uint64_t bytes) {
    static constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    auto value = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; value >= 1024; ++unit) {
        value /= 1024;
    }
    return fmt::format("{:.{}f} {}", value, unit == 0 || value >= 100 ? 0 : 1, units.at(unit));
}

} // namespace dyadic
