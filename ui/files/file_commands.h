#pragma once

#include "ui/plots/spectrum_tabs.h"

class QMenu;

namespace dyadic::ui {

/// What the File menu does: opening and exporting.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Document& document, SpectrumTabs& tabs, JobRunner& runner, QWidget* window);

    void addTo(QMenu& menu);

    void open(const QString& path);
    void openExample(const QString& name);
    /// Writes the current page's spectrum in the background.
    void exportSpectrum(const QString& path, const ExportOptions& options);

Q_SIGNALS:
    void finished(const QString& message);
    void failed(const QString& message);

private:
    void chooseFile();
    void chooseSpectrumExport();
    void write(const QString& path, const std::function<void(const std::string&, const JobContext&)>& writer);

    Document& document_;
    SpectrumTabs& tabs_;
    QWidget* window_;
    QString folder_;
    JobRunner& runner_;
    std::vector<std::unique_ptr<JobSlot>> exports_; // a second export waits for the first, and does not replace it
};

} // namespace dyadic::ui
