// libFuzzer's entry. FUZZ_PARSER names the parser; scripts/fuzz runs each in turn.

#include "tests/fuzz/parsers.h"

#include <condition_variable>
#include <cstdint>
#include <cstdlib>
#include <thread>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const name = std::getenv("FUZZ_PARSER");
    // A few bytes may rightly ask for minutes of work, which a user could cancel.
    const std::stop_source stop;
    const std::jthread timer([stop](const std::stop_token& done) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, done, std::chrono::seconds(2), [] { return false; });
        std::stop_source(stop).request_stop();
    });
    dyadic::test::feed_parser(name != nullptr ? name : "guess", {reinterpret_cast<const char*>(data), size},
                              stop.get_token());
    return 0;
}
