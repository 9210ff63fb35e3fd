#pragma once

// Messages, progress and Ctrl-C. All text here goes to standard error.

#include "engine/core/job.h"

#include <span>
#include <string>

namespace dyadic::cli {

void say(const std::string& message);
void say_notes(std::span<const std::string> notes);

/// A job that stops at the first Ctrl-C or SIGTERM, and shows its progress on a terminal once it takes a while.
[[nodiscard]] JobContext terminal_job(JobLimits limits);

/// Removes the progress line, if there is one. With `for_good`, it stays away: results are about to be printed.
void clear_progress(bool for_good = false);

} // namespace dyadic::cli
