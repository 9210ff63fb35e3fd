#pragma once

#include "ui/document/session.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;

namespace dyadic::ui {

/// Picks an output, and how it becomes a table.
class OutputChooser : public QWidget {
public:
    explicit OutputChooser(Session& session);

private:
    void listOutputs();
    void refresh();

    Session& session_;
    QFormLayout* form_;
    QComboBox* outputs_;
    QCheckBox* reduce_;
    QCheckBox* reverse_;
    QCheckBox* dontCares_;
};

} // namespace dyadic::ui
