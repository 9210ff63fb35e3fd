#include "ui/editors/output_chooser.h"

#include "ui/qt_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>

namespace dyadic::ui {

OutputChooser::OutputChooser(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      outputs_(new QComboBox),
      reduce_(new QCheckBox(tr("Only variables that &matter"))),
      reverse_(new QCheckBox(tr("First variable on &top"))),
      dontCares_(new QCheckBox(tr("&Don't-cares count as 1"))) {
    outputs_->setObjectName("outputs");
    outputs_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    reduce_->setObjectName("reduce");
    reverse_->setObjectName("reverse");
    reverse_->setToolTip(tr("The first variable is the highest bit of the index, not the lowest."));
    dontCares_->setObjectName("dontCares");

    auto* layout = new QFormLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setVerticalSpacing(2);
    layout->addRow(tr("&Output"), outputs_);
    for (QCheckBox* box : {reduce_, reverse_, dontCares_}) {
        layout->addRow(box);
        connect(box, &QCheckBox::clicked, this, [this] {
            const bool reduce = reduce_->isEnabled() && reduce_->isChecked();
            document_.setOutputOptions({reduce, reverse_->isChecked(), dontCares_->isChecked()});
        });
    }
    connect(outputs_, &QComboBox::activated, this, [this](int index) { document_.selectOutput(index); });
    connect(&document, &Document::opened, this, &OutputChooser::listOutputs);
    connect(&document, &Document::changed, this, &OutputChooser::refresh);
    connect(&document, &Document::failed, this, &OutputChooser::refresh);
    refresh();
}

void OutputChooser::listOutputs() {
    QStringList names;
    for (const std::string& name : document_.source()->signature().outputs) {
        names.append(QString::number(names.size()) + ": " + toQt(name));
    }
    outputs_->clear();
    outputs_->addItems(names);
}

void OutputChooser::refresh() {
    setEnabled(document_.function() != nullptr);
    if (!document_.function()) {
        return;
    }
    const OutputOptions& options = document_.recipe().output_options;
    const bool wide = is_wide(*document_.source());
    outputs_->setCurrentIndex(static_cast<int>(document_.recipe().output));
    outputs_->setEnabled(outputs_->count() > 1);
    reduce_->setChecked(options.reduce || wide);
    reduce_->setEnabled(!wide && document_.function()->is_boolean());
    reverse_->setChecked(options.reverse_variables);
    dontCares_->setChecked(options.dont_care_value);
    dontCares_->setEnabled(document_.function()->dont_cares.has_value());
}

} // namespace dyadic::ui
