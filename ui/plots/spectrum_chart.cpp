#include "ui/plots/spectrum_chart.h"

#include <QGraphicsLayout>
#include <QLineSeries>
#include <QRubberBand>
#include <QScatterSeries>
#include <QValueAxis>

#include <bit>
#include <cmath>

namespace dyadic::ui {
namespace {

const QColor dataColour(0x00, 0x72, 0xb2);
const QColor staleColour(0xc4, 0xc8, 0xcc);
constexpr std::size_t mostDots = 128;
constexpr std::uint64_t leastSpan = 4;
constexpr int leastDragPixels = 4;

/// Each stem leaves the zero line and returns to it, so all stems make one series.
QList<QPointF> stemPoints(const Envelope& envelope) {
    QList<QPointF> points;
    for (std::size_t i = 0; i < envelope.columns.size(); ++i) {
        const auto x = static_cast<double>(envelope.first + i);
        points.append({{x, 0}, {x, envelope.columns[i].least}, {x, 0}});
    }
    return points;
}

/// Columns lie less than a pixel apart, so a line that snakes up one and down the next fills their band.
QList<QPointF> bandPoints(const Envelope& envelope) {
    QList<QPointF> points;
    for (std::size_t i = 0; i < envelope.columns.size(); ++i) {
        const double x =
            static_cast<double>(envelope.first + i * envelope.step) + static_cast<double>(envelope.step - 1) / 2;
        const QPointF low(x, std::min(0.0, envelope.columns[i].least));
        const QPointF high(x, std::max(0.0, envelope.columns[i].greatest));
        points.append(i % 2 == 0 ? QList{low, high} : QList{high, low});
    }
    return points;
}

} // namespace

SpectrumChart::SpectrumChart(QWidget* parent)
    : QChartView(parent),
      stems_(new QLineSeries),
      dots_(new QScatterSeries),
      positions_(new QValueAxis),
      values_(new QValueAxis),
      band_(new QRubberBand(QRubberBand::Rectangle, viewport())) {
    chart()->legend()->hide();
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setBackgroundRoundness(0);
    chart()->setMargins({8, 8, 24, 4});
    chart()->addAxis(positions_, Qt::AlignBottom);
    chart()->addAxis(values_, Qt::AlignLeft);
    for (QXYSeries* series : std::initializer_list<QXYSeries*>{stems_, dots_}) {
        chart()->addSeries(series);
        series->attachAxis(positions_);
        series->attachAxis(values_);
    }
    for (QValueAxis* axis : {positions_, values_}) {
        axis->setTickType(QValueAxis::TicksDynamic);
        axis->setTickAnchor(0);
        axis->setTickInterval(1);
        axis->setLabelFormat("%.0f"); // %d would wrap at 2^31
        axis->setTruncateLabels(false);
        axis->setTitleFont(font());
    }
    dots_->setMarkerSize(8);
    setRenderHint(QPainter::Antialiasing, false);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Plot"));
    updatePen();
}

void SpectrumChart::setExtent(std::uint64_t size, ValueRange values, bool integers) {
    const double low = std::min(0.0, values.least);
    const double high = low == 0 && values.greatest <= 0 ? 1 : std::max(0.0, values.greatest);
    const double height = high / 2 - low / 2; // half of it, which cannot overflow
    const double interval = std::max(integers ? 1.0 : 0.0, std::exp2(std::ceil(std::log2(height / 4))));
    // The axis makes a tick for each interval in its range, so the two must never be far apart.
    values_->setTickInterval(std::max(interval, values_->tickInterval()));
    values_->setRange(low - height / 10, high + height / 10);
    values_->setTickInterval(interval);
    values_->setLabelFormat(interval >= 1 && interval < 1e12 ? "%.0f" : "%.4g");
    if (std::exchange(size_, size) != size) {
        showAll();
    } else {
        showRange(static_cast<double>(first_), static_cast<double>(span_));
    }
}

void SpectrumChart::setLabels(const QString& title, const QString& axis) {
    chart()->setTitle(title.toHtmlEscaped());
    positions_->setTitleText(axis.toHtmlEscaped());
}

void SpectrumChart::setEnvelope(const Envelope& envelope) {
    const bool exact = envelope.step == 1;
    QList<QPointF> dots;
    for (std::size_t i = 0; exact && envelope.columns.size() <= mostDots && i < envelope.columns.size(); ++i) {
        dots.append({static_cast<double>(envelope.first + i), envelope.columns[i].least});
    }
    // A wide pen is slow on many points, so the old points go before the pen changes.
    stems_->clear();
    dots_->replace(dots);
    updatePen();
    stems_->replace(exact ? stemPoints(envelope) : bandPoints(envelope));
}

void SpectrumChart::setStale(bool stale) {
    if (std::exchange(stale_, stale) != stale) {
        updatePen();
    }
}

void SpectrumChart::updatePen() {
    const QColor colour = stale_ ? staleColour : dataColour;
    const bool sparse = dots_->count() > 0;
    stems_->setPen(QPen(colour, sparse ? 2 : 1));
    dots_->setColor(colour);
    dots_->setBorderColor(colour);
    setRenderHint(QPainter::Antialiasing, sparse);
}

std::uint64_t SpectrumChart::columns() const {
    return 2 * static_cast<std::uint64_t>(std::max(1, width()));
}

void SpectrumChart::showRange(double first, double span) {
    const auto size = static_cast<double>(size_);
    span = std::clamp(std::round(span), static_cast<double>(std::min(leastSpan, size_)), size);
    first_ = static_cast<std::uint64_t>(std::clamp(std::round(first), 0.0, size - span));
    span_ = static_cast<std::uint64_t>(span);
    updateTicks();
    Q_EMIT envelopeWanted();
}

void SpectrumChart::updateTicks() {
    const int labelPixels = fontMetrics().horizontalAdvance(QString::number(last()) + "0000");
    const auto interval =
        static_cast<double>(std::bit_ceil(divide_up(span_, std::max(2, width() * 3 / 4 / labelPixels))));
    // The margin keeps a spike at either end clear of the frame.
    const double margin = std::max(0.5, static_cast<double>(span_) / 200);
    positions_->setTickInterval(std::max(interval, positions_->tickInterval()));
    // Ticks are counted off from the anchor, so it must lie near.
    positions_->setTickType(QValueAxis::TicksFixed);
    positions_->setRange(static_cast<double>(first_) - margin, static_cast<double>(last() - 1) + margin);
    positions_->setTickAnchor(std::floor(static_cast<double>(first_) / interval) * interval);
    positions_->setTickInterval(interval);
    positions_->setTickType(QValueAxis::TicksDynamic);
}

double SpectrumChart::fractionAt(double x) const {
    const QRectF area = chart()->plotArea();
    const double position = std::lerp(positions_->min(), positions_->max(), (x - area.left()) / area.width());
    return (position + 0.5 - static_cast<double>(first_)) / static_cast<double>(span_);
}

void SpectrumChart::zoomAround(double fraction, double factor) {
    const auto old = static_cast<double>(span_);
    const double span =
        std::max(static_cast<double>(leastSpan), factor > 1 ? std::floor(old / factor) : std::ceil(old / factor));
    showRange(static_cast<double>(first_) + std::clamp(fraction, 0.0, 1.0) * (old - span), span);
}

void SpectrumChart::zoom(double factor) {
    zoomAround(0.5, factor);
}

void SpectrumChart::pan(double spans) {
    const auto span = static_cast<double>(span_);
    showRange(static_cast<double>(first_) + std::copysign(std::ceil(std::abs(spans) * span), spans), span);
}

void SpectrumChart::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    if (event->angleDelta().y() != 0) {
        zoomAround(fractionAt(event->position().x()), std::exp2(event->angleDelta().y() / notch));
    } else {
        pan(-event->angleDelta().x() / notch / 8);
    }
}

void SpectrumChart::mousePressEvent(QMouseEvent* event) {
    pressX_ = event->position().x();
    pressFirst_ = first_;
}

void SpectrumChart::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    const auto span = static_cast<double>(span_);
    const QRect area = chart()->plotArea().toRect();
    if (event->buttons().testAnyFlags(Qt::RightButton | Qt::MiddleButton)) {
        showRange(static_cast<double>(pressFirst_) + (pressX_ - x) / area.width() * span, span);
    } else if (event->buttons().testFlag(Qt::LeftButton)) {
        const QRect dragged(qRound(std::min(x, pressX_)), area.top(), qRound(std::abs(x - pressX_)), area.height());
        band_->setGeometry(dragged & area);
        band_->show();
    } else if (const double fraction = fractionAt(x); fraction >= 0 && fraction < 1) {
        Q_EMIT hovered(first_ + static_cast<std::uint64_t>(fraction * span));
    } else {
        Q_EMIT hoverEnded();
    }
}

void SpectrumChart::mouseReleaseEvent(QMouseEvent* event) {
    band_->hide();
    const double x = event->position().x();
    if (event->button() == Qt::LeftButton && std::abs(x - pressX_) >= leastDragPixels) {
        const double from = std::clamp(fractionAt(std::min(x, pressX_)), 0.0, 1.0);
        const double to = std::clamp(fractionAt(std::max(x, pressX_)), 0.0, 1.0);
        const auto span = static_cast<double>(span_);
        showRange(static_cast<double>(first_) + from * span, (to - from) * span);
    }
}

void SpectrumChart::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    showAll();
}

void SpectrumChart::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoom(2);
    case Qt::Key_Minus:
        return zoom(0.5);
    case Qt::Key_Left:
        return pan(-0.25);
    case Qt::Key_Right:
        return pan(0.25);
    case Qt::Key_Home:
        return showAll();
    default:
        event->ignore();
    }
}

void SpectrumChart::leaveEvent(QEvent* /*event*/) {
    Q_EMIT hoverEnded();
}

void SpectrumChart::resizeEvent(QResizeEvent* event) {
    QChartView::resizeEvent(event);
    updateTicks();
    Q_EMIT envelopeWanted();
}

} // namespace dyadic::ui
