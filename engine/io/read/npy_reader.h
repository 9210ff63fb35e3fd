#pragma once

#include "engine/core/function.h"
#include "engine/io/read/text.h"

namespace dyadic {

/// An array in NumPy's format, versions 1 to 3, of booleans, integers, or 32- or 64-bit reals in either byte order.
class NpyArray {
public:
    /// Checks the header and the length. The bytes must outlive the array.
    explicit NpyArray(const Text& file);

    const std::vector<std::uint64_t>& shape() const { return shape_; }
    std::uint64_t size() const { return size_; }
    bool is_real() const { return kind_ == 'f'; }
    bool is_signed() const { return kind_ == 'i' || kind_ == 'f'; }

    /// Element `index` in row-major order: an integer in two's complement, or the bits of a real.
    std::uint64_t bits_at(std::uint64_t index) const;
    [[nodiscard]] Numbers numbers() const;

private:
    Text file_;
    std::string_view data_;
    std::vector<std::uint64_t> shape_;
    std::uint64_t size_ = 1;
    char kind_ = 'u';
    std::size_t item_bytes_ = 1;
    bool big_endian_ = false;
    bool column_major_ = false;
};

[[nodiscard]] bool is_npy(std::string_view content);

} // namespace dyadic
