// libFuzzer's entry. FUZZ_PARSER names the parser; scripts/fuzz runs each in turn.

#include "tests/fuzz/parsers.h"

#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const name = std::getenv("FUZZ_PARSER");
    dyadic::test::feed_parser(name != nullptr ? name : "guess", {reinterpret_cast<const char*>(data), size});
    return 0;
}
