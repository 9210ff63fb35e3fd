#include "engine/backends/gpu/shared_library.h"

#include "engine/core/error.h"

#include <dlfcn.h>

namespace dyadic::gpu {

SharedLibrary::SharedLibrary(std::initializer_list<const char*> names) {
    std::string first_failure;
    for (const char* name : names) {
        handle_ = dlopen(name, RTLD_NOW | RTLD_LOCAL);
        if (handle_ != nullptr) {
            return;
        }
        first_failure = first_failure.empty() ? dlerror() : first_failure;
    }
    throw DeviceError(first_failure);
}

void* SharedLibrary::symbol(const char* name) const {
    void* address = dlsym(handle_, name);
    if (address == nullptr) {
        throw DeviceError(std::string("the driver is too old: it lacks ") + name);
    }
    return address;
}

} // namespace dyadic::gpu
