#pragma once

#include "engine/io/write/function_export.h"
#include "ui/plots/spectrum_tabs.h"

class QMenu;

namespace dyadic::ui {

/// The ways out of the window: workspaces and exports. Each is written in the background.
class SaveCommands : public QObject {
    Q_OBJECT

public:
    SaveCommands(Document& document, SpectrumTabs& tabs, JobRunner& runner, QWidget* window);

    void addTo(QMenu& menu);

    void saveWorkspace(const QString& path);
    /// The current page's spectrum.
    void exportSpectrum(const QString& path, const ExportOptions& options);
    /// All outputs if the format holds them, and else the one that is shown.
    void exportFunction(const QString& path, FunctionFormat format);

    bool isWriting() const;

Q_SIGNALS:
    void finished(const QString& message);
    void failed(const QString& message);

private:
    struct Choice {
        QString path;
        std::size_t filter = 0;
    };

    /// Each filter is a label and an extension.
    std::optional<Choice> chooseFile(const QString& title, const QList<std::pair<QString, QString>>& filters);
    void chooseWorkspace();
    void chooseSpectrumExport();
    void chooseFunctionExport();
    void write(const QString& path, const std::function<void(const std::string&, const JobContext&)>& writer,
               const std::function<void()>& written = {});

    Document& document_;
    SpectrumTabs& tabs_;
    JobRunner& runner_;
    QWidget* window_;
    QString folder_;
    std::vector<std::unique_ptr<JobSlot>> jobs_; // a second file waits for the first, and does not replace it
};

} // namespace dyadic::ui
