#include "ui/files/file_writer.h"

#include "engine/io/write/output.h"
#include "ui/files/report_pdf.h"

#include <QFileDialog>

namespace dyadic::ui {

FileWriter::FileWriter(JobRunner& runner, QWidget* window) : QObject(window), runner_(runner), window_(window) {}

std::optional<FileWriter::Choice> FileWriter::chooseFile(const QString& title, const QList<Filter>& filters) {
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
    const auto typed = std::ranges::find(filters, file.suffix().toLower(), &Filter::second);
    const qsizetype filter =
        typed != filters.end() ? typed - filters.begin() : labels.indexOf(dialog.selectedNameFilter());
    return Choice{file.filePath(), static_cast<std::size_t>(filter)};
}

void FileWriter::write(const QString& path, const Write& writer, const std::function<QString()>& written) {
    std::erase_if(jobs_, [](const auto& slot) { return !slot->isBusy(); });
    const auto work = [this, path, writer, written](Worker& worker) {
        writer(QFile::encodeName(path).toStdString(), worker);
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

void FileWriter::writeReport(const QString& path, const std::function<Report(Worker&)>& make) {
    write(path, [make](const std::string& target, Worker& worker) {
        const Report report = make(worker);
        const std::string bytes = extension_of(target) == "pdf" ? reportPdf(report) : report_html(report);
        write_file(target, [&](Output& output) { output << bytes; });
    });
}

} // namespace dyadic::ui
