#pragma once

#include "engine/compute/batching.h"

namespace dyadic::batched {

/// The queues through which batches reach one device. A GPU has two, each with a thread of its own, so that one's
/// transfers overlap with the other's kernels.
class Lanes {
public:
    /// `second` may be null.
    Lanes(Backend& device, std::unique_ptr<Backend> second) : device_(device), second_(std::move(second)) {}

    Backend& device() const { return device_; }

    /// The largest k up to `most` for which every lane has room for `footprint(k)` at once.
    [[nodiscard]] int piece_bits(int most, const std::function<Footprint(int)>& footprint, const JobContext& job) const;

    void run(std::uint64_t batches, const JobContext& job,
             const std::function<void(Backend& lane, std::uint64_t batch, const JobContext& step)>& body) const;

    void release_idle() const;

private:
    int count() const { return second_ ? 2 : 1; }

    Backend& device_;
    std::unique_ptr<Backend> second_;
};

/// Lets the system take back the pages of a view, if it lies in a scratch file.
void release(BufferView staged);

/// Transfers between a BatchedBackend's buffer and a lane's.
void send(BufferView staged, Backend& lane, BufferView target);
void fetch(Backend& lane, BufferView source, BufferView staged);

} // namespace dyadic::batched
