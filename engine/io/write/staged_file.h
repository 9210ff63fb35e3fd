#pragma once

#include "engine/io/write/output.h"

namespace dyadic {

/// A file that has been written in full beside its place, and takes that place at `commit`. If it never does, the old
/// file stays whole. A stream, a pipe or a device has nothing to replace, and is written at once.
class StagedFile {
public:
    StagedFile(const std::string& path, const Writer& writer);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    /// Links to the old file, symbolic or hard, lead to the new one, and its permissions stay.
    void commit();

private:
    void stage(const Writer& writer);
    void copy_into_target() const;
    void discard();

    std::string path_;
    std::string target_;
    std::string temporary_;
    int descriptor_ = -1;
};

/// For a signal handler that is about to end the program. It returns false, and does nothing, while a file is being
/// committed.
[[nodiscard]] bool remove_staged_files() noexcept;

} // namespace dyadic
