#pragma once

#include "engine/bench/benchmark.h"
#include "ui/document/job_runner.h"

#include <QWidget>

class QListWidget;
class QSpinBox;

namespace dyadic::ui {

/// Asks what to measure. The list of devices arrives from the background.
class PlanForm : public QWidget {
public:
    explicit PlanForm(JobRunner& runner);

    BenchmarkPlan plan() const;

private:
    QListWidget* operations_;
    QListWidget* devices_;
    QListWidget* algorithms_;
    QSpinBox* least_;
    QSpinBox* most_;
    QSpinBox* step_;
    QSpinBox* batch_;
    QSpinBox* trials_;
    JobSlot job_;
};

} // namespace dyadic::ui
