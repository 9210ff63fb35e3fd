#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace dyadic {

/// A file's bytes as memory, which the system pages in as they are read, so the file may be larger than RAM.
///
/// Another program may write to the file meanwhile. Reading then gives other bytes, or zeros where the file has shrunk,
/// but never a signal. So whatever was made from the bytes counts only once `require_unchanged` has passed.
class MappedFile {
public:
    /// Throws InputError if the file cannot be read, and LimitError if there are no addresses for it.
    explicit MappedFile(std::string path);
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    const std::string& path() const { return path_; }
    std::string_view bytes() const { return {static_cast<const char*>(memory_), size_}; }

    /// Throws InputError if the file has been written to. One that was renamed, removed or replaced keeps its bytes.
    void require_unchanged() const;
    /// The same for a caller that asks all the time: it looks at the file ten times a second.
    void poll() const;

    /// A place in the list that the handler of SIGBUS searches.
    struct Guard;

private:
    std::string path_;
    int descriptor_ = -1;
    void* memory_ = nullptr;
    std::uint64_t size_ = 0;
    std::int64_t written_nanoseconds_ = 0;
    Guard* guard_ = nullptr;
    mutable std::atomic<std::int64_t> polled_tenths_ = 0;
};

using MappedFilePointer = std::shared_ptr<const MappedFile>;

} // namespace dyadic
