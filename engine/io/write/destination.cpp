#include "engine/io/write/destination.h"

#include "engine/core/error.h"
#include "engine/core/scratch_file.h"
#include "engine/io/read/text.h"

#include <fmt/core.h>

#include <unistd.h>

#include <cerrno>
#include <climits>

namespace dyadic {

namespace fs = std::filesystem;

Destination destination_of(const std::string& path) {
    constexpr int most_links = 40; // as in Linux
    std::error_code ignored;
    if (path == "-") {
        return {fs::read_symlink("/proc/self/fd/1", ignored), STDOUT_FILENO, true};
    }
    fs::path file = fs::absolute(path, ignored);
    for (int links = 0; links <= most_links; ++links) {
        const fs::path folder = fs::weakly_canonical(file.parent_path(), ignored);
        file = (folder.empty() ? file.parent_path() : folder) / file.filename();
        const fs::path next = fs::read_symlink(file, ignored);
        if (folder.native().starts_with("/proc/") && folder.filename() == "fd") {
            const std::uint64_t number = parse_unsigned(file.filename().native()).value_or(UINT64_MAX);
            const bool is_own = folder.native().starts_with(fmt::format("/proc/{}/", getpid())) && number <= INT_MAX;
            return {next, is_own ? std::optional(static_cast<int>(number)) : std::nullopt, true};
        }
        if (next.empty()) {
            return {file, std::nullopt, fs::is_other(file, ignored)};
        }
        file = folder / next;
    }
    throw OutputError(path + ": cannot write: its links form a loop. Name another file.");
}

void require_written(bool succeeded, const std::string& path) {
    if (!succeeded) {
        throw OutputError(fmt::format("{}: cannot write: {}. Check the folder, its permissions and the free space.",
                                      path, std::generic_category().message(errno)));
    }
}

void require_writable(const std::string& path) {
    const Destination destination = destination_of(path);
    if (destination.is_stream) {
        return;
    }
    std::error_code missing;
    const bool is_folder = fs::is_directory(destination.file, missing);
    errno = EISDIR;
    require_written(!is_folder, path);
    require_written(access(destination.file.c_str(), W_OK) == 0 || errno == ENOENT, path);
    require_written(access(destination.file.parent_path().c_str(), W_OK | X_OK) == 0, path);
}

void require_file_space(const std::string& path, std::uint64_t bytes) {
    if (const Destination destination = destination_of(path); !destination.is_stream) {
        require_disk_space(destination.file.parent_path(), bytes, path, "Write to another disk, or write fewer values");
    }
}

bool would_replace(const std::string& path, const std::string& other) {
    const Destination destination = destination_of(path);
    std::error_code missing;
    return !destination.is_stream && (fs::equivalent(destination.file, other, missing) ||
                                      destination.file == fs::weakly_canonical(fs::absolute(other, missing), missing));
}

} // namespace dyadic
