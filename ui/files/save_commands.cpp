#include "ui/files/save_commands.h"

#include "ui/files/export_dialog.h"
#include "ui/qt_text.h"

#include <QFileDialog>
#include <QMenu>

#include <numeric>

namespace dyadic::ui {

SaveCommands::SaveCommands(Document& document, SpectrumTabs& tabs, JobRunner& runner, QWidget* window)
    : QObject(window), document_(document), tabs_(tabs), runner_(runner), window_(window) {}

void SaveCommands::addTo(QMenu& menu) {
    const QList<QAction*> actions{
        menu.addAction(tr("&Save Workspace"), QKeySequence::Save, this,
                       [this] {
                           document_.workspacePath().isEmpty() ? chooseWorkspace()
                                                               : saveWorkspace(document_.workspacePath());
                       }),
        menu.addAction(tr("Save Workspace &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this,
                       &SaveCommands::chooseWorkspace),
        menu.addAction(tr("Export &Function…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, this,
                       &SaveCommands::chooseFunctionExport),
        menu.addAction(tr("&Export Spectrum…"), Qt::CTRL | Qt::Key_E, this, &SaveCommands::chooseSpectrumExport)};
    const auto enable = [this, actions] {
        for (QAction* action : actions) {
            action->setEnabled(action == actions.back() ? tabs_.current().result() != nullptr
                                                        : document_.function() != nullptr);
        }
    };
    connect(&tabs_, &SpectrumTabs::resultChanged, &menu, enable);
    enable();
}

std::optional<SaveCommands::Choice> SaveCommands::chooseFile(const QString& title,
                                                             const QList<std::pair<QString, QString>>& filters) {
    QStringList labels;
    for (const auto& [label, extension] : filters) {
        labels.append(QString("%1 (*.%2)").arg(label, extension));
    }
    QFileDialog dialog(window_, title, folder_);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(labels);
    dialog.setDefaultSuffix(filters.front().second);
    connect(&dialog, &QFileDialog::filterSelected, &dialog,
            [&](const QString& label) { dialog.setDefaultSuffix(filters[labels.indexOf(label)].second); });
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    const QFileInfo file(dialog.selectedFiles().front());
    folder_ = file.absolutePath();
    // A typed extension outranks the filter.
    const auto typed = std::ranges::find(filters, file.suffix().toLower(), &std::pair<QString, QString>::second);
    const qsizetype filter =
        typed != filters.end() ? typed - filters.begin() : labels.indexOf(dialog.selectedNameFilter());
    return Choice{file.filePath(), static_cast<std::size_t>(filter)};
}

void SaveCommands::chooseWorkspace() {
    if (const auto choice = chooseFile(tr("Save Workspace"), {{tr("Dyadic workspace"), "dyadic"}})) {
        saveWorkspace(choice->path);
    }
}

void SaveCommands::chooseSpectrumExport() {
    ExportDialog dialog(window_);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString extension = toQt(name_of(dialog.options().format));
    if (const auto choice = chooseFile(dialog.windowTitle(), {{extension.toUpper(), extension}})) {
        exportSpectrum(choice->path, dialog.options());
    }
}

void SaveCommands::chooseFunctionExport() {
    QList<std::pair<QString, QString>> filters;
    for (const QString& label : {tr("Hex, this output"), tr("Bits, this output"), tr("ANF"), tr("PLA"), tr("BLIF"),
                                 tr("Verilog"), tr("IWLS truth"), tr("C array"), tr("Packed binary, this output")}) {
        filters.append({label, toQt(name_of(static_cast<FunctionFormat>(filters.size())))});
    }
    if (const auto choice = chooseFile(tr("Export Function"), filters)) {
        exportFunction(choice->path, static_cast<FunctionFormat>(choice->filter));
    }
}

void SaveCommands::saveWorkspace(const QString& path) {
    const Workspace workspace = document_.workspaceWith(tabs_.views(), static_cast<SpectrumKind>(tabs_.currentIndex()));
    write(
        path, [workspace](const std::string& target, const JobContext&) { save_workspace(target, workspace); },
        [this, path, workspace] { document_.markSaved(path, workspace); });
}

void SaveCommands::exportSpectrum(const QString& path, const ExportOptions& options) {
    const std::shared_ptr<const SpectrumResult> result = tabs_.current().result();
    if (!result) {
        Q_EMIT failed(tr("There is no spectrum to export yet. Try again once it shows."));
        return;
    }
    write(path, [result, options](const std::string& target, const JobContext& job) {
        export_spectrum(target, result->overview.spectrum(), result->provenance, options, job);
    });
}

void SaveCommands::exportFunction(const QString& path, FunctionFormat format) {
    const SourcePointer source = document_.source();
    const OutputOptions options = document_.recipe().output_options;
    std::vector<std::size_t> outputs{document_.recipe().output};
    if (holds_all_outputs(format, *source, options)) {
        outputs.resize(source->signature().outputs.size());
        std::iota(outputs.begin(), outputs.end(), 0);
    }
    write(path, [=](const std::string& target, const JobContext& job) {
        write_file(target, [&](Output& output) { write_function(output, format, {*source, outputs, options, job}); });
    });
}

bool SaveCommands::isWriting() const {
    return std::ranges::any_of(jobs_, &JobSlot::isBusy);
}

void SaveCommands::write(const QString& path, const std::function<void(const std::string&, const JobContext&)>& writer,
                         const std::function<void()>& written) {
    std::erase_if(jobs_, [](const auto& slot) { return !slot->isBusy(); });
    const auto work = [this, path, writer, written](Worker& worker) {
        writer(QFile::encodeName(path).toStdString(), worker.job);
        return [this, path, written] {
            if (written) {
                written();
            }
            Q_EMIT finished(tr("Saved %1.").arg(path));
        };
    };
    jobs_.push_back(std::make_unique<JobSlot>(runner_, Lane::output));
    jobs_.back()->start(tr("Saving"), work, [this, path](const JobFailure& failure) {
        if (failure.cancelled) {
            Q_EMIT finished(tr("Cancelled. %1 is unchanged.").arg(path));
        } else {
            Q_EMIT failed(failure.message);
        }
    });
}

} // namespace dyadic::ui
