#include "ui/panels/message_bar.h"

#include "ui/qt_text.h"

#include <QBoxLayout>
#include <QToolButton>

namespace dyadic::ui {

MessageBar::MessageBar(QWidget* parent) : QFrame(parent), text_(plainLabel("message")), options_(new QToolButton) {
    QPalette colours = palette();
    colours.setColor(QPalette::Window, QColor(0xff, 0xe9, 0xc7));
    colours.setColor(QPalette::WindowText, Qt::black);
    setPalette(colours);
    setAutoFillBackground(true);

    options_->setText(tr("Import Options…"));
    connect(options_, &QToolButton::clicked, this, &MessageBar::importOptionsWanted);
    auto* dismiss = new QToolButton;
    dismiss->setText(tr("Dismiss"));
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    auto* layout = new QHBoxLayout(this);
    layout->addWidget(text_, 1);
    layout->addWidget(options_);
    layout->addWidget(dismiss);
    hide();
}

void MessageBar::showMessage(const QString& text) {
    text_->setText(text);
    options_->hide();
    show();
}

void MessageBar::showImportMessage(const QString& text) {
    showMessage(text);
    options_->show();
}

} // namespace dyadic::ui
