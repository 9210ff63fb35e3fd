#pragma once

#include "ui/document/session.h"

#include <QDockWidget>

class QLabel;

namespace dyadic::ui {

class CandidateModel;

/// A list of functions or S-boxes with their scores, to sort. Activating a row opens it.
class CandidatesPanel : public QDockWidget {
    Q_OBJECT

public:
    explicit CandidatesPanel(Session& session);

    void open(const QString& path);

private:
    CandidateModel* model_;
    QLabel* summary_;
    JobSlot job_;
};

} // namespace dyadic::ui
