#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/workload.h"

namespace dyadic {

/// One operation on one device, with its input uploaded and its output allocated.
class TimedOperation {
public:
    /// `words` must outlive it. Throws LimitError if it does not fit.
    TimedOperation(Backend& backend, Operation operation, Shape shape, Algorithm algorithm,
                   std::span<const std::uint64_t> words, const JobContext& job);

    /// The time of one run, as the mean of `repeats`.
    double run(int repeats);

    /// Downloads the output, and returns a hash of it.
    std::uint64_t fetch();

    double transfer_seconds() const { return transfer_seconds_; }
    std::uint64_t transfer_bytes() const { return bits_.view().bytes() + output_bytes(); }
    std::uint64_t output_bytes() const { return output_.view().bytes() + linearities_.size() * 8; }
    std::uint64_t working_bytes() const { return output_.view().bytes() + scratch_bytes_; }

private:
    void compute();

    Backend& backend_;
    Operation operation_;
    Shape shape_;
    TransformSpec spec_;
    JobContext job_;
    Buffer bits_;
    Buffer original_; // what `copy` copies
    Buffer output_;
    IntegerVector linearities_;
    double transfer_seconds_ = 0;
    std::uint64_t scratch_bytes_ = 0;
};

} // namespace dyadic
