#pragma once

#include "engine/compute/backend.h"

#include <mutex>

namespace dyadic {

/// Algorithm::matrix for any backend: a batch of vectors times the transform's matrix, in doubles. It keeps the latest
/// matrix on the device, so that a benchmark times the product alone.
class MatrixMethod {
public:
    /// As Backend::transform. Throws LimitError for integers whose sums a double would round.
    void transform(Backend& backend, const TransformSpec& spec, Shape shape, BufferView source, BufferView target,
                   const JobContext& job);
    void release();

    /// Throws LimitError if the matrix is too large.
    [[nodiscard]] static std::uint64_t scratch_bytes(Shape shape);

private:
    std::mutex mutex_;
    TransformSpec spec_;
    Buffer transposed_;
};

} // namespace dyadic
