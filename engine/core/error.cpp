#include "engine/core/error.h"

#include <fmt/core.h>

namespace dyadic {
namespace {

std::string prefix(const Position& position) {
    std::string text = position.source;
    if (position.line != 0) {
        text += fmt::format("{}{}", text.empty() ? "" : ":", position.line);
    }
    if (position.column != 0) {
        text += fmt::format(":{}", position.column);
    }
    return text.empty() ? text : text + ": ";
}

} // namespace

InputError::InputError(const std::string& problem, const std::string& remedy, Position position)
    : std::runtime_error(fmt::format("{}{}. {}.", prefix(position), problem, remedy)),
      problem_(problem),
      remedy_(remedy),
      position_(std::move(position)) {}

} // namespace dyadic
