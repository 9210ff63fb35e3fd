#pragma once

#include "ui/document/document.h"
#include "ui/settings/settings_store.h"

#include <QMainWindow>

namespace dyadic::ui {

class MessageBar;
class OpenCommands;
class PropertiesPanel;
class SaveCommands;
class SpectrumTabs;

/// Lays out the editors, plots and panels, each of which works on the document by itself.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The runner must outlive the window.
    MainWindow(JobRunner& runner, SettingsStore store, QWidget* parent = nullptr);

    Document& document() const { return *document_; }
    OpenCommands& opener() const { return *opener_; }
    SaveCommands& saver() const { return *saver_; }

protected:
    /// Asks about unsaved work, and waits for files that are still being written.
    void closeEvent(QCloseEvent* event) override;

private:
    void connectMessages(MessageBar* messages);
    void setClosing(bool closing);
    void createDocks();
    void createMenus();
    void showName();

    JobRunner& runner_;
    SettingsStore store_;
    Document* document_;
    SpectrumTabs* tabs_;
    PropertiesPanel* properties_;
    OpenCommands* opener_;
    SaveCommands* saver_;
    bool closing_ = false;
};

} // namespace dyadic::ui
