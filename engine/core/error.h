#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace dyadic {

/// A place in a user's input. Lines and columns count from 1; 0 means unknown.
struct Position {
    std::string source;
    std::size_t line = 0;
    std::size_t column = 0;
};

/// Input that the user can mend. `what()` reads "source:line:column: problem. Remedy."
class InputError : public std::runtime_error {
public:
    InputError(const std::string& problem, const std::string& remedy, Position position = {});

    const std::string& problem() const { return problem_; }
    const std::string& remedy() const { return remedy_; }
    const Position& position() const { return position_; }
    [[nodiscard]] InputError moved_to(Position position) const { return {problem_, remedy_, std::move(position)}; }

private:
    std::string problem_;
    std::string remedy_;
    Position position_;
};

/// Well-formed input that passes a stated limit, or the memory at hand.
class LimitError : public InputError {
public:
    using InputError::InputError;
};

/// A library that only some jobs load is not installed.
class MissingLibrary : public LimitError {
public:
    using LimitError::LimitError;
};

/// A device or its driver failed.
class DeviceError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A result could not be written.
class OutputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The job was asked to stop. This is no failure.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

} // namespace dyadic
