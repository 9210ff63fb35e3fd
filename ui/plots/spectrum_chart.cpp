#include "ui/plots/spectrum_chart.h"

#include "ui/settings/theme.h"

#include <QGraphicsLayout>
#include <QLegendMarker>
#include <QLineSeries>
#include <QRubberBand>
#include <QScatterSeries>
#include <QValueAxis>

#include <bit>
#include <cmath>

namespace dyadic::ui {
namespace {

constexpr std::size_t mostDots = 128;
constexpr std::uint64_t leastSpan = 4;
constexpr int leastBandPixels = 4;

/// Each stem leaves the zero line and returns to it, so all stems make one series.
QList<QPointF> stemPoints(const Envelope& envelope, double shift) {
    QList<QPointF> points;
    for (std::size_t i = 0; i < envelope.columns.size(); ++i) {
        const double x = static_cast<double>(envelope.first + i) + shift;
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
      stems_{new QLineSeries, new QLineSeries},
      dots_{new QScatterSeries, new QScatterSeries},
      positions_(new QValueAxis),
      values_(new QValueAxis),
      band_(new QRubberBand(QRubberBand::Rectangle, viewport())) {
    chart()->legend()->hide();
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setBackgroundRoundness(0);
    chart()->legend()->setAlignment(Qt::AlignBottom);
    chart()->legend()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setMargins({4, 2, 20, 0});
    chart()->addAxis(positions_, Qt::AlignBottom);
    chart()->addAxis(values_, Qt::AlignLeft);
    for (QXYSeries* series : std::initializer_list<QXYSeries*>{stems_[0], stems_[1], dots_[0], dots_[1]}) {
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
    values_->setTitleText(tr("Value"));
    dots_[1]->setMarkerShape(QScatterSeries::MarkerShapeRectangle);
    setFrameShape(QFrame::NoFrame);
    setContextMenuPolicy(Qt::PreventContextMenu); // the right button pans
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Plot"));
    setMinimumSize(200, 140);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    updateColours();
}

void SpectrumChart::setExtent(std::uint64_t size, ValueRange values, double factor, bool integers) {
    size_ = size;
    factor_ = factor;
    range_ = {values.least * factor, values.greatest * factor};
    integers_ = integers && factor == 1;
    updateValueAxis();
}

void SpectrumChart::updateValueAxis() {
    const double low = std::min(0.0, range_.least);
    const double high = low == 0 && range_.greatest <= 0 ? 1 : std::max(0.0, range_.greatest);
    const double half = high / 2 - low / 2; // of the height, which itself could overflow
    const double ticks = std::clamp((height() - 90) / (2.0 * fontMetrics().height()), 2.0, 8.0);
    const double interval = std::max(integers_ ? 1.0 : 0.0, std::exp2(std::ceil(std::log2(half / (ticks / 2)))));
    // The axis makes a tick for each interval in its range, so the two must never be far apart.
    values_->setTickInterval(std::max(interval, values_->tickInterval()));
    values_->setRange(low - half / 10, high + half / 10);
    values_->setTickInterval(interval);
    values_->setLabelFormat(interval >= 1 && interval < 1e12 ? "%.0f" : "%.4g");
}

void SpectrumChart::setLabels(const QString& title, const QString& conventions, const QString& axis) {
    chart()->setTitle(title.toHtmlEscaped() + "<br><small>" + conventions.toHtmlEscaped() + "</small>");
    positions_->setTitleText(axis.toHtmlEscaped());
}

void SpectrumChart::setLegend(const QStringList& names) {
    chart()->legend()->setVisible(!names.isEmpty());
    for (int i = 0; i < 2; ++i) {
        stems_.at(i)->setName(names.value(i).toHtmlEscaped());
        chart()->legend()->markers(dots_.at(i)).front()->setVisible(false);
    }
}

void SpectrumChart::setEnvelopes(const Envelope& envelope, const Envelope& overlay) {
    const bool exact = envelope.step == 1;
    const double apart = overlay.columns.empty() ? 0 : 0.15;
    std::array<QList<QPointF>, 2> lines;
    for (std::size_t i = 0; i < 2; ++i) {
        const Envelope& shown = i == 0 ? envelope : overlay;
        lines.at(i) = exact ? stemPoints(shown, i == 0 ? -apart : apart) : bandPoints(shown);
        for (QPointF& point : lines.at(i)) {
            point.setY(std::clamp(point.y() * factor_, values_->min(), values_->max()));
        }
        QList<QPointF> dots;
        for (qsizetype tip = 1; exact && shown.columns.size() <= mostDots && tip < lines.at(i).size(); tip += 3) {
            dots.append(lines.at(i)[tip]);
        }
        stems_.at(i)->clear(); // a wide pen is slow on many points, so the old ones go before the pen changes
        dots_.at(i)->replace(dots);
    }
    updateColours();
    stems_[0]->replace(lines[0]);
    stems_[1]->replace(lines[1]);
}

void SpectrumChart::setMark(std::optional<std::uint64_t> position) {
    if (std::exchange(mark_, position) != position) {
        viewport()->update();
    }
}

void SpectrumChart::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    if (mark_ && *mark_ >= first_ && *mark_ < last()) {
        const QRectF area = chart()->plotArea();
        const double x = chart()->mapToPosition({static_cast<double>(*mark_), 0}).x();
        QColor colour(chartColours(palette()).selection);
        painter->setPen(Qt::NoPen);
        painter->setBrush(colour);
        painter->drawPolygon(QPolygonF{{x - 5, area.top() - 6}, {x + 5, area.top() - 6}, {x, area.top() + 1}});
        colour.setAlpha(70);
        painter->fillRect(QRectF(x - 3, area.top(), 6, area.height()), colour);
    }
}

void SpectrumChart::updateColours() {
    const ChartColours& colours = chartColours(palette());
    const bool sparse = dots_[0]->count() > 0;
    for (std::size_t i = 0; i < 2; ++i) {
        QColor colour(colours.series.at(i));
        colour.setAlpha(i == 1 && !sparse ? 150 : 255);
        stems_.at(i)->setPen(QPen(colour, sparse ? 2 : 1));
        dots_.at(i)->setColor(colour);
        dots_.at(i)->setBorderColor(colour);
        dots_.at(i)->setMarkerSize(dots_[0]->count() > 32 ? 5 : 8);
    }
    chart()->setBackgroundBrush(QColor(colours.background));
    chart()->setTitleBrush(QColor(colours.text));
    chart()->legend()->setLabelColor(colours.text);
    for (QValueAxis* axis : {positions_, values_}) {
        axis->setLabelsColor(colours.text);
        axis->setTitleBrush(QColor(colours.text));
        axis->setGridLineColor(colours.grid);
        axis->setLinePenColor(colours.grid);
    }
    setBackgroundBrush(QColor(colours.background));
    setRenderHint(QPainter::Antialiasing, sparse);
}

void SpectrumChart::changeEvent(QEvent* event) {
    QChartView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        updateColours();
    }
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
    const bool showsMark = mark_ && *mark_ >= first_ && *mark_ < last();
    zoomAround(showsMark ? (static_cast<double>(*mark_ - first_) + 0.5) / static_cast<double>(span_) : 0.5, factor);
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
    if (event->button() == Qt::LeftButton && std::abs(x - pressX_) >= leastBandPixels) {
        const double from = std::clamp(fractionAt(std::min(x, pressX_)), 0.0, 1.0);
        const double to = std::clamp(fractionAt(std::max(x, pressX_)), 0.0, 1.0);
        const auto span = static_cast<double>(span_);
        showRange(static_cast<double>(first_) + from * span, (to - from) * span);
    } else if (const double fraction = fractionAt(x); event->button() == Qt::LeftButton && fraction >= 0 &&
                                                      fraction < 1 && !std::exchange(wasDoubleClick_, false)) {
        Q_EMIT clicked(first_ + static_cast<std::uint64_t>(fraction * static_cast<double>(span_)));
    }
}

void SpectrumChart::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    wasDoubleClick_ = true;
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
    updateValueAxis();
    updateTicks();
    Q_EMIT envelopeWanted();
}

} // namespace dyadic::ui
