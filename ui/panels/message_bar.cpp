#include "ui/panels/message_bar.h"

#include "ui/qt_text.h"

#include <QBoxLayout>
#include <QToolButton>

namespace dyadic::ui {

MessageBar::MessageBar(QWidget* parent) : QFrame(parent), text_(plainLabel("message")) {
    QPalette colours = palette();
    colours.setColor(QPalette::Window, QColor(0xff, 0xe9, 0xc7));
    colours.setColor(QPalette::WindowText, Qt::black);
    setPalette(colours);
    setAutoFillBackground(true);

    auto* dismiss = new QToolButton;
    dismiss->setText(tr("Dismiss"));
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    auto* layout = new QHBoxLayout(this);
    layout->addWidget(text_, 1);
    layout->addWidget(dismiss);
    hide();
}

void MessageBar::showMessage(const QString& text) {
    text_->setText(text);
    show();
}

} // namespace dyadic::ui
