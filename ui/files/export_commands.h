#pragma once

#include "engine/io/write/function_export.h"
#include "ui/files/file_writer.h"
#include "ui/plots/plot_image.h"
#include "ui/views/view_area.h"

namespace dyadic::ui {

/// Exports of the current function, of its report, and of the active view.
class ExportCommands : public QObject {
    Q_OBJECT

public:
    ExportCommands(Session& session, ViewArea& views, FileWriter& writer, QWidget* window);

    void addTo(QMenu& menu);

    void exportSpectrum(const QString& path, const ExportOptions& options);
    /// All outputs if the format holds them, and else the one that is shown.
    void exportFunction(const QString& path, FunctionFormat format);
    void exportPlot(const QString& path, PlotImage::Format format);
    void exportReport(const QString& path);

private:
    /// Null unless the active view has one that is up to date.
    ResultPointer spectrum() const;
    QWidget* plot() const;
    void chooseSpectrumExport();
    void chooseFunctionExport();
    void copyPlot();

    Session& session_;
    ViewArea& views_;
    FileWriter& writer_;
    QWidget* window_;
    JobSlot copyJob_;
};

} // namespace dyadic::ui
