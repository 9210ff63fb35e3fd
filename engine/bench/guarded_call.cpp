#include "engine/bench/guarded_call.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace dyadic {
namespace {

struct Outcome {
    IntegerVector returned;
    std::vector<std::string> memory; // with the guard zones
};

/// Sums taken in another order may give -0 for 0.
void unify_zeros(std::string& bytes) {
    for (std::size_t i = 0; i < bytes.size(); i += sizeof(double)) {
        double value = 0;
        std::memcpy(&value, &bytes[i], sizeof value);
        value += 0.0;
        std::memcpy(&bytes[i], &value, sizeof value);
    }
}

Outcome call_guarded(Backend& backend, std::span<const CallOperand> operands, std::uint64_t guard,
                     const PrimitiveCall& call) {
    Outcome outcome;
    std::vector<Buffer> buffers;
    std::vector<BufferView> views;
    for (const CallOperand& operand : operands) {
        const std::uint64_t size = element_bytes(operand.type);
        std::string& image = outcome.memory.emplace_back(guard * size, '\x5a');
        image.append(operand.bytes).append(guard * size, '\x5a');
        const Buffer& buffer = buffers.emplace_back(backend.allocate(operand.type, image.size() / size));
        backend.upload(image.data(), buffer);
        views.push_back(buffer.slice(guard, operand.bytes.size() / size));
    }
    outcome.returned = call(backend, views);
    for (std::size_t i = 0; i < buffers.size(); ++i) {
        backend.download(buffers[i], outcome.memory[i].data());
        if (buffers[i].type() == ElementType::real) {
            unify_zeros(outcome.memory[i]);
        }
    }
    return outcome;
}

} // namespace

std::string compare_calls(Backend& backend, Backend& reference, std::span<const CallOperand> operands,
                          std::uint64_t guard, const PrimitiveCall& call) {
    const Outcome expected = call_guarded(reference, operands, guard, call);
    const Outcome actual = call_guarded(backend, operands, guard, call);
    if (actual.returned != expected.returned) {
        return "the returned values differ";
    }
    for (std::size_t i = 0; i < operands.size(); ++i) {
        if (actual.memory[i] != expected.memory[i]) {
            const auto byte =
                std::ranges::mismatch(actual.memory[i], expected.memory[i]).in1 - actual.memory[i].begin();
            const auto size = static_cast<std::int64_t>(element_bytes(operands[i].type));
            return fmt::format("operand {} differs at element {} of {}", i,
                               byte / size - static_cast<std::int64_t>(guard), operands[i].bytes.size() / size);
        }
    }
    return {};
}

} // namespace dyadic
