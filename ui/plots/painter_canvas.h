#pragma once

#include "engine/report/canvas.h"
#include "ui/qt_text.h"

#include <QPainter>

namespace dyadic::ui {

class PainterCanvas final : public Canvas {
public:
    explicit PainterCanvas(QPainter& painter) : painter_(painter), metrics_(painter.font()) {}

    void line(std::span<const Place> places, Colour colour, double width, bool dashed) override {
        const bool isRule = places.size() == 2 && (places[0].x == places[1].x || places[0].y == places[1].y);
        painter_.setRenderHint(QPainter::Antialiasing, !isRule);
        painter_.setPen(QPen(QColor(colour), width, dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
        painter_.drawPolyline(points(places));
    }

    void box(Place corner, Place opposite, Colour colour) override {
        painter_.setRenderHint(QPainter::Antialiasing, false);
        painter_.fillRect(QRectF(QPointF(corner.x, corner.y), QPointF(opposite.x, opposite.y)).normalized(),
                          QColor(colour));
    }

    void polygon(std::span<const Place> places, Colour colour) override {
        painter_.setRenderHint(QPainter::Antialiasing);
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(QColor(colour));
        painter_.drawPolygon(points(places));
    }

    void text(Place place, const std::string& text, Anchor anchor, Colour colour) override {
        const double share = anchor == Anchor::left ? 0 : (anchor == Anchor::right ? 1 : 0.5);
        painter_.save();
        painter_.setPen(QColor(colour));
        painter_.translate(place.x, place.y);
        painter_.rotate(anchor == Anchor::upright ? -90 : 0);
        painter_.drawText(QPointF(-share * text_width(text), metrics_.capHeight() / 2), toQt(text));
        painter_.restore();
    }

    double text_width(const std::string& text) const override { return metrics_.horizontalAdvance(toQt(text)); }
    double line_height() const override { return metrics_.height(); }

private:
    static QPolygonF points(std::span<const Place> places) {
        QPolygonF all;
        for (const Place& place : places) {
            all.append({place.x, place.y});
        }
        return all;
    }

    QPainter& painter_;
    QFontMetricsF metrics_;
};

} // namespace dyadic::ui
