#include "engine/analysis/sbox/linear.h"

#include "engine/analysis/function_analysis.h"
#include "engine/compute/team_units.h"
#include "engine/core/error.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace dyadic {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Linearity, value, output_mask)

namespace {

/// Enough points to fill a device, as far as the job's memory allows at 16 bytes for each.
std::uint64_t batch_size(const Backend& backend, int variables, const JobContext& job) {
    const std::uint64_t wanted = pow2(backend.device().is_gpu ? 26 : 22);
    const std::uint64_t points = job.memory_limit() == 0 ? wanted : std::min(wanted, job.memory_limit() / 32);
    return std::clamp<std::uint64_t>(points >> variables, 1, pow2(16));
}

void add_table(std::uint64_t* target, const std::uint64_t* previous, const TruthTable& table) {
    std::transform(table.words().begin(), table.words().end(), previous, target, std::bit_xor());
}

std::uint64_t component_count(const SBox& box) {
    require_linearity_size(box.inputs, box.outputs);
    return pow2(box.outputs) - 1;
}

/// Over the components `begin` to `end` - 1 of all boxes in turn. In Gray-code order, each is one XOR away from the
/// last.
std::vector<Linearity> walk_components(Backend& device, std::span<const SBox> boxes, std::uint64_t begin,
                                       std::uint64_t end, Algorithm algorithm, const JobContext& job) {
    const int n = boxes.front().inputs;
    const std::uint64_t components = component_count(boxes.front());
    const auto mask_at = [&](std::uint64_t place) {
        return (place % components + 1) ^ ((place % components + 1) >> 1);
    };
    const std::uint64_t batch = std::min(end - begin, batch_size(device, n, job));
    Backend& backend = backend_for_analyses(device, {n, batch}, algorithm, job);
    const std::uint64_t length = table_words(n);
    std::vector<std::uint64_t> words(batch * length);
    std::vector<TruthTable> bits;
    std::vector<Linearity> result(boxes.size());
    for (std::uint64_t first = begin; first < end; first += batch) {
        const std::uint64_t count = std::min(batch, end - first);
        for (std::uint64_t i = 0; i < count; ++i) {
            if (const std::uint64_t step = (first + i) % components + 1; step == 1 || first + i == begin) {
                bits = coordinates(boxes[(first + i) / components]);
                std::ranges::copy(component_words(bits, std::array{mask_at(first + i)}), &words[i * length]);
            } else {
                add_table(&words[i * length], &words[(i + batch - 1) % batch * length], bits[std::countr_zero(step)]);
            }
        }
        const IntegerVector values =
            backend.linearities({n, count}, backend.share(std::span(words).first(count * length)), algorithm,
                                job.step((first - begin) / batch, divide_up(end - begin, batch)));
        for (std::uint64_t i = 0; i < count; ++i) {
            result[(first + i) / components].add({values[i], mask_at(first + i)});
        }
    }
    return result;
}

} // namespace

void require_linearity_size(int inputs, int outputs) {
    require_cells("the LAT behind the linearity", inputs + outputs, max_summary_bits);
}

std::vector<std::uint64_t> component_words(std::span<const TruthTable> coordinates,
                                           std::span<const std::uint64_t> masks) {
    const std::uint64_t length = coordinates[0].words().size();
    std::vector<std::uint64_t> words(masks.size() * length);
    for (std::size_t i = 0; i < masks.size(); ++i) {
        for (std::uint64_t rest = masks[i]; rest != 0; rest &= rest - 1) {
            add_table(&words[i * length], &words[i * length], coordinates[std::countr_zero(rest)]);
        }
    }
    return words;
}

void Linearity::add(const Linearity& other) {
    if (other.value > value || (other.value == value && other.output_mask < output_mask)) {
        *this = other;
    }
}

std::vector<Linearity> linearities(Backend& device, std::span<const SBox> boxes, Algorithm algorithm,
                                   const JobContext& job) {
    return walk_components(device, boxes, 0, component_count(boxes.front()) * boxes.size(), algorithm, job);
}

Linearity linearity_of(const Team& team, const SBox& box, Algorithm algorithm, const JobContext& job) {
    const std::uint64_t count = component_count(box);
    const std::uint64_t each = rows_per_unit(box, count);
    return team.total<Linearity>([&] { return stage_key("linearity", box); }, divide_up(count, each),
                                 [&](Backend& backend, std::uint64_t unit, const JobContext& step) {
                                     return walk_components(backend, {&box, 1}, unit * each,
                                                            std::min(count, (unit + 1) * each), algorithm, step)
                                         .front();
                                 },
                                 job);
}

int linear_branch_number(Backend& device, const SBox& box, Algorithm algorithm, const JobContext& job) {
    // Light output masks come first, and the walk ends once they alone weigh as much as the best pair.
    constexpr std::uint64_t most_masks = 1024;
    if (box.outputs == 64) {
        throw LimitError("the linear branch number takes at most 63 outputs", "Choose fewer outputs (--output)");
    }
    const std::vector<TruthTable> bits = coordinates(box);
    int best = box.inputs + box.outputs;
    std::uint64_t first = 1;
    for (int ones = 1; ones < best && ones <= box.outputs; ++ones) {
        const std::uint64_t last = first + binomial(box.outputs, ones);
        require_cells("the search for the linear branch number",
                      static_cast<int>(std::bit_width(last)) + box.inputs - 1, max_summary_bits);
        while (first < last) {
            std::vector<std::uint64_t> masks(std::min({most_masks, batch_size(device, box.inputs, job), last - first}));
            coefficients_from(Order::degree, box.outputs, first, masks);
            first += masks.size();
            const Shape shape{box.inputs, masks.size()};
            Backend& backend = backend_for_analyses(device, shape, algorithm, job);
            const std::vector<std::uint64_t> words = component_words(bits, masks);
            const auto classes =
                backend.weight_classes(shape, walsh_spectra(backend, shape, backend.share(words), algorithm, job), job);
            for (std::size_t i = 0; i < masks.size(); ++i) {
                best = std::min(best, ones + resiliency(profile_of(classes, box.inputs, i)) + 1);
            }
        }
    }
    return best;
}

IntegerVector component_table(Backend& device, const SBox& box, bool autocorrelation, Algorithm algorithm,
                              const JobContext& job) {
    const std::vector<TruthTable> bits = coordinates(box);
    const std::uint64_t columns = pow2(box.outputs);
    const std::uint64_t batch = batch_size(device, box.inputs, job);
    IntegerVector table(box.size() * columns);
    for (std::uint64_t first = 0; first < columns; first += batch) {
        const JobContext step = job.step(first / batch, divide_up(columns, batch));
        std::vector<std::uint64_t> masks(std::min(batch, columns - first));
        std::iota(masks.begin(), masks.end(), first);
        const Shape shape{box.inputs, masks.size()};
        Backend& backend = backend_for_analyses(device, shape, algorithm, job);
        const std::vector<std::uint64_t> words = component_words(bits, masks);
        Buffer values = walsh_spectra(backend, shape, backend.share(words), algorithm, step.part(0, 0.5));
        if (autocorrelation) {
            values = autocorrelations(backend, shape, values, algorithm, step.part(0.5, 1));
        }
        const auto numbers = std::get<IntegerVector>(download_numbers(backend, values));
        for (std::uint64_t a = 0; a < box.size(); ++a, job.check()) {
            for (std::size_t i = 0; i < masks.size(); ++i) {
                table[a * columns + masks[i]] = numbers[i * box.size() + a];
            }
        }
    }
    return table;
}

} // namespace dyadic
