#include "ui/views/view_pane.h"

#include "ui/views/view_catalogue.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace dyadic::ui {

ViewPane::ViewPane(Session& session, const QString& name)
    : session_(session), group_(new QComboBox), tabs_(new QTabBar), stack_(new QStackedWidget), accent_(new QWidget) {
    group_->setObjectName("viewGroup");
    group_->setAccessibleName(tr("Group of views"));
    for (const ViewKind& kind : viewCatalogue()) {
        if (group_->findText(kind.group) < 0) {
            group_->addItem(kind.group, kind.name);
        }
    }
    tabs_->setObjectName("viewTabs");
    tabs_->setExpanding(false);
    tabs_->setDocumentMode(true);
    tabs_->setElideMode(Qt::ElideRight);
    accent_->setFixedHeight(2);
    accent_->setBackgroundRole(QPalette::Highlight);
    auto* more = new QToolButton;
    more->setText("⋯");
    more->setToolTip(tr("Export, copy or split"));
    more->setAutoRaise(true);

    auto* header = new QHBoxLayout;
    header->setContentsMargins(4, 2, 4, 0);
    header->setSpacing(4);
    header->addWidget(group_);
    header->addWidget(tabs_, 1);
    header->addWidget(more);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(accent_);
    layout->addLayout(header);
    layout->addWidget(stack_, 1);

    connect(group_, &QComboBox::activated, this, [this] { showView(group_->currentData().toString()); });
    connect(tabs_, &QTabBar::currentChanged, this, [this](int tab) { showView(tabs_->tabData(tab).toString()); });
    connect(more, &QToolButton::clicked, this, [this, more] {
        Q_EMIT used();
        Q_EMIT menuWanted(more->mapToGlobal(more->rect().bottomLeft()));
    });
    showView(name);
}

View& ViewPane::view() const {
    return *static_cast<View*>(stack_->currentWidget());
}

void ViewPane::setAccented(bool accented) {
    accent_->setAutoFillBackground(accented);
    accent_->update();
}

void ViewPane::showView(const QString& name) {
    const auto found = std::ranges::find(viewCatalogue(), name, &ViewKind::name);
    const ViewKind& kind = found != viewCatalogue().end() ? *found : viewCatalogue().front();
    const QSignalBlocker quiet(tabs_);
    if (tabs_->count() == 0 || view().property("group") != kind.group) {
        while (tabs_->count() > 0) {
            tabs_->removeTab(0);
        }
        for (const ViewKind& other : viewCatalogue()) {
            if (other.group == kind.group) {
                tabs_->setTabData(tabs_->addTab(other.title), other.name);
            }
        }
    }
    for (int tab = 0; tab < tabs_->count(); ++tab) {
        if (tabs_->tabData(tab) == kind.name) {
            tabs_->setCurrentIndex(tab);
        }
    }
    group_->setCurrentText(kind.group);
    group_->setItemData(group_->currentIndex(), kind.name); // a group opens on its last view

    auto* wanted = stack_->findChild<View*>(kind.name, Qt::FindDirectChildrenOnly);
    if (wanted == nullptr) {
        wanted = kind.make(session_);
        wanted->setObjectName(kind.name);
        wanted->setProperty("group", kind.group);
        connect(wanted, &View::stateChanged, this, &ViewPane::stateChanged);
        stack_->addWidget(wanted);
    }
    stack_->setCurrentWidget(wanted);
    Q_EMIT used();
    Q_EMIT stateChanged();
}

} // namespace dyadic::ui
