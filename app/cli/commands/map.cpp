#include "app/cli/commands/commands.h"
#include "app/cli/compute_options.h"
#include "app/cli/input_options.h"
#include "app/cli/result_options.h"
#include "app/cli/terminal.h"
#include "engine/analysis/operand.h"
#include "engine/analysis/spectral_filter.h"
#include "engine/io/read/element_expression.h"
#include "engine/io/tensor_file.h"

#include "engine/core/mapped_file.h"
#include "engine/io/sidecar.h"
#include <fmt/format.h>

namespace dyadic::cli {
namespace {

class MapCommand final : public Command {
public:
    void declare(Options& options) override {
        options.option(
            "expression", "EXPRESSION",
            "Of the value v, the flat index i, its popcount w, and the indices i0, i1, ...: \"w <= 2 ? v : 0\"",
            [this](const std::string& text) { expression_ = text; }, true);
        options.choice<Transform>("--spectrum", "Map this spectrum of the function, and not its values", transform_);
        options.flag("--invert", "Map the Walsh spectrum, and give the inverse of that: a filter", inverts_);
        options.flag("--sign", "The same, but give 1 where that is negative, and else 0", gives_sign_);
        input_.declare(options);
        compute_.declare(options);
        result_.declare(options, {TableFormat::text, TableFormat::csv, TableFormat::json, TableFormat::npy});
    }

    bool may_replace_input() const override {
        return input_.plain_array() && extension_of(result_.path()) == "npy" && !transform_;
    }

    ExitStatus run() override {
        result_.require_destination();
        job_ = compute_.start_job();
        const bool filters = inverts_ || gives_sign_;
        if (filters && transform_.value_or(Transform::walsh) != Transform::walsh) {
            throw InputError("a filter works on the Walsh spectrum", "Leave --spectrum out");
        }
        if (const std::optional<std::string> path = input_.plain_array();
            path && !transform_ && !filters && map_array(*path)) {
            return done;
        }
        if (!transform_ && !filters) {
            input_.prefer(NumbersAs::vector);
        }
        const SourcePointer source = input_.read(job_.part(0, 0)).source;
        const Function function = input_.evaluate(*source, input_.single_output(*source), job_.part(0, 0.1));
        filters ? filter(source->signature().name, function) : map_function(source->signature().name, function);
        return done;
    }

private:
    ElementProgram program_for(const TensorLayout& layout, ValueKind kind) const {
        return read_element_expression({"the expression", expression_}, layout, kind);
    }

    Tensor applied(const ElementProgram& program, Backend& backend, const TensorLayout& layout,
                   BufferView values) const {
        return apply_program(backend, program, layout, values, job_.part(0.3, 0.6));
    }

    void write(const std::string& name, std::uint64_t size, const std::function<Tensor(Backend&)>& make) {
        std::unique_ptr<Tensor> result;
        const Execution execution =
            compute_.run({Operation::copy, {0, size}, 0, 16 * size}, job_,
                         [&](Backend& backend) { result = std::make_unique<Tensor>(make(backend)); });
        const Json header = result_header(
            name, fields_, {{"expression", expression_}, {"spectrum", transform_ ? name_of(*transform_) : "none"}},
            input_.output_options(), execution);
        export_tensor(result_.destination(), *result, result_.format(), header, job_.part(0.6, 1));
    }

    /// Returns false, and does nothing, for a spectrum that must be put into natural order first.
    bool map_array(const std::string& path) {
        const auto file = std::make_shared<const MappedFile>(path);
        job_.depend_on(file);
        const Text text{path, file->bytes()};
        if (!input_.states_format()) {
            const std::string sidecar = load_sidecar(text, job_);
            require_sidecar(text, sidecar);
            if (stored_order(sidecar) != Order::natural) {
                return false;
            }
        }
        const NpyArray array(text);
        const ElementProgram program = program_for(array.layout(), array.kind());
        write(path, array.size(), [&](Backend& backend) {
            const Tensor values = load_tensor(backend, array, job_.part(0, 0.3));
            return applied(program, values.backend(), values.layout(), values.buffer());
        });
        return true;
    }

    void map_function(const std::string& name, const Function& function) {
        const TensorLayout layout{{function.size()}};
        const bool holds_bits = transform_ ? transform_ == Transform::reed_muller : function.is_boolean();
        const ValueKind kind = holds_bits ? ValueKind::boolean : coefficient_kind(function);
        const ElementProgram program = program_for(layout, kind);
        write(name, function.size(), [&](Backend& device) {
            if (!transform_) {
                const auto fill = [&](std::uint64_t first, std::uint64_t count) {
                    return numbers_of(function, {}, first, count);
                };
                const Tensor values(device, layout, kind, fill, job_.part(0.1, 0.3));
                return applied(program, values.backend(), layout, values.buffer());
            }
            const int n = function.variable_count();
            const Spectrum spectrum =
                whole_spectrum(backend_for_filter(device, n, job_), function,
                               {.kind = static_cast<SpectrumKind>(*transform_), .algorithm = compute_.algorithm()},
                               job_.part(0.1, 0.3));
            Backend& backend = spectrum.backend();
            if (!holds_bits) {
                return applied(program, backend, layout, spectrum.buffer());
            }
            const Buffer unpacked = backend.allocate(stored_type(kind), function.size());
            backend.convert(Encoding::zero_one, {n}, spectrum.buffer(), unpacked, job_.unwatched());
            return applied(program, backend, layout, unpacked);
        });
    }

    void filter(const std::string& name, const Function& function) {
        transform_ = Transform::walsh;
        const TensorLayout layout{{function.size()}};
        const ElementProgram program = program_for(layout, coefficient_kind(function));
        write(name, function.size(), [&](Backend& backend) {
            const Filtered filtered =
                filter_spectrum(backend, function, program, compute_.algorithm(), job_.part(0.1, 0.5));
            fields_ = {{"distance", filtered.distance ? Json(*filtered.distance) : Json()},
                       {"mean_squared_error", filtered.mean_squared_error}};
            say("note: " + filter_verdict(filtered));
            const auto fill = [&](std::uint64_t first, std::uint64_t count) -> Numbers {
                if (gives_sign_) {
                    IntegerVector bits(count);
                    std::ranges::generate(bits, [&, x = first]() mutable { return filtered.sign[x++] ? 1 : 0; });
                    return bits;
                }
                const Numbers exact = filtered.approximation.read(first, count, job_.unwatched());
                RealVector values = reals_of(exact);
                if (const auto* integers = std::get_if<IntegerVector>(&exact)) {
                    std::ranges::transform(*integers, values.begin(), exact_real);
                }
                for (double& value : values) {
                    value = std::ldexp(value, -filtered.approximation.denominator_bits());
                }
                return values;
            };
            return Tensor(backend, layout, gives_sign_ ? ValueKind::boolean : ValueKind::real, fill,
                          job_.part(0.5, 0.6));
        });
    }

    InputOptions input_;
    ComputeOptions compute_;
    ResultOptions result_;
    std::string expression_;
    std::optional<Transform> transform_;
    bool inverts_ = false;
    bool gives_sign_ = false;

    JobContext job_;
    Json fields_ = Json::object();
};

} // namespace

CommandEntry map_command() {
    return {"map", "Apply an expression to each element of a .npy array or a spectrum", std::make_unique<MapCommand>()};
}

} // namespace dyadic::cli
