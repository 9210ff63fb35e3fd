#pragma once

#include "ui/views/view.h"

class QComboBox;
class QStackedWidget;
class QTabBar;

namespace dyadic::ui {

/// Shows one view, and has tabs for the others of its group. A view is made when it is first shown.
class ViewPane : public QWidget {
    Q_OBJECT

public:
    ViewPane(Session& session, const QString& name);

    View& view() const;
    QString viewName() const { return view().objectName(); }
    /// An unknown name stands for the first view.
    void showView(const QString& name);
    /// Marks the pane that the menu's commands go to.
    void setAccented(bool accented);

Q_SIGNALS:
    void stateChanged();
    void used();
    void menuWanted(QPoint place);

private:
    Session& session_;
    QComboBox* group_;
    QTabBar* tabs_;
    QStackedWidget* stack_;
    QWidget* accent_;
};

} // namespace dyadic::ui
