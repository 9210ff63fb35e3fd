#pragma once

// What a path to write to stands for, and whether it may be written.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace dyadic {

struct Destination {
    /// At the end of all links, even where that file is still to be made.
    std::filesystem::path file;
    /// For "-", /dev/stdout and the like: the open stream of this process.
    std::optional<int> descriptor;
    /// An open stream, a pipe or a device is written into, and never replaced.
    bool is_stream = false;
};

[[nodiscard]] Destination destination_of(const std::string& path);

/// Unless the system call has succeeded, throws an OutputError that says why.
void require_written(bool succeeded, const std::string& path);

/// Throws the OutputError that `write_file` would for a missing folder or a permission. Call it before long work.
void require_writable(const std::string& path);

/// Throws LimitError if `path` is to be a file, and its disk has less room.
void require_file_space(const std::string& path, std::uint64_t bytes);

/// Whether writing to `path` would replace the file `other`, under any name. That need not exist yet.
[[nodiscard]] bool would_replace(const std::string& path, const std::string& other);

} // namespace dyadic
