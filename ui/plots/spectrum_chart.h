#pragma once

#include "engine/analysis/envelope.h"

#include <QChartView>

class QLineSeries;
class QRubberBand;
class QScatterSeries;
class QValueAxis;

namespace dyadic::ui {

/// Draws an envelope, and lets the user choose which positions to see. It holds no spectrum: whenever the range or
/// the width changes, it asks for a new envelope.
class SpectrumChart : public QChartView {
    Q_OBJECT

public:
    explicit SpectrumChart(QWidget* parent = nullptr);

    /// Sets the axes for a new spectrum. The zoom stays if the size does.
    void setExtent(std::uint64_t size, ValueRange values, bool integers);
    void setLabels(const QString& title, const QString& axis);
    void setEnvelope(const Envelope& envelope);
    /// Greys the picture, while it shows something that is out of date.
    void setStale(bool stale);

    /// The visible positions are `first` to `last` - 1.
    std::uint64_t first() const { return first_; }
    std::uint64_t last() const { return first_ + span_; }
    bool showsAll() const { return span_ == size_; }
    /// How many columns an envelope needs to leave no pixel empty.
    std::uint64_t columns() const;

    void showRange(double first, double span);
    /// Magnifies around the middle.
    void zoom(double factor);
    void showAll() { showRange(0, static_cast<double>(size_)); }

Q_SIGNALS:
    void envelopeWanted();
    void hovered(std::uint64_t position);
    void hoverEnded();

protected:
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// How far across the plot a pixel lies, from 0 to 1.
    double fractionAt(double x) const;
    void zoomAround(double fraction, double factor);
    void pan(double spans);
    void updatePen();
    void updateTicks();

    QLineSeries* stems_;
    QScatterSeries* dots_;
    QValueAxis* positions_;
    QValueAxis* values_;
    QRubberBand* band_;
    std::uint64_t size_ = 1;
    std::uint64_t first_ = 0;
    std::uint64_t span_ = 1;
    double pressX_ = 0;
    std::uint64_t pressFirst_ = 0;
    bool stale_ = false;
};

} // namespace dyadic::ui
