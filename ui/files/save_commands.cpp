#include "ui/files/save_commands.h"

#include "ui/files/export_dialog.h"
#include "ui/qt_text.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>

#include <numeric>

namespace dyadic::ui {

SaveCommands::SaveCommands(Document& document, SpectrumTabs& tabs, JobRunner& runner, QWidget* window)
    : QObject(window), document_(document), tabs_(tabs), runner_(runner), window_(window) {}

void SaveCommands::addTo(QMenu& menu) {
    const QList<QAction*> actions{
        menu.addAction(tr("&Save Workspace"), QKeySequence::Save, this, &SaveCommands::save),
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

bool SaveCommands::mayLeave() {
    if (!document_.isModified()) {
        return true;
    }
    const auto answer =
        QMessageBox::warning(window_, tr("Unsaved Work"), tr("No file holds this function as it is now."),
                             QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool SaveCommands::save() {
    if (document_.workspacePath().isEmpty()) {
        return chooseWorkspace();
    }
    saveWorkspace(document_.workspacePath());
    return true;
}

bool SaveCommands::chooseWorkspace() {
    const std::optional<Choice> choice = chooseFile(tr("Save Workspace"), {{tr("Dyadic workspace"), "dyadic"}});
    if (choice) {
        saveWorkspace(choice->path);
    }
    return choice.has_value();
}

void SaveCommands::chooseSpectrumExport() {
    ExportDialog dialog(window_);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString extension = toQt(name_of(dialog.options().format));
    if (const auto choice = chooseFile(dialog.windowTitle(), {{extension.toUpper(), extension}})) {
        ExportOptions options = dialog.options();
        const std::string typed = QFileInfo(choice->path).suffix().toLower().toStdString();
        if (std::ranges::count(Names<TableFormat>::list, typed) != 0) {
            options.format = from_name<TableFormat>(typed);
        }
        exportSpectrum(choice->path, options);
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
        [this, path, workspace, identity = document_.identity(), isPartial = document_.hasRejectedText()] {
            document_.markSaved(identity, path, workspace);
            return isPartial ? tr("It holds the last good function, and not the text with the error.") : QString();
        });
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
    const auto hasDontCares = std::make_shared<bool>(false);
    const auto writer = [=](const std::string& target, const JobContext& job) {
        const auto observe = [&](const Function& function) { *hasDontCares |= function.dont_cares.has_value(); };
        write_file(target,
                   [&](Output& output) { write_function(output, format, {*source, outputs, options, job, observe}); });
    };
    write(path, writer, [=] {
        QString caveat = outputs.size() < source->signature().outputs.size()
                             ? tr("It holds only the output that was shown. ")
                             : QString();
        if (*hasDontCares && !keeps_dont_cares(format)) {
            caveat +=
                tr("The format has no don't-cares, so they are written as %1.").arg(options.dont_care_value ? 1 : 0);
        }
        return caveat;
    });
}

bool SaveCommands::isWriting() const {
    return std::ranges::any_of(jobs_, &JobSlot::isBusy);
}

void SaveCommands::write(const QString& path, const std::function<void(const std::string&, const JobContext&)>& writer,
                         const std::function<QString()>& written) {
    std::erase_if(jobs_, [](const auto& slot) { return !slot->isBusy(); });
    const auto work = [this, path, writer, written](Worker& worker) {
        writer(QFile::encodeName(path).toStdString(), worker.job);
        return [this, path, written] {
            if (const QString caveat = written ? written() : QString(); caveat.isEmpty()) {
                Q_EMIT finished(tr("Saved %1.").arg(path));
            } else {
                Q_EMIT failed(tr("Saved %1. %2").arg(path, caveat));
            }
        };
    };
    jobs_.push_back(std::make_unique<JobSlot>(runner_, Lane::output));
    jobs_.back()->start(tr("Saving"), work, [this, path](const JobFailure& failure) {
        Q_EMIT failed(failure.cancelled ? tr("Cancelled. %1 is unchanged.").arg(path) : failure.message);
    });
}

} // namespace dyadic::ui
