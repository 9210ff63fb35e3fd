#include "ui/document/meeting.h"

#include "engine/core/alignment.h"
#include "engine/core/error.h"

namespace dyadic::ui {

Meeting meet(const Operand& first, const Operand& second) {
    const Alignment alignment(first.source->signature(), second.source->signature());
    auto [left, right] = alignment.meet(*first.function, *second.function, first.options.reverse_variables);
    const auto shared = [](const FunctionPointer& old, Function& met) {
        return met.inputs == old->inputs && met.variables == old->variables
                   ? old
                   : std::make_shared<const Function>(std::move(met));
    };
    return {shared(first.function, left), shared(second.function, right), alignment.note(), alignment.renames()};
}

Meeting overlayOn(const Operand& first, const Operand& second) {
    const auto without = [&](const std::string& reason) {
        return Meeting{first.function, nullptr, "The other function is not overlaid: " + reason + "."};
    };
    if (!second.function) {
        return {first.function};
    }
    if (second.function->is_boolean() != first.function->is_boolean()) {
        return without("it has another kind of values");
    }
    try {
        const Meeting both = meet(first, second);
        return both.first == first.function ? both : without("it has variables that this one lacks");
    } catch (const InputError& error) {
        return without(error.problem());
    }
}

} // namespace dyadic::ui
