#include "ui/panels/function_bar.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QPointer>
#include <QTabBar>

namespace dyadic::ui {

FunctionBar::FunctionBar(Session& session)
    : QToolBar(tr("Functions")), session_(session), tabs_(new QTabBar), compared_(new QComboBox) {
    setObjectName("functionBar");
    setMovable(false);
    toggleViewAction()->setVisible(false);
    tabs_->setObjectName("functions");
    tabs_->setTabsClosable(true);
    tabs_->setExpanding(false);
    tabs_->setDocumentMode(true);
    compared_->setObjectName("compared");
    compared_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    compared_->setMinimumContentsLength(16);
    auto* label = new QLabel(tr("Compare &with"));
    label->setBuddy(compared_);
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(0, 0, 4, 0);
    layout->addWidget(tabs_, 1);
    layout->addWidget(label);
    layout->addWidget(compared_);
    row->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(row);

    connect(tabs_, &QTabBar::currentChanged, &session, &Session::setCurrent);
    connect(tabs_, &QTabBar::tabBarDoubleClicked, this, &FunctionBar::rename);
    connect(tabs_, &QTabBar::tabCloseRequested, this, &FunctionBar::closeWanted);
    connect(compared_, &QComboBox::activated, this, [this] { session_.setCompared(compared_->currentData().toInt()); });
    connect(&session, &Session::listChanged, this, &FunctionBar::refresh);
    refresh();
}

void FunctionBar::rename() {
    const QPointer document(&session_.current());
    const QString name = QInputDialog::getText(this, tr("Rename"), tr("The function's name in tabs, plots and reports"),
                                               QLineEdit::Normal, document->title())
                             .trimmed();
    if (document && !name.isEmpty()) {
        document->rename(name);
        refresh();
    }
}

void FunctionBar::refresh() {
    constexpr int widestTitle = 220;
    const QSignalBlocker quiet(tabs_);
    while (tabs_->count() != session_.count()) {
        tabs_->count() < session_.count() ? static_cast<void>(tabs_->addTab({})) : tabs_->removeTab(0);
    }
    compared_->clear();
    compared_->addItem(tr("nothing"), -1);
    for (int i = 0; i < session_.count(); ++i) {
        const Document& document = session_.at(i);
        QString title = fontMetrics().elidedText(document.title(), Qt::ElideMiddle, widestTitle);
        if (&document != &session_.current()) {
            compared_->addItem(title, i);
        }
        tabs_->setTabText(i, title.replace("&", "&&") + (document.isModified() ? "*" : ""));
    }
    tabs_->setCurrentIndex(session_.indexOf(&session_.current()));
    compared_->setCurrentIndex(compared_->findData(session_.indexOf(session_.compared())));
    compared_->setEnabled(session_.count() > 1);
}

} // namespace dyadic::ui
