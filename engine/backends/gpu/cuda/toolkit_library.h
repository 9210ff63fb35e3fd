#pragma once

#include "engine/backends/gpu/shared_library.h"
#include "engine/core/error.h"

namespace dyadic::gpu {

/// The latest version of a library of the CUDA Toolkit that suits the card: a driver rejects the code of a later major
/// version, and version 13 dropped the cards before sm_75. `eleven` is how version 11 ends its file's name.
inline SharedLibrary toolkit_library(const std::string& name, const std::string& eleven, int architecture,
                                     int driver_major) {
    std::vector<std::string> files;
    for (int major = std::min(driver_major, architecture >= 75 ? 13 : 12); major >= 11; --major) {
        files.push_back("lib" + name + ".so." + (major == 11 ? eleven : std::to_string(major)));
    }
    return SharedLibrary::optional(files, "the CUDA Toolkit, with its lib64 folder in LD_LIBRARY_PATH");
}

} // namespace dyadic::gpu
