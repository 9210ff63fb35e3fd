#pragma once

#include "ui/document/session.h"

#include <QToolBar>

class QComboBox;
class QTabBar;

namespace dyadic::ui {

/// A tab for each open function, and the choice of one to compare the current one with.
class FunctionBar : public QToolBar {
    Q_OBJECT

public:
    explicit FunctionBar(Session& session);

    /// Asks for a new name for the current function.
    void rename();

Q_SIGNALS:
    void closeWanted(int index);

private:
    void refresh();

    Session& session_;
    QTabBar* tabs_;
    QComboBox* compared_;
};

} // namespace dyadic::ui
