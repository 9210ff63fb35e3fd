#pragma once

#include "app/cli/options.h"
#include "engine/core/derived.h"

#include <map>

namespace dyadic::cli {

/// Steps that turn the input into another function before a command sees it. They apply in the order of the help.
class DeriveOptions {
public:
    void declare(Options& options);

    bool any() const;
    /// `load` reads the function in a file.
    [[nodiscard]] std::vector<Function> apply(std::vector<Function> outputs,
                                              const std::function<Function(const std::string&)>& load) const;

private:
    Function apply_to(Function function) const;

    std::optional<std::uint64_t> component_;
    std::map<Connective, std::string> others_;
    std::optional<std::uint64_t> direction_;
    std::vector<std::string> restrictions_;
    std::vector<std::string> order_;
    bool complement_ = false;
};

} // namespace dyadic::cli
