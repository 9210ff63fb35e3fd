#include "ui/main_window.h"

#include "ui/editors/formula_editor.h"
#include "ui/editors/output_chooser.h"
#include "ui/editors/truth_table_editor.h"
#include "ui/files/open_commands.h"
#include "ui/files/save_commands.h"
#include "ui/panels/job_status_bar.h"
#include "ui/panels/message_bar.h"
#include "ui/panels/properties_panel.h"
#include "ui/qt_text.h"
#include "ui/settings/settings_dialog.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QDockWidget>
#include <QFileInfo>
#include <QMenuBar>
#include <QMessageBox>

namespace dyadic::ui {

MainWindow::MainWindow(JobRunner& runner, SettingsStore store, QWidget* parent)
    : QMainWindow(parent),
      runner_(runner),
      store_(std::move(store)),
      document_(new Document(runner, this)),
      tabs_(new SpectrumTabs(*document_, runner)),
      properties_(new PropertiesPanel(*document_, runner)),
      opener_(new OpenCommands(
          *document_, runner, [this] { return saver_->mayLeave(); }, this)),
      saver_(new SaveCommands(*document_, *tabs_, runner, this)) {
    runner.setSettings(store_.load());
    auto* messages = new MessageBar;
    auto* status = new JobStatusBar(runner);
    auto* centre = new QWidget;
    auto* layout = new QVBoxLayout(centre);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(messages);
    layout->addWidget(tabs_, 1);
    setCentralWidget(centre);
    setStatusBar(status);
    setWindowTitle("Dyadic");
    setWindowIcon(QIcon(":/dyadic.svg"));
    resize(1240, 680);
    createDocks();
    createMenus();
    connectMessages(messages);

    connect(document_, &Document::changed, status, &JobStatusBar::clearResults);
    connect(document_, &Document::changed, this, &MainWindow::showName);
    connect(document_, &Document::saved, this, &MainWindow::showName);
    connect(saver_, &SaveCommands::failed, this, [this] { setClosing(false); });
    connect(saver_, &SaveCommands::finished, this, [this](const QString& text) {
        statusBar()->showMessage(text, 6000);
        if (closing_) {
            close();
        }
    });
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!closing_ && !saver_->mayLeave()) {
        event->ignore();
        return;
    }
    setClosing(saver_->isWriting());
    event->setAccepted(!closing_);
}

void MainWindow::setClosing(bool closing) {
    closing_ = closing;
    for (QDockWidget* dock : findChildren<QDockWidget*>()) {
        dock->setDisabled(closing); // an edit made now would be lost
    }
    statusBar()->showMessage(closing ? tr("The window closes once the file is written.") : QString());
}

void MainWindow::connectMessages(MessageBar* messages) {
    connect(messages, &MessageBar::importOptionsWanted, opener_, &OpenCommands::showImportOptions);
    connect(saver_, &SaveCommands::failed, messages, &MessageBar::showMessage);
    connect(document_, &Document::opened, messages, [this, messages](Document::Origin origin) {
        messages->hide();
        if (origin == Document::Origin::command && document_->readAs().format == Format::table &&
            !document_->recipe().read_options.format) {
            messages->showImportMessage(toQt(joined(document_->source()->signature().notes, " ")));
        }
    });
    connect(document_, &Document::failed, messages, [messages](const JobFailure& failure, Document::Origin origin) {
        if (origin == Document::Origin::command && !failure.cancelled) {
            messages->showImportMessage(failure.message);
        }
    });
    connect(&runner_, &JobRunner::executed, messages, [messages](const QString&, const Execution& execution) {
        if (!execution.fallback.empty()) {
            messages->showMessage(toQt(execution.fallback));
        }
    });
}

void MainWindow::createDocks() {
    const auto addDock = [this](const QString& title, QWidget* content, Qt::DockWidgetArea area) {
        auto* dock = new QDockWidget(title);
        dock->setObjectName(title);
        dock->setWidget(content);
        addDockWidget(area, dock);
        return dock;
    };
    auto* editor = new FormulaEditor(*document_);
    auto* input = new QWidget;
    auto* layout = new QVBoxLayout(input);
    layout->setContentsMargins(6, 0, 0, 0);
    layout->addWidget(editor, 1);
    layout->addWidget(new OutputChooser(*document_));
    QDockWidget* function = addDock(tr("Function"), input, Qt::LeftDockWidgetArea);
    QDockWidget* table = addDock(tr("Truth Table"), new TruthTableEditor(*document_), Qt::LeftDockWidgetArea);
    QDockWidget* properties = addDock(tr("Properties"), properties_, Qt::RightDockWidgetArea);
    resizeDocks({function, properties}, {320, 210}, Qt::Horizontal);
    resizeDocks({function, table}, {310, 310}, Qt::Vertical);
    editor->setFocus();
}

void MainWindow::createMenus() {
    QMenu* file = menuBar()->addMenu(tr("&File"));
    opener_->addTo(*file);
    file->addSeparator();
    saver_->addTo(*file);
    file->addSeparator();
    file->addAction(tr("Se&ttings…"), Qt::CTRL | Qt::Key_Comma, this,
                    [this] {
                        auto* dialog = new SettingsDialog(runner_, store_, this);
                        dialog->setAttribute(Qt::WA_DeleteOnClose);
                        dialog->open();
                    })
        ->setObjectName("settings");
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

    QMenu* view = menuBar()->addMenu(tr("&View"));
    for (int i = 0; i < tabs_->count(); ++i) {
        view->addAction(tabs_->tabText(i), QKeySequence(QString("Ctrl+%1").arg(i + 1)), this,
                        [this, i] { tabs_->setCurrentIndex(i); });
    }
    view->addSeparator();
    view->addAction(tr("Zoom &In"), QKeySequence::ZoomIn, this, [this] { tabs_->current().zoom(2); });
    view->addAction(tr("Zoom &Out"), QKeySequence::ZoomOut, this, [this] { tabs_->current().zoom(0.5); });
    view->addAction(tr("Show &All"), Qt::CTRL | Qt::Key_0, this, [this] { tabs_->current().showAll(); });
    view->addAction(tr("&Compute Again"), Qt::Key_F5, this,
                    [this] {
                        tabs_->current().recompute();
                        properties_->recompute();
                    })
        ->setObjectName("computeAgain");
    view->addSeparator();
    for (const QDockWidget* dock : findChildren<QDockWidget*>()) {
        view->addAction(dock->toggleViewAction());
    }

    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Dyadic"), this, [this] {
        QMessageBox::about(this, tr("About Dyadic"),
                           tr("Dyadic %1\nExact spectra of Boolean functions.").arg(DYADIC_VERSION));
    });
}

void MainWindow::showName() {
    const QString name =
        document_->workspacePath().isEmpty() ? toQt(document_->recipe().name) : document_->workspacePath();
    setWindowTitle(QFileInfo(name).fileName().replace("[*]", "[*][*]") + "[*] – Dyadic");
    setWindowModified(document_->isModified());
}

} // namespace dyadic::ui
