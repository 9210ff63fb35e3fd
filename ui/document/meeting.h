#pragma once

#include "engine/core/source.h"

namespace dyadic::ui {

using FunctionPointer = std::shared_ptr<const Function>;

/// A shown function, with what it takes to meet another.
struct Operand {
    SourcePointer source;
    FunctionPointer function;
    OutputOptions options;
};

struct Meeting {
    FunctionPointer first;
    FunctionPointer second;
    std::string note;
    bool isByPosition = false;
};

/// Both over the same variables, by the rule of Alignment. One that has those already stays the same object. For a
/// worker.
[[nodiscard]] Meeting meet(const Operand& first, const Operand& second);

/// The same where the first must stay as it is shown. If there is no second, or it does not fit, that is null in the
/// result, and the note says why.
[[nodiscard]] Meeting overlayOn(const Operand& first, const Operand& second);

} // namespace dyadic::ui
