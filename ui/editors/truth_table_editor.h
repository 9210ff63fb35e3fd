#pragma once

#include "ui/editors/point_table.h"

class QLineEdit;
class QToolButton;

namespace dyadic::ui {

/// The truth table, a page at a time.
class TruthTableEditor : public QWidget {
public:
    explicit TruthTableEditor(Session& session);

private:
    void refresh();

    TruthTableModel* model_;
    PointTable* table_;
    QWidget* pager_;
    QLineEdit* point_;
    QToolButton* previous_;
    QToolButton* next_;
};

} // namespace dyadic::ui
