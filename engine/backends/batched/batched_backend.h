#pragma once

#include "engine/backends/batched/lanes.h"
#include "engine/backends/cpu/cpu_backend.h"

namespace dyadic {

/// Runs jobs that are too large for a device. Its buffers lie in the host's memory, or in scratch files where that is
/// the memory which is short. Transforms and maps go through the device in batches. Everything else reads each value
/// once, which costs less than a transfer would, so the CPU does it where the data lie.
class BatchedBackend final : public CpuBackend {
public:
    /// `second_lane` is another queue on the same device, or null.
    BatchedBackend(Backend& device, std::unique_ptr<Backend> second_lane) : lanes_(device, std::move(second_lane)) {}

    const DeviceInfo& device() const override { return lanes_.device().device(); }
    bool has_doubles() const override { return lanes_.device().has_doubles(); }
    bool is_batched() const override { return true; }
    Backend& batched() override { return *this; }

    Buffer allocate(ElementType type, std::uint64_t count) override;
    void upload(const void* source, BufferView target) override;
    void download(BufferView source, void* target) override;

    void transform(const TransformSpec& spec, Shape shape, BufferView source, BufferView target,
                   const JobContext& job) override;
    void stages(std::span<const StageKernel> kernels, int first_stage, BufferView data, const JobContext& job) override;
    void autocorrelations(const TransformSpec& spec, Shape shape, BufferView bits, BufferView target,
                          const JobContext& job) override;
    IntegerVector linearities(Shape shape, BufferView bits, Algorithm algorithm, const JobContext& job) override;

    void multiply(BufferView left, BufferView right, BufferView target, const JobContext& job) override;
    void rescale(BufferView source, int exponent, BufferView target, const JobContext& job) override;
    void map(const ElementKernel& kernel, BufferView source, std::uint64_t first, BufferView target,
             const JobContext& job) override;

private:
    /// Transforms vectors that each fit a batch of 2^piece_bits elements.
    void transform_rows(const TransformSpec& spec, Shape rows, int piece_bits, BufferView source, BufferView target,
                        const JobContext& job) const;

    batched::Lanes lanes_;
};

} // namespace dyadic
