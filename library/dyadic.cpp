// The installed interface, over the engine's own.

#include "include/dyadic/dyadic.h"

#include "engine/analysis/operand.h"
#include "engine/analysis/properties.h"
#include "engine/analysis/sbox/sbox_report.h"
#include "engine/backends/providers.h"
#include "engine/core/limits.h"
#include "engine/io/read/element_expression.h"
#include "engine/io/read/input.h"
#include "engine/io/write/json.h"

#include <cmath>

namespace dyadic::v1 {

struct Function::State : Reading {};

struct Engine::State {
    DeviceRequest device;
    JobLimits limits;
    DeviceManager devices{all_providers({})};

    /// Each call has its own, because a job keeps track of the files that it depends on.
    JobContext new_job() const { return JobContext(limits); }

    template <class Work>
    auto run(const Workload& workload, const JobContext& job, const Work& work) {
        std::optional<std::invoke_result_t<Work, Backend&>> result;
        devices.run(device, workload, job, [&](Backend& backend) { result.emplace(work(backend)); });
        return std::move(result.value()); // NOLINT(bugprone-unchecked-optional-access): `run` throws, or calls
    }
};

struct Tensor::State {
    std::shared_ptr<Engine::State> engine; // first, because its devices must outlive the values
    dyadic::Tensor values;

    template <class Make>
    static Tensor made(const std::shared_ptr<Engine::State>& engine, const std::vector<std::uint64_t>& dimensions,
                       Order order, const Make& make);
};

namespace {

template <class Body>
auto translating_errors(const Body& body) {
    try {
        return body();
    } catch (const LimitError& error) {
        throw Error(Error::Kind::limit, error.what());
    } catch (const InputError& error) {
        throw Error(Error::Kind::input, error.what());
    } catch (const DeviceError& error) {
        throw Error(Error::Kind::device, error.what());
    }
}

ReadOptions stating(std::string_view format) {
    return {.format = format.empty() ? std::nullopt : std::optional(from_name<Format>(format))};
}

std::string as_json(std::vector<Figure> figures, const Completion& completion) {
    if (completion.dont_cares != 0) {
        figures.push_back(completion_figure(completion));
    }
    Json object = Json::object();
    for (const Figure& figure : figures) {
        object[figure.name] = figure.value;
    }
    return json_text(object);
}

Numbers all_values(const dyadic::Tensor& tensor, const JobContext& job) {
    require_host_memory(16 * tensor.layout().size(), "the array");
    return tensor.read(0, tensor.layout().size(), job);
}

} // namespace

Function Function::parse(std::string_view text, std::string_view format) {
    return translating_errors(
        [&] { return Function(std::make_shared<State>(read_text({"text", text}, stating(format), {}))); });
}

Function Function::load(const std::string& path, std::string_view format) {
    return translating_errors([&] { return Function(std::make_shared<State>(read_file(path, stating(format), {}))); });
}

std::vector<std::string> Function::inputs() const {
    return state_->source->signature().inputs;
}

std::vector<std::string> Function::outputs() const {
    return state_->source->signature().outputs;
}

template <class Make>
Tensor Tensor::State::made(const std::shared_ptr<Engine::State>& engine, const std::vector<std::uint64_t>& dimensions,
                           Order order, const Make& make) {
    return translating_errors([&] {
        const TensorLayout layout{dimensions, order == Order::column_major};
        const Workload workload{Operation::copy, {0, std::max<std::uint64_t>(1, layout.size())}, 0, 16 * layout.size()};
        const JobContext job = engine->new_job();
        return Tensor(std::make_shared<State>(
            engine, engine->run(workload, job, [&](Backend& backend) { return make(backend, layout, job); })));
    });
}

std::vector<std::uint64_t> Tensor::dimensions() const {
    return state_->values.layout().dimensions;
}

Type Tensor::type() const {
    return static_cast<Type>(state_->values.kind());
}

Tensor Tensor::map(std::string_view expression) const {
    return translating_errors([&] {
        const dyadic::Tensor& values = state_->values;
        const ElementProgram program =
            read_element_expression({"expression", expression}, values.layout(), values.kind());
        return Tensor(
            std::make_shared<State>(state_->engine, apply_program(values.backend(), program, values.layout(),
                                                                  values.buffer(), state_->engine->new_job())));
    });
}

Tensor Tensor::map(const Kernel& kernel) const {
    return translating_errors([&] {
        return Tensor(std::make_shared<State>(
            state_->engine, state_->values.mapped({kernel.source, kernel.on_host},
                                                  static_cast<ValueKind>(kernel.result), state_->engine->new_job())));
    });
}

std::vector<std::int64_t> Tensor::integers() const {
    if (type() == Type::real) {
        throw Error(Error::Kind::input, "the array holds reals. Read those, or round them first.");
    }
    return translating_errors(
        [&] { return std::get<IntegerVector>(all_values(state_->values, state_->engine->new_job())); });
}

std::vector<double> Tensor::reals() const {
    return translating_errors([&] { return reals_of(all_values(state_->values, state_->engine->new_job())); });
}

Engine::Engine(std::string_view device, int threads, std::uint64_t memory_limit)
    : state_(std::make_shared<State>(DeviceRequest{std::string(device)}, JobLimits{threads, memory_limit})) {
    translating_errors([&] { return state_->devices.choose(state_->device, {}, state_->new_job()); });
}

std::vector<std::int64_t> Engine::spectrum(const Function& function, std::string_view kind, std::size_t output) const {
    return translating_errors([&] {
        const auto wanted = static_cast<SpectrumKind>(find_name(
            std::span(Names<SpectrumKind>::list).first(static_cast<std::size_t>(SpectrumKind::cross_correlation)), kind,
            "spectrum"));
        const JobContext job = state_->new_job();
        const dyadic::Function values =
            evaluate_output(*function.state_->source, output, function.state_->output_options, job);
        require_host_memory(16 * values.table().size(), "the spectrum");
        return state_->run(spectrum_workload(wanted, values.variable_count()), job, [&](Backend& backend) {
            return std::get<IntegerVector>(
                compute_spectrum(backend, values, {wanted}, job).read(0, values.size(), job));
        });
    });
}

std::string Engine::analyze(const Function& function, const std::vector<std::string>& fields,
                            std::size_t output) const {
    return translating_errors([&] {
        const JobContext job = state_->new_job();
        const dyadic::Function values =
            evaluate_output(*function.state_->source, output, function.state_->output_options, job);
        return as_json(
            state_->run(properties_workload({fields}, values.variable_count()), job,
                        [&](Backend& backend) { return compute_properties(backend, values, {fields}, job); }),
            completion_of(values));
    });
}

std::string Engine::sbox(const Function& function, const std::vector<std::string>& fields) const {
    return translating_errors([&] {
        const Source& source = *function.state_->source;
        const JobContext job = state_->new_job();
        const SBox box = make_sbox(source, all_outputs(source), function.state_->output_options, job);
        return as_json(
            state_->run(sbox_workload(box.inputs, box.outputs), job,
                        [&](Backend& backend) { return sbox_report(backend, box, fields, Algorithm::automatic, job); }),
            box.completion);
    });
}

Tensor Engine::zeros(const std::vector<std::uint64_t>& dimensions, Type type, Order order) const {
    return Tensor::State::made(state_, dimensions, order,
                               [&](Backend& backend, const TensorLayout& layout, const JobContext& job) {
                                   return dyadic::Tensor::zeros(backend, layout, static_cast<ValueKind>(type), job);
                               });
}

Tensor Engine::ones(const std::vector<std::uint64_t>& dimensions, Type type, Order order) const {
    return Tensor::State::made(state_, dimensions, order,
                               [&](Backend& backend, const TensorLayout& layout, const JobContext& job) {
                                   return dyadic::Tensor::ones(backend, layout, static_cast<ValueKind>(type), job);
                               });
}

namespace {

auto holding(Numbers values, bool are_boolean = false) {
    return
        [values = std::move(values), are_boolean](Backend& backend, const TensorLayout& layout, const JobContext& job) {
            return dyadic::Tensor::from_data(backend, layout, values, are_boolean, job);
        };
}

} // namespace

Tensor Engine::from_booleans(const std::vector<std::uint64_t>& dimensions, const std::vector<bool>& values,
                             Order order) const {
    return Tensor::State::made(state_, dimensions, order, holding(IntegerVector(values.begin(), values.end()), true));
}

Tensor Engine::from_integers(const std::vector<std::uint64_t>& dimensions, std::vector<std::int64_t> values,
                             Order order) const {
    return Tensor::State::made(state_, dimensions, order, holding(std::move(values)));
}

Tensor Engine::from_reals(const std::vector<std::uint64_t>& dimensions, std::vector<double> values, Order order) const {
    return Tensor::State::made(state_, dimensions, order, holding(std::move(values)));
}

} // namespace dyadic::v1
