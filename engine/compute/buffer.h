#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

namespace dyadic {

/// An element of type `bits` is a 64-bit word of a packed table.
enum class ElementType { bits, int32, int64, real };

constexpr std::uint64_t element_bytes(ElementType type) {
    return type == ElementType::int32 ? 4 : 8;
}

/// Calls `body` with a zero of the C++ type of a buffer of numbers.
template <class Body>
decltype(auto) with_number_type(ElementType type, Body&& body) {
    assert(type != ElementType::bits);
    if (type == ElementType::int32) {
        return body(std::int32_t{});
    }
    return type == ElementType::int64 ? body(std::int64_t{}) : body(double{});
}

/// The same for any buffer, with a word for packed bits.
template <class Body>
void with_element_type(ElementType type, Body&& body) {
    type == ElementType::bits ? body(std::uint64_t{}) : with_number_type(type, body);
}

/// A double holds every integer up to 2^this in magnitude.
inline constexpr int exact_real_bits = 53;

/// Memory on one device. Only the backend that made it knows what is inside.
class Storage {
public:
    Storage() = default;
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;
    virtual ~Storage() = default;
};

/// A range of elements on a device, which it does not own.
struct BufferView {
    Storage* storage = nullptr;
    ElementType type = ElementType::bits;
    std::uint64_t offset = 0;
    std::uint64_t count = 0;

    std::uint64_t bytes() const { return count * element_bytes(type); }
    std::uint64_t byte_offset() const { return offset * element_bytes(type); }

    [[nodiscard]] BufferView slice(std::uint64_t first, std::uint64_t length) const {
        assert(first + length <= count);
        return {storage, type, offset + first, length};
    }

    bool operator==(const BufferView&) const = default;
};

/// Typed memory that stays on its device. It can be moved but not copied.
class Buffer {
public:
    Buffer() = default;
    Buffer(std::unique_ptr<Storage> storage, ElementType type, std::uint64_t count)
        : storage_(std::move(storage)), type_(type), count_(count) {}

    ElementType type() const { return type_; }
    std::uint64_t count() const { return count_; }

    BufferView view() const { return {storage_.get(), type_, 0, count_}; }
    operator BufferView() const { return view(); }
    [[nodiscard]] BufferView slice(std::uint64_t first, std::uint64_t length) const {
        return view().slice(first, length);
    }

private:
    std::unique_ptr<Storage> storage_;
    ElementType type_ = ElementType::bits;
    std::uint64_t count_ = 0;
};

} // namespace dyadic
