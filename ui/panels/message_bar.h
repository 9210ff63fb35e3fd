#pragma once

#include <QFrame>

class QLabel;
class QToolButton;

namespace dyadic::ui {

/// A message above the plots that stays until it is dismissed, and blocks nothing.
class MessageBar : public QFrame {
    Q_OBJECT

public:
    explicit MessageBar(QWidget* parent = nullptr);

    void showMessage(const QString& text);
    /// With a button that leads to the import options.
    void showImportMessage(const QString& text);

Q_SIGNALS:
    void importOptionsWanted();

private:
    QLabel* text_;
    QToolButton* options_;
};

} // namespace dyadic::ui
