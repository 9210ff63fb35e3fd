#pragma once

#include <string>
#include <vector>

namespace dyadic::gpu {

/// A library that is loaded at run time, so that the programs start without it. It is never unloaded: drivers leave
/// threads behind.
class SharedLibrary {
public:
    /// The first of these that loads. Throws DeviceError if none does.
    explicit SharedLibrary(const std::vector<std::string>& names);
    /// The same for a library that only some jobs need: it throws MissingLibrary, which names the package.
    static SharedLibrary optional(const std::vector<std::string>& names, const std::string& package);

    /// Throws DeviceError if the library lacks it.
    void* symbol(const char* name) const;

private:
    void* handle_ = nullptr;
};

} // namespace dyadic::gpu

#define DYADIC_SYMBOL_NAME(function) #function
/// A member that points to a C function of `library`. The name is expanded first, because cuda.h maps many names to
/// versioned entry points.
// NOLINTBEGIN(bugprone-macro-parentheses): `member` is a declarator
#define DYADIC_IMPORT(member, function)                                                                                \
    decltype(&(function)) member = reinterpret_cast<decltype(&(function))>(library.symbol(DYADIC_SYMBOL_NAME(function)))
// NOLINTEND(bugprone-macro-parentheses)
