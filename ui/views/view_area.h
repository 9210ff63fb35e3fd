#pragma once

#include "ui/views/view_pane.h"

#include <QSplitter>

class QMenu;

namespace dyadic::ui {

/// Up to three panes, side by side or above each other. Commands go to the one that was used last.
class ViewArea : public QSplitter {
    Q_OBJECT

public:
    ViewArea(Session& session, QWidget* parent);
    ~ViewArea() override;

    ViewPane& pane(int index) const { return *static_cast<ViewPane*>(widget(index)); }
    ViewPane& activePane() const { return *active_; }
    View& activeView() const { return active_->view(); }

    QStringList viewNames() const;
    void setViewNames(const QStringList& names);

    /// The commands that choose, zoom and split the views.
    void addTo(QMenu& menu);
    /// What each pane's own button offers.
    QMenu& paneMenu() const { return *paneMenu_; }

Q_SIGNALS:
    /// The active view, or its state, may be another.
    void stateChanged();
    void recomputeWanted();

private:
    ViewPane& addPane(const QString& name);
    void activate(ViewPane& chosen);
    void split(Qt::Orientation direction);
    void closeActivePane();
    void reveal(const QString& name, bool isBeside);

    Session& session_;
    ViewPane* active_ = nullptr;
    QMenu* paneMenu_;
};

} // namespace dyadic::ui
