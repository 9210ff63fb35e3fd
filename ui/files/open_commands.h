#pragma once

#include "ui/document/document.h"

class QMenu;
class QMimeData;

namespace dyadic::ui {

/// The ways into the window: the File menu, examples, paste, and drag and drop.
class OpenCommands : public QObject {
    Q_OBJECT

public:
    /// `mayLeave` is asked before the user's command replaces the function.
    OpenCommands(Document& document, JobRunner& runner, std::function<bool()> mayLeave, QWidget* window);

    void addTo(QMenu& menu);

    void open(const QString& path);
    void openExample(const QString& name);
    /// For the input that has just failed to open, or else for the one that is shown.
    void showImportOptions();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void chooseFile();
    /// A copied or dropped file, or text.
    void openData(const QMimeData& data);
    void start(Recipe recipe);

    Document& document_;
    JobRunner& runner_;
    std::function<bool()> mayLeave_;
    QWidget* window_;
    QString folder_;
    std::optional<Recipe> unopened_;
};

} // namespace dyadic::ui
