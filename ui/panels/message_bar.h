#pragma once

#include <QFrame>

class QLabel;

namespace dyadic::ui {

/// A message above the plots that stays until it is dismissed, and blocks nothing.
class MessageBar : public QFrame {
    Q_OBJECT

public:
    explicit MessageBar(QWidget* parent = nullptr);

    void showMessage(const QString& text);

private:
    QLabel* text_;
};

} // namespace dyadic::ui
