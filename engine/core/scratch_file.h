#pragma once

// Room on the disk, for data that may be larger than RAM.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace dyadic {

/// Memory in a nameless file in $TMPDIR, or else in /var/tmp, because /tmp is often RAM itself. Its space is reserved
/// at once, so a full disk throws LimitError here, and never faults later.
[[nodiscard]] std::shared_ptr<void> scratch_file(std::uint64_t bytes);

/// Lets the system drop a part of a scratch file from this process's memory. The contents stay.
void release_pages(void* first, std::uint64_t bytes);

/// Throws LimitError if the folder's disk has less room.
void require_disk_space(const std::string& folder, std::uint64_t bytes, std::string_view what,
                        const std::string& remedy);

} // namespace dyadic
