#pragma once

#include "engine/core/error.h"
#include "engine/core/system_memory.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace dyadic {

/// The most variables of one truth table, which then takes 128 GiB. Memory is usually the tighter bound.
inline constexpr int max_variables = 40;
/// A correlation passes through values up to 4^n, which 64 bits hold to this n.
inline constexpr int max_correlation_variables = 31;
/// With more inputs than this, each output is taken over its own variables only, unless the only one reads them all.
inline constexpr int wide_inputs = 32;
/// The most inputs, and the most outputs, that a file may declare.
inline constexpr std::uint64_t max_terminals = 1'000'000;
inline constexpr std::uint64_t max_gates = 50'000'000;
/// How deep parentheses may nest.
inline constexpr int max_nesting = 1'000;
inline constexpr std::uint64_t max_file_bytes = std::uint64_t{8} << 30;

/// Throws LimitError unless a table may have this many variables.
void require_variables(std::uint64_t count, const Position& position = {});

/// Throws LimitError if `what` needs more bytes than the host has free. Small requests pass without asking.
void require_host_memory(std::uint64_t bytes, std::string_view what);

/// The refusal for a job that needs more memory than it may have.
[[nodiscard]] LimitError memory_refusal(std::string_view what, std::uint64_t needed, std::uint64_t available);

/// Requests below this size are not worth a look at the free memory.
inline constexpr std::uint64_t negligible_bytes = std::uint64_t{16} << 20;

/// "1.5 GiB"
[[nodiscard]] std::string format_bytes(std::uint64_t bytes);

} // namespace dyadic
