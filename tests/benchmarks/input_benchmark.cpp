// How long large inputs take, as ratios within one run. It is a measurement, and no test.

#include "engine/analysis/spectrum.h"
#include "engine/backends/cpu/cpu_backend.h"
#include "engine/core/stopwatch.h"
#include "engine/io/read/input.h"

#include <fmt/core.h>

#include <random>

namespace {

using namespace dyadic;

double best_of_three(const std::function<void()>& action) {
    double best = 1e9;
    for (int trial = 0; trial < 3; ++trial) {
        const Stopwatch watch;
        action();
        best = std::min(best, watch.seconds());
    }
    return best;
}

Function load(const std::string& text, const JobContext& job) {
    return evaluate_output(*read_text({"input", text}, {}, job).source, 0, {}, job);
}

void formula(const JobContext& job) {
    std::string text = "x0";
    for (int gate = 1; gate <= 50; ++gate) {
        text = fmt::format("({} {} x{})", text, "&^|"[gate % 3], gate * 11 % 28);
    }
    CpuBackend cpu;
    const Function function = load(text, job);
    const double table = best_of_three([&] { load(text, job); });
    const double walsh = best_of_three([&] { (void)compute_spectrum(cpu, function, {}, job); });
    fmt::print("formula of 50 gates and 28 variables: {}, or {:.2f} of its Walsh transform\n", format_seconds(table),
               table / walsh);
}

std::string random_pla(std::uint64_t cubes) {
    std::mt19937_64 generator(1);
    std::string text = ".i 24\n.o 1\n";
    for (std::uint64_t cube = 0; cube < cubes; ++cube) {
        for (int i = 0; i < 24; ++i) {
            text += "0101010-"[generator() % 8];
        }
        text += " 1\n";
    }
    return text;
}

void growth(std::string_view what, std::string (*make)(std::uint64_t), const JobContext& job) {
    const std::string tenth = make(100'000);
    const std::string whole = make(1'000'000);
    const double small = best_of_three([&] { load(tenth, job); });
    const double large = best_of_three([&] { load(whole, job); });
    fmt::print("a million {}: {}, or {:.1f} times a tenth of them\n", what, format_seconds(large), large / small);
}

} // namespace

int main() {
    const JobContext job({.threads = 1});
    formula(job);
    growth("PLA cubes of 24 inputs", random_pla, job);
}
