#include "app/cli/terminal.h"

#include "engine/core/stopwatch.h"
#include "engine/io/write/text_forms.h"

#include <fmt/core.h>

#include <unistd.h>

#include <csignal>
#include <mutex>

namespace dyadic::cli {
namespace {

// A process has one terminal and one set of signal handlers.
std::stop_source& interruption() {
    static std::stop_source source;
    return source;
}

struct ProgressLine {
    std::mutex mutex;
    Stopwatch watch;
    double next_seconds = 0.5;
    bool visible = false;
    bool wanted = true;
};

ProgressLine& progress_line() {
    static ProgressLine line;
    return line;
}

void show_progress(double fraction) {
    ProgressLine& line = progress_line();
    const std::unique_lock lock(line.mutex, std::try_to_lock);
    if (lock && line.wanted && line.watch.seconds() >= line.next_seconds) {
        line.next_seconds = line.watch.seconds() + 0.1;
        line.visible = true;
        fmt::print(stderr, "\r{:3.0f}%", 100 * fraction);
    }
}

} // namespace

void clear_progress(bool for_good) {
    ProgressLine& line = progress_line();
    const std::scoped_lock lock(line.mutex);
    if (line.visible) {
        fmt::print(stderr, "\r    \r");
    }
    line.visible = false;
    line.wanted = line.wanted && !for_good;
}

void say(const std::string& message) {
    clear_progress();
    std::fputs(("dyadic: " + single_line(message) + "\n").c_str(), stderr);
}

void say_notes(std::span<const std::string> notes) {
    for (const std::string& note : notes) {
        say("note: " + note);
    }
}

JobContext terminal_job(JobLimits limits) {
    const std::stop_token stop = interruption().get_token();
    // The stop has no callbacks, so requesting it only sets a flag. A second signal ends the program at once.
    struct sigaction action{};
    action.sa_handler = [](int) { interruption().request_stop(); };
    action.sa_flags = SA_RESETHAND;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    std::signal(SIGXFSZ, SIG_IGN); // a file that passes `ulimit -f` becomes a failed write
    return JobContext(limits, stop, isatty(STDERR_FILENO) != 0 ? show_progress : JobContext::Progress());
}

} // namespace dyadic::cli
