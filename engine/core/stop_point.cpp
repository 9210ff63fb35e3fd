#include "engine/core/stop_point.h"

#include "engine/core/error.h"

#include <utility>

namespace dyadic {
namespace {

thread_local const std::stop_token* innermost_stop = nullptr;

} // namespace

StopScope::StopScope(std::stop_token stop) : stop_(std::move(stop)), outer_(std::exchange(innermost_stop, &stop_)) {}

StopScope::~StopScope() {
    innermost_stop = outer_;
}

void stop_point() {
    if (innermost_stop != nullptr && innermost_stop->stop_requested()) {
        throw Cancelled();
    }
}

} // namespace dyadic
