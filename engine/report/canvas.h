#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

namespace dyadic {

/// 0xRRGGBB
using Colour = std::uint32_t;

/// The series take Okabe and Ito's colours, which stay apart under every common kind of colour blindness.
struct ChartColours {
    Colour background;
    Colour text;
    Colour grid;
    Colour selection;
    std::array<Colour, 7> series;
};

inline constexpr ChartColours light_colours{
    0xffffff, 0x24292e, 0xe3e6e9, 0xd55e00, {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x6b7075}};
inline constexpr ChartColours dark_colours{
    0x1c1f23, 0xe2e5e8, 0x34393f, 0xf0e442, {0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7, 0x0072b2, 0xd55e00, 0xa4a9ae}};

/// In pixels, from the top left.
struct Place {
    double x = 0;
    double y = 0;
};

/// Where a text's place lies in it. `upright` is centred, and runs from the bottom up.
enum class Anchor { left, centre, right, upright };

/// A surface to draw charts on.
class Canvas {
public:
    Canvas() = default;
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    virtual ~Canvas() = default;

    virtual void line(std::span<const Place> places, Colour colour, double width, bool dashed) = 0;
    virtual void box(Place corner, Place opposite, Colour colour) = 0;
    /// Plain text, centred on the place's height.
    virtual void text(Place place, const std::string& text, Anchor anchor, Colour colour) = 0;
    virtual void polygon(std::span<const Place> places, Colour colour) = 0;
    virtual double text_width(const std::string& text) const = 0;
    virtual double line_height() const = 0;
};

} // namespace dyadic
