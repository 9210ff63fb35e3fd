#pragma once

#include <stop_token>
#include <string_view>

namespace dyadic::test {

/// Gives the bytes to the parser of that name, which is a folder in seeds/, and uses a small result. Returns whether
/// they were accepted. Any failure but an InputError is a finding.
bool feed_parser(std::string_view name, std::string_view bytes, const std::stop_token& stop = {});

} // namespace dyadic::test
