#pragma once

// Dyadic's engine for other programs. This is the only installed header, and all that it declares stays valid in later
// releases. Names of devices, formats, spectra and fields are those of the dyadic command.

#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)

namespace dyadic::v1 {

/// Every failure but a lack of host memory.
class Error : public std::runtime_error {
public:
    enum class Kind { input, limit, device };

    Error(Kind kind, const char* message) : std::runtime_error(message), kind_(kind) {}
    Kind kind() const { return kind_; }

private:
    Kind kind_;
};

/// A function with one output or several. Copies are cheap, and it never changes.
class Function {
public:
    /// Text in any format that Dyadic reads, such as "a & (b | !c)" or "majority:9". An empty `format` is guessed.
    [[nodiscard]] static Function parse(std::string_view text, std::string_view format = {});
    [[nodiscard]] static Function load(const std::string& path, std::string_view format = {});

    /// The first input is bit 0 of an index.
    [[nodiscard]] std::vector<std::string> inputs() const;
    [[nodiscard]] std::vector<std::string> outputs() const;

private:
    friend class Engine;
    struct State;
    explicit Function(std::shared_ptr<const State> state) : state_(std::move(state)) {}
    std::shared_ptr<const State> state_;
};

/// In a kernel, these are int, i64 and double.
enum class Type { boolean, integer, real };
enum class Order { row_major, column_major };

/// Your own element-wise code. A device takes the form that it can run, and the other may be left empty.
struct Kernel {
    Type result = Type::real;
    /// For OpenCL and CUDA: C that defines `DEVICE Result element(Value value, i64 place)`.
    std::string source;
    /// For the CPU: does `count` elements from the place `first`. Several threads call it at once.
    std::function<void(const void* values, std::uint64_t first, std::uint64_t count, void* results)> on_host;
};

/// An array on a device, or staged beside one that it does not fit. Copies are cheap, and it never changes.
class Tensor {
public:
    [[nodiscard]] std::vector<std::uint64_t> dimensions() const;
    [[nodiscard]] Type type() const;

    /// An expression as `dyadic map` takes it, such as "!v" or "v * 0.9 ** w".
    [[nodiscard]] Tensor map(std::string_view expression) const;
    /// A place is a position in memory, in the tensor's order, whichever batch the element is in.
    [[nodiscard]] Tensor map(const Kernel& kernel) const;

    /// In row-major order. `integers` refuses reals.
    [[nodiscard]] std::vector<std::int64_t> integers() const;
    [[nodiscard]] std::vector<double> reals() const;

private:
    friend class Engine;
    struct State;
    explicit Tensor(std::shared_ptr<const State> state) : state_(std::move(state)) {}
    std::shared_ptr<const State> state_;
};

/// Computes on one device. Copies share it, and any thread may call.
class Engine {
public:
    /// 0 stands for all cores, and for all free memory. The limit is in bytes.
    explicit Engine(std::string_view device = "auto", int threads = 0, std::uint64_t memory_limit = 0);

    /// "walsh", "reed-muller", "arithmetic", "haar" or "autocorrelation" of a Boolean output, in the default
    /// conventions.
    [[nodiscard]] std::vector<std::int64_t> spectrum(const Function& function, std::string_view kind = "walsh",
                                                     std::size_t output = 0) const;
    /// A JSON object with the named fields of `dyadic analyze`, or with all. One that passes a limit is null.
    [[nodiscard]] std::string analyze(const Function& function, const std::vector<std::string>& fields = {},
                                      std::size_t output = 0) const;
    /// The same for `dyadic sbox`.
    [[nodiscard]] std::string sbox(const Function& function, const std::vector<std::string>& fields = {}) const;

    [[nodiscard]] Tensor zeros(const std::vector<std::uint64_t>& dimensions, Type type, Order order = {}) const;
    [[nodiscard]] Tensor ones(const std::vector<std::uint64_t>& dimensions, Type type, Order order = {}) const;
    /// The values come in the stated order.
    [[nodiscard]] Tensor from_booleans(const std::vector<std::uint64_t>& dimensions, const std::vector<bool>& values,
                                       Order order = {}) const;
    [[nodiscard]] Tensor from_integers(const std::vector<std::uint64_t>& dimensions, std::vector<std::int64_t> values,
                                       Order order = {}) const;
    [[nodiscard]] Tensor from_reals(const std::vector<std::uint64_t>& dimensions, std::vector<double> values,
                                    Order order = {}) const;

private:
    friend class Tensor;
    struct State;
    std::shared_ptr<State> state_;
};

} // namespace dyadic::v1

#pragma GCC visibility pop
