#pragma once

#include "ui/document/session.h"

#include <QWidget>

class QComboBox;

namespace dyadic::ui {

class TextField;

/// The text that the function was read from, in any format.
class FormulaEditor : public QWidget {
public:
    explicit FormulaEditor(Session& session);

private:
    void submit();
    void showText();
    void showReading();

    Session& session_;
    QComboBox* format_;
    TextField* field_;
};

/// The shown output as an expression, an ANF or hex digits. It follows every change, and typing in it makes one.
class FormEditor : public QWidget {
public:
    FormEditor(Format format, Session& session);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void refresh();

    Session& session_;
    Format format_;
    TextField* field_;
    bool isAuthor_ = false; // of the latest change
    JobSlot job_;
};

} // namespace dyadic::ui
