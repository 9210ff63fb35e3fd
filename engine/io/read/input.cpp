#include "engine/io/read/input.h"

#include "engine/core/limits.h"
#include "engine/io/read/digits.h"
#include "engine/io/read/examples.h"
#include "engine/io/read/format_guess.h"
#include "engine/io/read/formula.h"
#include "engine/io/read/numbers.h"
#include "engine/io/read/pla.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>

namespace dyadic {
namespace {

SourcePointer read_as(Format format, const Text& text, const ReadOptions& options, const JobContext& job) {
    switch (format) {
    case Format::expression:
        return read_formula(text, Dialect::expression, options.variables);
    case Format::anf:
        return read_formula(text, Dialect::anf, options.variables);
    case Format::bits:
        return read_bits(text);
    case Format::hex:
        return read_hex(text, options);
    case Format::values:
        return read_values(text, options);
    case Format::example:
        return read_example(text);
    case Format::pla:
        break;
    }
    return read_pla(text, job);
}

void require_file_size(std::uint64_t bytes, const std::string& path) {
    if (bytes > max_file_bytes) {
        throw LimitError("the file is larger than " + format_bytes(max_file_bytes), "Use a smaller one", {path});
    }
    require_host_memory(bytes, "reading " + path);
}

} // namespace

std::string load_file(const std::string& path, const JobContext& job) {
    const auto failure = [&] {
        return InputError("cannot read the file: " + std::generic_category().message(errno),
                          "Check its name and its permissions", {path});
    };
    const auto close = [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close);
    if (!file) {
        throw failure();
    }
    std::string bytes;
    std::error_code unknown_size;
    if (const auto size = std::filesystem::file_size(path, unknown_size); !unknown_size) {
        require_file_size(size, path);
        bytes.reserve(size);
    }
    std::array<char, pow2(16)> chunk;
    while (std::feof(file.get()) == 0) {
        const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get());
        job.check();
        if (std::ferror(file.get()) != 0) {
            throw failure();
        }
        if (bytes.size() + count > bytes.capacity()) {
            require_file_size(bytes.size() + count, path);
        }
        bytes.append(chunk.data(), count);
    }
    return bytes;
}

Reading read_text(Text text, const ReadOptions& options, const JobContext& job) {
    text.content = without_byte_order_mark(text.content);
    if (options.variables) {
        require_variables(*options.variables);
    }
    ReadOptions chosen = options;
    const Format format = options.format ? *options.format : guess_format(text);
    chosen.format = format;
    SourcePointer source = read_as(format, text, chosen, job);
    const std::size_t inputs = source->signature().inputs.size();
    if (options.variables && static_cast<std::size_t>(*options.variables) != inputs) {
        throw text.error(fmt::format("the input has {} variables, and {} are stated", inputs, *options.variables),
                         "Correct the stated number, or leave it out");
    }
    return {std::move(source), chosen};
}

SourcePointer read_file(const std::string& path, const ReadOptions& options, const JobContext& job) {
    const std::string bytes = load_file(path, job);
    return read_text({path == "-" ? "standard input" : path, bytes}, options, job).source;
}

} // namespace dyadic
