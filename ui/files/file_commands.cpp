#include "ui/files/file_commands.h"

#include "engine/io/read/examples.h"
#include "ui/qt_text.h"

#include <QFileDialog>
#include <QMenu>

namespace dyadic::ui {

FileCommands::FileCommands(Document& document, SpectrumTabs& tabs, JobRunner& runner, QWidget* window)
    : QObject(window), document_(document), tabs_(tabs), window_(window), runner_(runner) {}

void FileCommands::addTo(QMenu& menu) {
    menu.addAction(tr("&Open…"), QKeySequence::Open, this, &FileCommands::chooseFile)->setObjectName("open");
    QMenu* gallery = menu.addMenu(tr("E&xamples"));
    for (const Example& example : examples()) {
        const QString sample = toQt(example.sample);
        gallery->addAction(sample, this, [this, sample] { openExample(sample); })
            ->setStatusTip(toQt(example.description));
    }
    menu.addSeparator();
    QAction* spectrum =
        menu.addAction(tr("&Export Spectrum…"), Qt::CTRL | Qt::Key_E, this, &FileCommands::chooseSpectrumExport);
    spectrum->setObjectName("exportSpectrum");
    spectrum->setEnabled(false);
    connect(&tabs_, &SpectrumTabs::resultChanged, spectrum,
            [this, spectrum] { spectrum->setEnabled(tabs_.current().result() != nullptr); });
}

void FileCommands::open(const QString& path) {
    folder_ = QFileInfo(path).absolutePath();
    document_.openFile(path);
}

void FileCommands::openExample(const QString& name) {
    const bool isKnown = is_example(name.toStdString()); // if not, the reader of examples says which there are
    document_.open({.name = name.toStdString(),
                    .content = std::make_shared<const std::string>(name.toStdString()),
                    .read_options = {.format = isKnown ? std::nullopt : std::optional(Format::example)}});
}

void FileCommands::chooseFile() {
    if (const QString path = QFileDialog::getOpenFileName(window_, tr("Open"), folder_); !path.isEmpty()) {
        open(path);
    }
}

void FileCommands::chooseSpectrumExport() {
    QFileDialog dialog(window_, tr("Export Spectrum"), folder_, tr("CSV (*.csv)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("csv");
    if (dialog.exec() == QDialog::Accepted) {
        exportSpectrum(dialog.selectedFiles().front(), {});
    }
}

void FileCommands::exportSpectrum(const QString& path, const ExportOptions& options) {
    const std::shared_ptr<const SpectrumResult> result = tabs_.current().result();
    if (!result) {
        Q_EMIT failed(tr("There is no spectrum to export yet. Try again once it shows."));
        return;
    }
    write(path, [result, options](const std::string& target, const JobContext& job) {
        export_spectrum(target, result->overview.spectrum(), result->provenance, options, job);
    });
}

void FileCommands::write(const QString& path,
                         const std::function<void(const std::string&, const JobContext&)>& writer) {
    std::erase_if(exports_, [](const auto& slot) { return !slot->isBusy(); });
    const auto work = [this, path, writer](Worker& worker) {
        writer(QFile::encodeName(path).toStdString(), worker.job);
        return [this, path] { Q_EMIT finished(tr("Saved %1.").arg(path)); };
    };
    exports_.push_back(std::make_unique<JobSlot>(runner_, Lane::output));
    exports_.back()->start(tr("Saving"), work, [this, path](const JobFailure& failure) {
        if (failure.cancelled) {
            Q_EMIT finished(tr("Cancelled. %1 is unchanged.").arg(path));
        } else {
            Q_EMIT failed(failure.message);
        }
    });
}

} // namespace dyadic::ui
