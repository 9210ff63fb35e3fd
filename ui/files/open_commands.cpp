#include "ui/files/open_commands.h"

#include "engine/io/read/examples.h"
#include "ui/files/import_dialog.h"
#include "ui/qt_text.h"

#include <QClipboard>
#include <QDropEvent>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>

namespace dyadic::ui {

OpenCommands::OpenCommands(Document& document, JobRunner& runner, std::function<bool()> mayLeave, QWidget* window)
    : QObject(window), document_(document), runner_(runner), mayLeave_(std::move(mayLeave)), window_(window) {
    window->setAcceptDrops(true);
    window->installEventFilter(this);
    connect(&document, &Document::changed, this, [this] { unopened_.reset(); });
}

void OpenCommands::addTo(QMenu& menu) {
    menu.addAction(tr("&Open…"), QKeySequence::Open, this, &OpenCommands::chooseFile);
    QMenu* gallery = menu.addMenu(tr("E&xamples"));
    for (const Example& example : examples()) {
        const QString sample = toQt(example.sample);
        gallery
            ->addAction(sample, this,
                        [this, sample] {
                            if (mayLeave_()) {
                                openExample(sample);
                            }
                        })
            ->setStatusTip(toQt(example.description));
    }
    // A text field keeps Ctrl+V for itself while it has the focus.
    QAction* paste =
        menu.addAction(tr("&Paste as Function"), this, [this] { openData(*QGuiApplication::clipboard()->mimeData()); });
    paste->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_V, QKeySequence::Paste});
    paste->setObjectName("paste");
    menu.addAction(tr("&Import Options…"), Qt::CTRL | Qt::Key_I, this, &OpenCommands::showImportOptions)
        ->setObjectName("importOptions");
}

void OpenCommands::start(Recipe recipe) {
    unopened_ = recipe;
    document_.open(std::move(recipe));
}

void OpenCommands::open(const QString& path) {
    folder_ = QFileInfo(path).absolutePath();
    start({.name = QFile::encodeName(path).toStdString()});
}

void OpenCommands::openExample(const QString& name) {
    const bool isKnown = is_example(name.toStdString()); // if not, the reader of examples says which there are
    start({.name = name.toStdString(),
           .content = std::make_shared<const std::string>(name.toStdString()),
           .read_options = {.format = isKnown ? std::nullopt : std::optional(Format::example)}});
}

void OpenCommands::openData(const QMimeData& data) {
    // The data may be gone once a question has been asked.
    const QString path = data.urls().value(0).toLocalFile();
    const auto text = std::make_shared<const std::string>(data.text().toStdString());
    if (!mayLeave_()) {
        return;
    }
    if (path.isEmpty()) {
        start({.name = "Pasted", .content = text});
    } else {
        open(path);
    }
}

void OpenCommands::chooseFile() {
    if (const QString path = QFileDialog::getOpenFileName(window_, tr("Open"), folder_);
        !path.isEmpty() && mayLeave_()) {
        open(path);
    }
}

void OpenCommands::showImportOptions() {
    auto* dialog = new ImportDialog(unopened_.value_or(document_.recipe()), runner_, window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { start(dialog->recipe()); });
    dialog->open();
}

bool OpenCommands::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop) {
        return QObject::eventFilter(watched, event);
    }
    auto* drop = static_cast<QDropEvent*>(event);
    if (drop->mimeData()->hasUrls() || drop->mimeData()->hasText()) {
        drop->setDropAction(Qt::CopyAction); // a move would make the source delete its text
        drop->accept();
        if (event->type() == QEvent::Drop) {
            openData(*drop->mimeData());
        }
    }
    return true;
}

} // namespace dyadic::ui
