#pragma once

#include "ui/document/document.h"

#include <QWidget>

class QCheckBox;
class QComboBox;

namespace dyadic::ui {

/// Picks an output, and how it becomes a table.
class OutputChooser : public QWidget {
    Q_OBJECT

public:
    explicit OutputChooser(Document& document, QWidget* parent = nullptr);

private:
    void listOutputs();
    void refresh();

    Document& document_;
    QComboBox* outputs_;
    QCheckBox* reduce_;
    QCheckBox* reverse_;
    QCheckBox* dontCares_;
};

} // namespace dyadic::ui
