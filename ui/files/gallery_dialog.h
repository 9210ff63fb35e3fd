#pragma once

#include <QDialog>

class QFormLayout;
class QLineEdit;
class QPushButton;
class QSpinBox;
class QTreeWidget;

namespace dyadic::ui {

/// The built-in functions and families, to search, with a field for each parameter.
class GalleryDialog : public QDialog {
    Q_OBJECT

public:
    explicit GalleryDialog(QWidget* parent);

    /// Such as "majority:9".
    QString chosen() const;

private:
    void filter();
    void showParameters();

    QLineEdit* search_;
    QTreeWidget* list_;
    QFormLayout* form_;
    QList<QSpinBox*> parameters_;
    QPushButton* open_ = nullptr;
};

} // namespace dyadic::ui
