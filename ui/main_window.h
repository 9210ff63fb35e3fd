#pragma once

#include "ui/document/document.h"
#include "ui/settings/settings_store.h"

#include <QMainWindow>

namespace dyadic::ui {

class FileCommands;
class PropertiesPanel;
class SpectrumTabs;

/// Lays out the editors, plots and panels, each of which works on the document by itself.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The runner must outlive the window.
    MainWindow(JobRunner& runner, SettingsStore store, QWidget* parent = nullptr);

    Document& document() const { return *document_; }
    FileCommands& files() const { return *files_; }

private:
    void createDocks();
    void createMenus();
    void showName();

    JobRunner& runner_;
    SettingsStore store_;
    Document* document_;
    SpectrumTabs* tabs_;
    PropertiesPanel* properties_;
    FileCommands* files_;
};

} // namespace dyadic::ui
