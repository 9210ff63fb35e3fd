#include "engine/backends/gpu/shared_library.h"

#include "engine/core/error.h"

#include <dlfcn.h>

namespace dyadic::gpu {

SharedLibrary::SharedLibrary(const std::vector<std::string>& names) {
    std::string first_failure;
    for (const std::string& name : names) {
        handle_ = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
        if (handle_ != nullptr) {
            return;
        }
        first_failure = first_failure.empty() ? dlerror() : first_failure;
    }
    throw DeviceError(first_failure);
}

SharedLibrary SharedLibrary::optional(const std::vector<std::string>& names, const std::string& package) {
    try {
        return SharedLibrary(names);
    } catch (const DeviceError& error) {
        throw MissingLibrary(error.what(), "Install " + package + ", or choose another device");
    }
}

void* SharedLibrary::symbol(const char* name) const {
    void* address = dlsym(handle_, name);
    if (address == nullptr) {
        throw DeviceError(std::string("the driver is too old: it lacks ") + name);
    }
    return address;
}

} // namespace dyadic::gpu
