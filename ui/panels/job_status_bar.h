#pragma once

#include "engine/core/stopwatch.h"
#include "ui/document/job_runner.h"

#include <QStatusBar>
#include <QTimer>

class QLabel;
class QProgressBar;
class QPushButton;

namespace dyadic::ui {

/// The running job with its progress and Cancel, and the device and time of the latest results.
class JobStatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit JobStatusBar(JobRunner& runner, QWidget* parent = nullptr);

    /// Forgets the times of an earlier function.
    void clearResults();

private:
    void refresh();
    void showExecution(const QString& title, const Execution& execution);

    JobRunner& runner_;
    QLabel* results_;
    QLabel* activity_;
    QProgressBar* progress_;
    QPushButton* cancel_;
    QTimer poll_;
    TimeLeft timeLeft_;
    QStringList recent_;
};

} // namespace dyadic::ui
