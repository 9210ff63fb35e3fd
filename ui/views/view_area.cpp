#include "ui/views/view_area.h"

#include "ui/views/view_catalogue.h"

#include <QApplication>
#include <QMenu>

namespace dyadic::ui {
namespace {

constexpr int mostPanes = 3;

} // namespace

ViewArea::ViewArea(Session& session, QWidget* parent)
    : QSplitter(Qt::Vertical, parent), session_(session), paneMenu_(new QMenu(parent)) {
    setChildrenCollapsible(false);
    setViewNames({});
    connect(&session, &Session::revealWanted, this, &ViewArea::reveal);
    connect(&session, &Session::panesWanted, this, &ViewArea::setViewNames);
    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget* /*old*/, const QWidget* now) {
        for (int i = 0; i < count(); ++i) {
            if (pane(i).isAncestorOf(now)) {
                activate(pane(i));
            }
        }
    });
}

ViewArea::~ViewArea() {
    // Panes that are being destroyed still move the focus and hide their views.
    qApp->disconnect(this);
    for (int i = 0; i < count(); ++i) {
        pane(i).disconnect(this);
    }
}

ViewPane& ViewArea::addPane(const QString& name) {
    auto* added = new ViewPane(session_, name);
    addWidget(added);
    setSizes(QList<int>(count(), 1 << 16));
    connect(added, &ViewPane::used, this, [this, added] { activate(*added); });
    connect(added, &ViewPane::stateChanged, this, &ViewArea::stateChanged);
    connect(added, &ViewPane::menuWanted, this, [this](QPoint place) { paneMenu_->popup(place); });
    return *added;
}

void ViewArea::activate(ViewPane& chosen) {
    active_ = &chosen;
    for (int i = 0; i < count(); ++i) {
        pane(i).setAccented(count() > 1 && &pane(i) == active_);
    }
    Q_EMIT stateChanged();
}

QStringList ViewArea::viewNames() const {
    QStringList names;
    for (int i = 0; i < count(); ++i) {
        names.append(pane(i).viewName());
    }
    return names;
}

void ViewArea::setViewNames(const QStringList& names) {
    const int wanted = std::clamp(static_cast<int>(names.size()), 1, mostPanes);
    while (count() > wanted) {
        activate(pane(count() - 1));
        closeActivePane();
    }
    for (int i = 0; i < wanted; ++i) {
        i < count() ? pane(i).showView(names.value(i)) : activate(addPane(names.value(i)));
    }
    activate(pane(0));
}

void ViewArea::split(Qt::Orientation direction) {
    const bool turns = count() > 1 && orientation() != direction;
    setOrientation(direction);
    if (!turns && count() < mostPanes) {
        QStringList fresh{"walsh", "autocorrelation", "degrees"};
        fresh.removeIf([shown = viewNames()](const QString& name) { return shown.contains(name); });
        activate(addPane(fresh.front()));
    }
}

void ViewArea::closeActivePane() {
    if (count() > 1) {
        ViewPane* closed = active_;
        closed->disconnect(this);
        active_ = &pane(closed == &pane(0) ? 1 : 0);
        closed->setParent(nullptr);
        closed->deleteLater();
        activate(*active_);
    }
}

void ViewArea::reveal(const QString& name, bool isBeside) {
    ViewPane& origin = *active_;
    auto index = static_cast<int>(viewNames().indexOf(name));
    if (index >= 0) {
        pane(index).view().invalidate(); // its conventions may have been set for it
    } else if (isBeside && count() == 1) {
        index = indexOf(&addPane(name));
    } else {
        index = (indexOf(active_) + (isBeside ? 1 : 0)) % count();
        pane(index).showView(name);
    }
    if (!isBeside) {
        pane(index).view().reveal();
    }
    activate(isBeside ? origin : pane(index));
}

void ViewArea::addTo(QMenu& menu) {
    std::map<QString, QMenu*> groups;
    int number = 0;
    for (const ViewKind& kind : viewCatalogue()) {
        QMenu*& group = groups[kind.group];
        group = group != nullptr ? group : menu.addMenu(kind.group);
        group->addAction(kind.title, ++number < 10 ? QKeySequence(QString("Ctrl+%1").arg(number)) : QKeySequence(),
                         this, [this, name = kind.name] { active_->showView(name); });
    }
    menu.addSeparator();
    menu.addAction(tr("Zoom &In"), QKeySequence::ZoomIn, this, [this] { activeView().zoom(2); });
    menu.addAction(tr("Zoom &Out"), QKeySequence::ZoomOut, this, [this] { activeView().zoom(0.5); });
    menu.addAction(tr("Show &All"), Qt::CTRL | Qt::Key_0, this, [this] { activeView().showAll(); });
    menu.addAction(tr("&Go to Index"), Qt::CTRL | Qt::Key_L, this, [this] { activeView().askForIndex(); });
    menu.addAction(tr("Next &Peak"), Qt::Key_F3, this, [this] { activeView().nextPeak(); })->setObjectName("nextPeak");
    menu.addAction(tr("Clear &Marks"), Qt::CTRL | Qt::SHIFT | Qt::Key_A, this,
                   [this] { session_.current().setMarks({}); });
    menu.addAction(tr("&Compute Again"), Qt::Key_F5, this,
                   [this] {
                       for (int i = 0; i < count(); ++i) {
                           pane(i).view().invalidate();
                       }
                       Q_EMIT recomputeWanted();
                   })
        ->setObjectName("computeAgain");
    menu.addSeparator();
    const QList<QAction*> layouts{
        menu.addAction(tr("Split &Top and Bottom"), Qt::CTRL | Qt::Key_T, this, [this] { split(Qt::Vertical); }),
        menu.addAction(tr("Split &Side by Side"), Qt::CTRL | Qt::SHIFT | Qt::Key_T, this,
                       [this] { split(Qt::Horizontal); }),
        menu.addAction(tr("C&lose Pane"), Qt::CTRL | Qt::SHIFT | Qt::Key_W, this, &ViewArea::closeActivePane)};
    layouts[0]->setObjectName("splitDown");
    layouts[1]->setObjectName("splitAcross");
    paneMenu_->addActions(layouts);
    menu.addAction(tr("&Next Pane"), Qt::Key_F6, this, [this] {
        activate(pane((indexOf(active_) + (isAncestorOf(QApplication::focusWidget()) ? 1 : 0)) % count()));
        activeView().setFocus();
    });
}

} // namespace dyadic::ui
