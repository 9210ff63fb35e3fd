#pragma once

#include "engine/compute/backend.h"

#include <functional>

namespace dyadic {

/// The contents of one buffer before a call.
struct CallOperand {
    ElementType type = ElementType::bits;
    std::string bytes;
};

/// Calls a primitive on views of the operands, and returns what the primitive returned.
using PrimitiveCall = std::function<IntegerVector(Backend&, std::span<const BufferView>)>;

/// Makes the call on both backends, with `guard` elements before and after each operand. Returns the first difference
/// in what it returned or left in memory; empty if there is none.
[[nodiscard]] std::string compare_calls(Backend& backend, Backend& reference, std::span<const CallOperand> operands,
                                        std::uint64_t guard, const PrimitiveCall& call);

} // namespace dyadic
