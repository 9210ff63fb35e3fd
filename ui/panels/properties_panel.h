#pragma once

#include "ui/document/document.h"

#include <QScrollArea>

class QLabel;

namespace dyadic::ui {

/// The figures of the document's function, and the notes on how it was read.
class PropertiesPanel : public QScrollArea {
    Q_OBJECT

public:
    PropertiesPanel(Document& document, JobRunner& runner, QWidget* parent = nullptr);

    void recompute();

private:
    void showFunction(const Function& function);
    void showState(const QString& placeholder, const QString& message);

    Document& document_;
    QLabel* variables_;
    QLabel* dontCares_;
    std::map<std::string, QLabel*> values_;
    QLabel* message_;
    QLabel* notes_;
    JobSlot job_;
};

} // namespace dyadic::ui
