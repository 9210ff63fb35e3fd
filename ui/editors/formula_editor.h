#pragma once

#include "ui/document/document.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QPlainTextEdit;

namespace dyadic::ui {

/// The function's text. It is read again shortly after each keystroke, and an error is marked where it is.
class FormulaEditor : public QWidget {
    Q_OBJECT

public:
    explicit FormulaEditor(Document& document, QWidget* parent = nullptr);

private:
    void submit();
    void showText();
    void showReading();
    void showError(const JobFailure& failure);
    void showMessage(const QString& text, bool isError);

    Document& document_;
    QComboBox* format_;
    QPlainTextEdit* text_;
    QLabel* message_;
    QTimer pause_;
};

} // namespace dyadic::ui
