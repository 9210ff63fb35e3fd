#include "ui/views/spectrum_controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpressionValidator>

namespace dyadic::ui {

SpectrumControls::SpectrumControls(SpectrumKind kind, QWidget* parent)
    : QWidget(parent),
      encoding_(new ChoiceBox<Encoding>("encoding", {"±1", "0/1"})),
      order_(new ChoiceBox<Order>("order", {tr("Natural"), tr("Paley"), tr("Sequency"), tr("By degree")})),
      scale_(new ChoiceBox<Scale>("scale", {tr("Unscaled"), "÷ 2ⁿ", "÷ √2ⁿ"})),
      polarity_(new QLineEdit) {
    polarity_->setObjectName("polarity");
    polarity_->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,13}"), polarity_));
    polarity_->setMaximumWidth(fontMetrics().horizontalAdvance(QString(14, '0')));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    const auto add = [layout](QWidget* field, const QString& tip, bool applies) {
        layout->addWidget(field);
        field->setToolTip(tip);
        field->setAccessibleName(tip);
        field->setVisible(applies);
    };
    const bool isModular = kind == SpectrumKind::reed_muller;
    add(encoding_, tr("Encoding: ±1 turns 0 into +1, and 1 into -1"), !isModular);
    add(order_, tr("Order of the coefficients"), kind == SpectrumKind::walsh);
    add(scale_, tr("Scale"), !isModular);
    add(new QLabel(tr("Polarity")), {}, isModular);
    add(polarity_, tr("Polarity: bit i of this number complements variable i"), isModular);

    for (QComboBox* box : std::initializer_list<QComboBox*>{encoding_, order_, scale_}) {
        connect(box, &QComboBox::currentIndexChanged, this, &SpectrumControls::changed);
    }
    connect(polarity_, &QLineEdit::textChanged, this, &SpectrumControls::changed);
}

void SpectrumControls::applyTo(SpectrumView& view) const {
    view.request.encoding = encoding_->value();
    view.request.order = order_->value();
    view.request.polarity = polarity_->text().toULongLong();
    view.scale = scale_->value();
}

void SpectrumControls::display(const SpectrumView& view, bool isBoolean) {
    const QSignalBlocker quiet(this);
    encoding_->setEnabled(isBoolean);
    encoding_->setValue(view.request.encoding.value_or(default_encoding(view.request.kind)));
    order_->setValue(view.request.order);
    scale_->setValue(view.scale);
    if (polarity_->text().toULongLong() != view.request.polarity || !polarity_->hasFocus()) {
        polarity_->setText(QString::number(view.request.polarity));
    }
}

} // namespace dyadic::ui
