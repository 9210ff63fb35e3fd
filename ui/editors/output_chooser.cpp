#include "ui/editors/output_chooser.h"

#include "ui/qt_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>

namespace dyadic::ui {

OutputChooser::OutputChooser(Session& session)
    : session_(session),
      form_(new QFormLayout(this)),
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

    form_->setContentsMargins(0, 0, 0, 0);
    form_->setVerticalSpacing(2);
    form_->addRow(tr("&Output"), outputs_);
    for (QCheckBox* box : {reduce_, reverse_, dontCares_}) {
        form_->addRow(box);
        connect(box, &QCheckBox::clicked, this, [this] {
            const bool reduce = reduce_->isEnabled() && reduce_->isChecked();
            session_.current().setOutputOptions({reduce, reverse_->isChecked(), dontCares_->isChecked()});
        });
    }
    connect(outputs_, &QComboBox::activated, this, [this](int index) { session_.current().selectOutput(index); });
    connect(&session, &Session::opened, this, &OutputChooser::listOutputs);
    connect(&session, &Session::changed, this, &OutputChooser::refresh);
    connect(&session, &Session::failed, this, &OutputChooser::refresh);
    refresh();
}

void OutputChooser::listOutputs() {
    QStringList names;
    if (const SourcePointer& source = session_.current().source()) {
        for (const std::string& name : source->signature().outputs) {
            names.append(QString::number(names.size()) + ": " + toQt(name));
        }
    }
    outputs_->clear();
    outputs_->addItems(names);
}

void OutputChooser::refresh() {
    const Document& document = session_.current();
    setEnabled(document.function() != nullptr);
    form_->setRowVisible(outputs_, outputs_->count() > 1);
    form_->setRowVisible(dontCares_, document.function() && document.function()->dont_cares);
    if (!document.function()) {
        return;
    }
    const Recipe& recipe = document.recipe();
    const bool wide = is_wide(*document.source());
    outputs_->setPlaceholderText(tr("Component 0x%1").arg(recipe.component, 0, 16));
    outputs_->setCurrentIndex(recipe.component != 0 ? -1 : static_cast<int>(recipe.output));
    reduce_->setChecked(recipe.output_options.reduce || wide);
    reduce_->setEnabled(!wide && document.function()->is_boolean());
    reverse_->setChecked(recipe.output_options.reverse_variables);
    dontCares_->setChecked(recipe.output_options.dont_care_value);
}

} // namespace dyadic::ui
