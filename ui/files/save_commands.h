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
    /// If there is unsaved work, asks whether to save it. Returns false if the user wants to stay with it.
    bool mayLeave();

Q_SIGNALS:
    void finished(const QString& message);
    /// Also for a file that was cancelled, or that holds less than the user may think.
    void failed(const QString& message);

private:
    struct Choice {
        QString path;
        std::size_t filter = 0;
    };

    /// Each filter is a label and an extension.
    std::optional<Choice> chooseFile(const QString& title, const QList<std::pair<QString, QString>>& filters);
    /// Both return false if the user names no file.
    bool save();
    bool chooseWorkspace();
    void chooseSpectrumExport();
    void chooseFunctionExport();
    /// `written` runs afterwards, and returns what the user should know about the file.
    void write(const QString& path, const std::function<void(const std::string&, const JobContext&)>& writer,
               const std::function<QString()>& written = {});

    Document& document_;
    SpectrumTabs& tabs_;
    JobRunner& runner_;
    QWidget* window_;
    QString folder_;
    std::vector<std::unique_ptr<JobSlot>> jobs_; // a second file waits for the first, and does not replace it
};

} // namespace dyadic::ui
