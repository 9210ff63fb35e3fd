#include "ui/panels/properties_panel.h"

#include "engine/analysis/properties.h"
#include "ui/qt_text.h"

#include <QBoxLayout>

namespace dyadic::ui {
namespace {

/// The figures that cost little beside the Walsh spectrum.
std::vector<std::string> shownFigures() {
    return {"weight",     "degree",  "nonlinearity",    "correlation_immunity",
            "resiliency", "is_bent", "total_influence", "first_order_walsh"};
}

} // namespace

PropertiesPanel::PropertiesPanel(Document& document, JobRunner& runner, QWidget* parent)
    : QScrollArea(parent),
      document_(document),
      variables_(plainLabel("variables")),
      dontCares_(plainLabel("dontCareCount")),
      message_(plainLabel("propertiesMessage")),
      notes_(plainLabel("notes")),
      job_(runner, Lane::device) {
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setSpacing(2);
    QFont bold = font();
    bold.setBold(true);
    const auto addRow = [&](const QString& title, const QString& explanation, QLabel* value) {
        auto* heading = new QLabel(title);
        heading->setFont(bold);
        for (QLabel* label : {heading, value}) {
            label->setToolTip(explanation);
            layout->addWidget(label);
        }
        layout->addSpacing(6);
    };
    addRow(tr("Variables"), tr("From the lowest bit of the index to the highest."), variables_);
    addRow(tr("Don't-cares"), tr("The number of points whose value is left open."), dontCares_);
    for (const std::string& name : shownFigures()) {
        const PropertyInfo& info = property_info(name);
        addRow(toQt(info.label), toQt(info.explanation), values_[name] = plainLabel(toQt(name)));
    }
    layout->addWidget(message_);
    layout->addWidget(notes_);
    layout->addStretch();
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    connect(&document, &Document::changed, this, &PropertiesPanel::recompute);
    connect(&runner, &JobRunner::settingsChanged, this, &PropertiesPanel::recompute);
}

void PropertiesPanel::showFunction(const Function& function) {
    variables_->setText(toQt(std::to_string(function.variable_count()) + (function.variables.empty() ? "" : ": ") +
                             joined(function.variables, " ")));
    std::vector<std::string> notes = document_.source()->signature().notes;
    notes.insert(notes.end(), function.notes.begin(), function.notes.end());
    notes_->setText(toQt(joined(notes, "\n\n")));
}

void PropertiesPanel::showState(const QString& placeholder, const QString& message) {
    dontCares_->setText(placeholder);
    for (const auto& [property, label] : values_) {
        label->setText(placeholder);
    }
    message_->setText(message);
    message_->setVisible(!message.isEmpty());
}

void PropertiesPanel::recompute() {
    const std::shared_ptr<const Function> function = document_.function();
    if (!function) {
        return;
    }
    showFunction(*function);
    showState("…", {});
    const auto work = [this, function](Worker& worker) {
        const PropertyRequest request{.names = shownFigures(), .algorithm = worker.settings.algorithm};
        std::vector<Figure> figures;
        worker.compute(properties_workload(request, function->variable_count()), [&](Backend& backend) {
            figures = compute_properties(backend, *function, request, worker.job);
        });
        return [this, figures, open = function->dont_cares ? weight(*function->dont_cares) : 0] {
            dontCares_->setText(QString::number(open));
            for (const Figure& figure : figures) {
                values_[figure.name]->setText(
                    toQt(figure.refusal.empty() ? format_value(figure.value) : figure.refusal));
            }
        };
    };
    job_.start(tr("Properties"), work, [this, isBoolean = function->is_boolean()](const JobFailure& failure) {
        showState("–",
                  isBoolean ? failure.message : tr("These figures belong to Boolean functions, and this is a vector."));
    });
}

} // namespace dyadic::ui
