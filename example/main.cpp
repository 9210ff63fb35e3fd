#include <dyadic/dyadic.h>

#include <iostream>

int main() try {
    using namespace dyadic::v1;
    const Engine engine;
    const Function majority = Function::parse("a & b | a & c | b & c");
    for (const std::int64_t coefficient : engine.spectrum(majority, "walsh")) {
        std::cout << coefficient << ' ';
    }
    std::cout << engine.analyze(majority, {"nonlinearity", "degree"}) << '\n';
    std::cout << engine.sbox(Function::parse("aes"), {"differential_uniformity"}) << '\n';

    const Tensor inverted = engine.zeros({3, 4, 7, 12}, Type::boolean).map("!v");
    std::cout << inverted.integers().back() << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
