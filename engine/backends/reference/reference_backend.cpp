#include "engine/backends/reference/reference_backend.h"

#include "engine/backends/reference/textbook.h"

#include <bit>
#include <cmath>

namespace dyadic {

void ReferenceBackend::transform(const TransformSpec& spec, Shape shape, BufferView source, BufferView target,
                                 const JobContext& job) {
    const int n = shape.variables;
    const Buffer scratch = allocate(target.type, spec.kind == Transform::haar ? pow2(n) : 0);
    if (source.type != ElementType::bits) {
        copy(source, target);
    }
    for (std::uint64_t item = 0; item < shape.batch; ++item) {
        const JobContext step = job.step(item, shape.batch);
        const std::uint64_t word = item * table_words(n);
        if (spec.kind == Transform::reed_muller) {
            textbook::reed_muller(host_data<std::uint64_t>(source) + word, host_data<std::uint64_t>(target) + word, n,
                                  step);
            continue;
        }
        with_number_type(target.type, [&]<class T>(T) {
            T* values = host_data<T>(target) + (item << n);
            if (source.type == ElementType::bits) {
                textbook::unpack(host_data<std::uint64_t>(source) + word, pow2(n), spec.encoding, values);
            }
            textbook::transform(spec, values, n, host_data<T>(scratch), step);
        });
    }
}

std::uint64_t ReferenceBackend::scratch_bytes(const TransformSpec& spec, Shape shape, ElementType /*source*/,
                                              ElementType target, const JobContext& /*job*/) const {
    return spec.kind == Transform::haar ? pow2(shape.variables) * element_bytes(target) : 0;
}

void ReferenceBackend::stages(std::span<const StageKernel> kernels, int first_stage, BufferView data,
                              const JobContext& job) {
    with_element_type(data.type, [&]<class T>(T) {
        for (const StageKernel& kernel : kernels) {
            job.check();
            textbook::stage(kernel, first_stage++, host_data<T>(data), 0, data.count / 2);
        }
    });
}

void ReferenceBackend::matrix_multiply(Product size, BufferView left, BufferView right, BufferView target,
                                       const JobContext& job) {
    for (std::uint64_t row = 0; row < size.rows; ++row, job.check()) {
        double* sums = host_data<double>(target) + row * size.columns;
        std::fill_n(sums, size.columns, 0);
        for (std::uint64_t k = 0; k < size.inner; ++k) {
            const double factor = host_data<double>(left)[row * size.inner + k];
            const double* terms = host_data<double>(right) + k * size.columns;
            std::transform(terms, terms + size.columns, sums, sums,
                           [factor](double term, double sum) { return sum + factor * term; });
        }
    }
}

void ReferenceBackend::fold(BufferView bits, Slice slice, std::uint64_t first, BufferView target,
                            const JobContext& job) {
    with_number_type(target.type, [&]<class T>(T) {
        T* sums = host_data<T>(target);
        const std::uint64_t* words = host_data<std::uint64_t>(bits);
        std::fill_n(sums, target.count, 0);
        for (std::uint64_t block = 0; block < bits.count / table_words(slice.variables); ++block, job.check()) {
            const bool is_negated = std::popcount(block & slice.index) % 2 != 0;
            for (std::uint64_t x = 0; x < target.count; ++x) {
                sums[x] += bit_at(words, (block << slice.variables) + first + x) == is_negated ? 1 : -1;
            }
        }
    });
}

void ReferenceBackend::multiply(BufferView left, BufferView right, BufferView target, const JobContext& job) {
    job.check();
    with_number_type(target.type, [&]<class T>(T) {
        std::transform(host_data<T>(left), host_data<T>(left) + left.count, host_data<T>(right), host_data<T>(target),
                       std::multiplies());
    });
}

void ReferenceBackend::rescale(BufferView source, int exponent, BufferView target, const JobContext& job) {
    job.check();
    with_number_type(source.type, [&]<class From>(From) {
        with_number_type(target.type, [&]<class To>(To) {
            using Exact = std::common_type_t<From, std::int64_t>;
            std::transform(host_data<From>(source), host_data<From>(source) + source.count, host_data<To>(target),
                           [&](Exact value) {
                               const Exact quotient = value / static_cast<Exact>(pow2(exponent));
                               return static_cast<To>(quotient);
                           });
        });
    });
}

void ReferenceBackend::reorder(Order order, int variables, BufferView source, std::uint64_t first, BufferView target,
                               const JobContext& job) {
    job.check();
    with_number_type(target.type, [&]<class T>(T) {
        for (std::uint64_t i = 0; i < target.count; ++i) {
            host_data<T>(target)[i] = host_data<T>(source)[coefficient_at(order, variables, first + i)];
        }
    });
}

void ReferenceBackend::extremes(BufferView source, Segments segments, BufferView target, const JobContext& job) {
    with_number_type(target.type, [&]<class T>(T) {
        const auto value = value_reader<T>(source);
        for (std::uint64_t s = 0; s < segments.count; ++s) {
            job.check();
            const std::uint64_t first = segments.first + s * segments.length;
            T least = value(first);
            T greatest = least;
            for (std::uint64_t x = first; x < first + segments.length; ++x) {
                least = std::min(least, value(x));
                greatest = std::max(greatest, value(x));
            }
            host_data<T>(target)[2 * s] = least;
            host_data<T>(target)[2 * s + 1] = greatest;
        }
    });
}

std::vector<Peak> ReferenceBackend::peaks(Shape shape, BufferView source, const JobContext& job) {
    std::vector<Peak> result(shape.batch);
    with_number_type(source.type, [&]<class T>(T) {
        for (std::uint64_t item = 0; item < shape.batch; ++item) {
            job.check();
            const T* values = host_data<T>(source) + (item << shape.variables);
            for (std::uint64_t x = 0; x < pow2(shape.variables); ++x) {
                if (const auto value = static_cast<std::int64_t>(values[x]);
                    std::abs(value) > std::abs(result[item].value)) {
                    result[item] = {x, value};
                }
            }
        }
    });
    return result;
}

std::vector<WeightClass> ReferenceBackend::weight_classes(Shape shape, BufferView source, const JobContext& job) {
    job.check();
    std::vector<WeightClass> classes(shape.batch * (shape.variables + 1));
    with_number_type(source.type, [&]<class T>(T) {
        for (std::uint64_t i = 0; i < shape.points(); ++i) {
            const std::uint64_t index = i % pow2(shape.variables);
            const auto value = static_cast<std::int64_t>(host_data<T>(source)[i]);
            const auto size = static_cast<std::uint64_t>(std::abs(value));
            classes[(i >> shape.variables) * (shape.variables + 1) + std::popcount(index)].add(
                {size * size,
                 static_cast<std::uint64_t>(Wide{size} * size >> 64),
                 size,
                 size != 0 ? 1U : 0U,
                 {index, value}});
        }
    });
    return classes;
}

std::vector<std::uint32_t> ReferenceBackend::histogram(BufferView source, std::int64_t least, int shift,
                                                       std::uint64_t bins, const JobContext& job) {
    job.check();
    std::vector<std::uint32_t> counts(bins);
    with_number_type(source.type, [&]<class T>(T) {
        for (const T value : std::span(host_data<T>(source), source.count)) {
            ++counts[(static_cast<std::int64_t>(value) - least) >> shift];
        }
    });
    return counts;
}

std::vector<int> ReferenceBackend::degrees(Shape shape, BufferView bits, const JobContext& job) {
    std::vector<int> result(shape.batch, -1);
    for (std::uint64_t item = 0; item < shape.batch; ++item) {
        job.check();
        const std::uint64_t* words = host_data<std::uint64_t>(bits) + item * table_words(shape.variables);
        for (std::uint64_t x = 0; x < pow2(shape.variables); ++x) {
            result[item] = std::max(result[item], bit_at(words, x) ? std::popcount(x) : -1);
        }
    }
    return result;
}

void ReferenceBackend::gather(BufferView source, BufferView points, BufferView target, const JobContext& job) {
    job.check();
    with_number_type(target.type, [&]<class T>(T) {
        const auto* indices = host_data<std::uint64_t>(points);
        std::transform(indices, indices + points.count, host_data<T>(target), value_reader<T>(source));
    });
}

void ReferenceBackend::evaluate(BufferView coefficients, BufferView points, BufferView target, const JobContext& job) {
    with_number_type(target.type, [&]<class T>(T) {
        const T* terms = host_data<T>(coefficients);
        for (std::uint64_t i = 0; i < points.count; ++i) {
            job.check();
            const std::uint64_t x = host_data<std::uint64_t>(points)[i];
            T sum = 0;
            for (std::uint64_t a = 0; a < coefficients.count; ++a) {
                sum += std::popcount(a & x) % 2 == 0 ? terms[a] : -terms[a];
            }
            host_data<T>(target)[i] = sum;
        }
    });
}

} // namespace dyadic
