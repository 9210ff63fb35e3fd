#pragma once

#include "ui/document/session.h"

#include <QWidget>

class QListWidget;

namespace dyadic::ui {

/// Renames, adds and reorders the function's inputs.
class VariablesEditor : public QWidget {
public:
    explicit VariablesEditor(Session& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void add();
    void shift(int by);

    Session& session_;
    QListWidget* list_;
    int wantedRow_ = -1; // once a change shows
};

} // namespace dyadic::ui
