#include "ui/plots/spectrum_controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpressionValidator>

namespace dyadic::ui {

SpectrumControls::SpectrumControls(SpectrumKind kind, QWidget* parent)
    : QWidget(parent),
      kind_(kind),
      encoding_(new ChoiceBox<Encoding>("encoding", {"±1", "0/1"})),
      order_(new ChoiceBox<Order>("order", {tr("Natural"), tr("Paley"), tr("Sequency"), tr("By degree")})),
      polarity_(new QLineEdit) {
    encoding_->setToolTip(tr("±1 turns 0 into +1, and 1 into -1."));
    polarity_->setObjectName("polarity");
    polarity_->setToolTip(tr("Bit i of this number complements variable i."));
    polarity_->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,13}"), polarity_));
    polarity_->setMaximumWidth(fontMetrics().horizontalAdvance(QString(14, '0')));
    setRequest({kind});

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    const auto add = [layout](const QString& text, QWidget* field, bool applies) {
        auto* label = new QLabel(text);
        label->setBuddy(field);
        for (QWidget* widget : {static_cast<QWidget*>(label), field}) {
            layout->addWidget(widget);
            widget->setVisible(applies);
        }
    };
    add(tr("E&ncoding"), encoding_, kind != SpectrumKind::reed_muller);
    add(tr("Order"), order_, kind == SpectrumKind::walsh);
    add(tr("&Polarity"), polarity_, kind == SpectrumKind::reed_muller);

    connect(encoding_, &QComboBox::currentIndexChanged, this, &SpectrumControls::changed);
    connect(order_, &QComboBox::currentIndexChanged, this, &SpectrumControls::changed);
    connect(polarity_, &QLineEdit::textChanged, this, &SpectrumControls::changed);
}

SpectrumRequest SpectrumControls::request() const {
    return {.kind = kind_,
            .encoding = encoding_->isEnabled() ? std::optional(encoding_->value()) : std::nullopt,
            .order = order_->value(),
            .polarity = polarity_->text().toULongLong()};
}

void SpectrumControls::setRequest(const SpectrumRequest& request) {
    encoding_->setValue(request.encoding.value_or(default_encoding(kind_)));
    order_->setValue(request.order);
    polarity_->setText(QString::number(request.polarity));
}

} // namespace dyadic::ui
