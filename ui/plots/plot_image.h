#pragma once

#include <QImage>
#include <QPicture>

class QWidget;

namespace dyadic::ui {

/// A plot as it was on screen, as drawing commands. Recording is quick, and any thread may then make a file of it.
class PlotImage {
public:
    enum class Format { png, svg, pdf };

    explicit PlotImage(QWidget& plot);

    /// At three times the size on screen, which is about 300 dpi.
    QImage raster() const;
    QByteArray encoded(Format format) const;

private:
    void playOn(QPaintDevice& device, double scale) const;

    QPicture picture_;
    QSize size_;
};

} // namespace dyadic::ui
