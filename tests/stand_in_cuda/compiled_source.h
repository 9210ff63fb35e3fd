#pragma once

#include <string>

/// The text that this thread last gave to NVRTC.
inline std::string& compiled_source() {
    thread_local std::string text;
    return text;
}
