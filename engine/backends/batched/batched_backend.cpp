#include "engine/backends/batched/batched_backend.h"

#include "engine/backends/batched/batched_haar.h"
#include "engine/core/limits.h"
#include "engine/core/scratch_file.h"

namespace dyadic {
namespace {

using batched::fetch;
using batched::release;
using batched::send;

/// Calls `body` with pieces of a pass on the host, and keeps no more than one piece of a file in memory.
void in_pieces(std::initializer_list<BufferView> views, const JobContext& job,
               const std::function<void(std::uint64_t first, std::uint64_t count, const JobContext&)>& body) {
    constexpr std::uint64_t piece = pow2(19);
    const std::uint64_t total = views.begin()->count;
    for (std::uint64_t first = 0; first < total; first += piece) {
        const std::uint64_t count = std::min(piece, total - first);
        body(first, count, job.step(first / piece, divide_up(total, piece)));
        for (const BufferView& view : views) {
            release(view.slice(first, count));
        }
    }
}

} // namespace

Buffer BatchedBackend::allocate(ElementType type, std::uint64_t count) {
    const std::uint64_t bytes = count * element_bytes(type);
    if (bytes < negligible_bytes || (!device().is_native() && bytes <= available_memory() / 2)) {
        return CpuBackend::allocate(type, count);
    }
    return {std::make_unique<PooledStorage>(scratch_file(bytes), true), type, count};
}

void BatchedBackend::upload(const void* source, BufferView target) {
    CpuBackend::upload(source, target);
    release(target);
}

void BatchedBackend::download(BufferView source, void* target) {
    CpuBackend::download(source, target);
    release(source);
}

void BatchedBackend::transform_rows(const TransformSpec& spec, Shape rows, int piece_bits, BufferView source,
                                    BufferView target, const JobContext& job) const {
    const Shape row{rows.variables};
    const std::uint64_t each = pow2(piece_bits) / row.elements(target.type);
    lanes_.run(divide_up(rows.batch, each), job, [&](Backend& lane, std::uint64_t batch, const JobContext& step) {
        const Shape shape{rows.variables, std::min(each, rows.batch - batch * each)};
        const auto part = [&](BufferView whole) {
            return whole.slice(batch * each * row.elements(whole.type), shape.elements(whole.type));
        };
        const Buffer values = lane.allocate(target.type, shape.elements(target.type));
        const Buffer bits = lane.allocate(source.type, source.type == target.type ? 0 : shape.elements(source.type));
        const BufferView input = source.type == target.type ? values.view() : bits.view();
        send(part(source), lane, input);
        lane.transform(spec, shape, input, values, step);
        fetch(lane, values, part(target));
    });
}

void BatchedBackend::transform(const TransformSpec& spec, Shape shape, BufferView source, BufferView target,
                               const JobContext& job) {
    // A vector is a matrix: first batches of its rows, and then batches of its columns.
    const int in_element = target.type == ElementType::bits ? word_variables : 0;
    const auto row_variables = [&](int bits) { return std::min(shape.variables, bits + in_element); };
    const auto footprint = [&](int bits) {
        const Shape row{row_variables(bits)};
        const Shape rows{row.variables, pow2(bits) / row.elements(target.type)};
        const Footprint need = footprint_of(lanes_.device(), spec, rows, target.type, target.type, job);
        const Footprint from_bits = footprint_of(lanes_.device(), spec, rows, source.type, target.type, job);
        return Footprint{need.largest, std::max(need.rest, from_bits.rest) +
                                           (source.type == target.type ? 0 : 8 * rows.elements(source.type))};
    };
    const int bits = lanes_.piece_bits(static_cast<int>(std::bit_width(target.count - 1)), footprint, job);
    const int row = row_variables(bits);
    const int top = shape.variables - row;
    if (top > 0 && spec.kind == Transform::haar) {
        batched::haar(*this, lanes_, spec, shape, row, source, target, job);
        return;
    }
    transform_rows(spec, {row, shape.batch << top}, bits, source, target, job.part(0, top == 0 ? 1 : 0.5));
    stages(std::vector(top, kernel_of(butterfly_of(spec))), row - in_element, target, job.part(0.5, 1));
}

void BatchedBackend::stages(std::span<const StageKernel> kernels, int first_stage, BufferView data,
                            const JobContext& job) {
    if (kernels.empty()) {
        return;
    }
    // More rows in a batch save passes over the data, but shorten each transfer.
    constexpr int most_row_bits = 8;
    const ElementType numbers = data.type == ElementType::bits ? ElementType::int64 : data.type; // a word counts as one
    const int piece = lanes_.piece_bits(
        first_stage + static_cast<int>(kernels.size()),
        [&](int bits) { return footprint_of(lanes_.device(), {}, {bits}, numbers, numbers, job); }, job);
    const auto total = static_cast<double>(kernels.size());
    for (int done = 0; done < std::ssize(kernels);) {
        const int below = first_stage + done;
        const int count = std::min(static_cast<int>(kernels.size()) - done,
                                   std::max(piece - below, std::clamp(piece / 2, 1, most_row_bits)));
        const int width = std::min(below, piece - count);
        const int run = width == below ? width + count : width; // rows that touch move as one
        const auto body = [&](Backend& lane, std::uint64_t batch, const JobContext& step) {
            const std::uint64_t start = ((batch << width) >> below << (below + count)) + (batch << width) % pow2(below);
            const Buffer tile = lane.allocate(data.type, pow2(width + count));
            for (std::uint64_t i = 0; i < tile.count() >> run; ++i) {
                send(data.slice(start + (i << below), pow2(run)), lane, tile.slice(i << run, pow2(run)));
            }
            lane.stages(kernels.subspan(done, count), width, tile, step);
            for (std::uint64_t i = 0; i < tile.count() >> run; ++i) {
                fetch(lane, tile.slice(i << run, pow2(run)), data.slice(start + (i << below), pow2(run)));
            }
        };
        lanes_.run(data.count >> (width + count), job.part(done / total, (done + count) / total), body);
        done += count;
    }
}

void BatchedBackend::autocorrelations(const TransformSpec& spec, Shape shape, BufferView bits, BufferView target,
                                      const JobContext& job) {
    autocorrelations_in_steps(spec, shape, bits, target, job);
}

IntegerVector BatchedBackend::linearities(Shape shape, BufferView bits, Algorithm algorithm, const JobContext& job) {
    return linearities_in_steps(shape, bits, algorithm, job);
}

void BatchedBackend::multiply(BufferView left, BufferView right, BufferView target, const JobContext& job) {
    in_pieces({left, right, target}, job, [&](std::uint64_t first, std::uint64_t count, const JobContext& step) {
        CpuBackend::multiply(left.slice(first, count), right.slice(first, count), target.slice(first, count), step);
    });
}

void BatchedBackend::rescale(BufferView source, int exponent, BufferView target, const JobContext& job) {
    in_pieces({source, target}, job, [&](std::uint64_t first, std::uint64_t count, const JobContext& step) {
        CpuBackend::rescale(source.slice(first, count), exponent, target.slice(first, count), step);
    });
}

void BatchedBackend::map(const ElementKernel& kernel, BufferView source, std::uint64_t first, BufferView target,
                         const JobContext& job) {
    const std::uint64_t piece = pow2(lanes_.piece_bits(
        static_cast<int>(std::bit_width(source.count)),
        [](int bits) { return Footprint{pow2(bits + 3), pow2(bits + 3)}; }, job));
    lanes_.run(divide_up(source.count, piece), job, [&](Backend& lane, std::uint64_t batch, const JobContext& step) {
        const std::uint64_t count = std::min(piece, source.count - batch * piece);
        const Buffer values = lane.allocate(source.type, count);
        const Buffer results = lane.allocate(target.type, count);
        send(source.slice(batch * piece, count), lane, values);
        lane.map(kernel, values, first + batch * piece, results, step);
        fetch(lane, results, target.slice(batch * piece, count));
    });
}

} // namespace dyadic
