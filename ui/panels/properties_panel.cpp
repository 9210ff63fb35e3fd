#include "ui/panels/properties_panel.h"

#include "engine/analysis/meaning.h"
#include "engine/analysis/properties.h"
#include "engine/analysis/sbox/sbox_report.h"
#include "ui/panels/figure_group.h"
#include "ui/panels/witness_link.h"
#include "ui/qt_text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QScrollArea>

namespace dyadic::ui {
namespace {

/// The leading ones, and then the others in their own order.
std::vector<FigureInfo> inOrder(std::vector<std::string_view> leading, const std::vector<std::string_view>& all,
                                const FigureInfo& (*info)(std::string_view)) {
    for (const std::string_view name : all) {
        if (std::ranges::count(leading, name) == 0) {
            leading.push_back(name);
        }
    }
    std::vector<FigureInfo> figures(leading.size());
    std::ranges::transform(leading, figures.begin(), info);
    return figures;
}

std::string valueText(const Figure& figure) {
    if (figure.name != "best_approximations") {
        return "Value: " + shortened(format_value(figure.value));
    }
    std::vector<std::string> lines;
    for (const Json& entry : figure.value) {
        lines.push_back("f = " + entry.at("formula").get<std::string>() + " on " + percentage(entry.at("probability")));
    }
    return joined(lines, "\n");
}

/// A cell of an S-box's table is in hex, as the table's axes are.
QString witnessText(Json witness) {
    for (const char* key : {"a", "b"}) {
        if (witness.contains(key)) {
            witness[key] = "0x" + QString::number(witness[key].get<std::uint64_t>(), 16).toStdString();
        }
    }
    return toQt(shortened(format_value(witness)));
}

QString completionText(bool hasDontCares, const Document& document) {
    return hasDontCares ? PropertiesPanel::tr("; don't-cares as %1")
                              .arg(document.recipe().output_options.dont_care_value ? 1 : 0)
                        : QString();
}

FigureGroup::Source functionFigures(const FunctionPointer& function, const std::shared_ptr<SpectrumCache>& cache) {
    return [function, cache](Worker& worker, const std::vector<std::string>& names) {
        std::vector<Figure> figures;
        cache->analyse(worker, function, [&](FunctionAnalysis& analysis) {
            figures = compute_properties(analysis, function->variables, {.names = names});
        });
        return figures;
    };
}

FigureGroup::Source boxFigures(const SourcePointer& source, const OutputOptions& options) {
    return [source, options](Worker& worker, const std::vector<std::string>& names) {
        const SBox box = make_sbox(*source, all_outputs(*source), options, worker.job.part(0, 0));
        std::vector<Figure> figures;
        worker.compute(sbox_workload(box.inputs, box.outputs), [&](Backend& backend) {
            figures = sbox_report(backend, box, names, worker.settings.algorithm, worker.job);
        });
        return figures;
    };
}

} // namespace

PropertiesPanel::PropertiesPanel(Session& session)
    : session_(session),
      tree_(new QTreeWidget),
      box_(new FigureGroup(
          *tree_,
          inOrder({"nonlinearity", "differential_uniformity", "boomerang_uniformity", "linearity", "max_degree"},
                  sbox_figure_names(), sbox_figure_info),
          session.runner())),
      function_(new FigureGroup(
          *tree_,
          inOrder({"weight", "is_balanced", "degree", "nonlinearity", "best_approximations", "correlation_immunity",
                   "resiliency", "algebraic_immunity", "absolute_indicator", "total_influence", "best_polarity"},
                  property_names(), property_info),
          session.runner())),
      details_(plainLabel("details")),
      follow_(new QPushButton) {
    tree_->setObjectName("figures");
    tree_->setAccessibleName(tr("Figures"));
    tree_->setColumnCount(2);
    tree_->setHeaderHidden(true);
    tree_->setIndentation(0);
    tree_->setUniformRowHeights(true);
    tree_->setAlternatingRowColors(true);
    tree_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    tree_->setColumnWidth(0, fontMetrics().horizontalAdvance(tr("Differential uniformity")) + 14);
    tree_->header()->setDefaultSectionSize(tree_->columnWidth(0));
    tree_->setColumnWidth(1, 1);
    setFocusProxy(tree_);
    details_->setAlignment(Qt::AlignTop);
    follow_->setObjectName("follow");
    auto* below = new QScrollArea;
    below->setWidget(details_);
    below->setWidgetResizable(true);
    below->setFrameShape(QFrame::NoFrame);
    below->setFixedHeight(7 * fontMetrics().lineSpacing());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 4, 0);
    layout->addWidget(tree_, 1);
    layout->addWidget(below);
    layout->addWidget(follow_);

    connect(tree_, &QTreeWidget::currentItemChanged, this, &PropertiesPanel::explain);
    connect(tree_, &QTreeWidget::itemActivated, this, &PropertiesPanel::follow);
    connect(tree_, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item, int column) {
        if (column == 1 && item->font(1).underline()) {
            follow();
        }
    });
    connect(follow_, &QPushButton::clicked, this, &PropertiesPanel::follow);
    connect(box_, &FigureGroup::changed, this, &PropertiesPanel::explain);
    connect(function_, &FigureGroup::changed, this, &PropertiesPanel::explain);
    connect(&session, &Session::lateChanged, this, &QWidget::setDisabled);
    connect(&session, &Session::switched, this, [this] { tree_->setCurrentItem(nullptr); });
    connect(&session, &Session::changed, this, &PropertiesPanel::refresh);
    connect(&session.runner(), &JobRunner::settingsChanged, this, &PropertiesPanel::recompute);
    explain();
}

void PropertiesPanel::showEvent(QShowEvent* /*event*/) {
    if (isStale_) {
        recompute();
    }
}

void PropertiesPanel::recompute() {
    boxOutputs_ = {};
    refresh();
}

void PropertiesPanel::refresh() {
    const FunctionPointer function = session_.function();
    isStale_ = !isVisible();
    if (isStale_ || !function || !function->is_boolean()) {
        boxOutputs_ = {};
        box_->reset({}, {});
        function_->reset({}, {});
        return;
    }
    function_->heading().setText(
        0, tr("%1, of %2").arg(toQt(function->name), toQt(counted(function->variables.size(), "variable"))) +
               completionText(function->dont_cares || function->before_reduction.dont_cares != 0, session_.current()));
    function_->reset(functionFigures(function, session_.cache()), quick_properties(function->variable_count()));
    refreshBox();
}

void PropertiesPanel::refreshBox() {
    constexpr std::size_t mostQuickBits = 10;
    const Document& document = session_.current();
    if (boxOutputs_.holdsFor(document)) {
        return;
    }
    boxOutputs_ = OutputsMemo(document);
    const std::size_t inputs = document.source()->signature().inputs.size();
    const std::size_t outputs = document.source()->signature().outputs.size();
    const std::vector<std::string_view> all = sbox_figure_names();
    box_->heading().setText(0, tr("S-box, from %1 to %2 bits").arg(inputs).arg(outputs) +
                                   completionText(document.hasDontCares(), document));
    box_->reset(document.isSBox() ? boxFigures(document.source(), document.recipe().output_options)
                                  : FigureGroup::Source(),
                std::max(inputs, outputs) <= mostQuickBits ? std::vector<std::string>(all.begin(), all.end())
                                                           : std::vector<std::string>());
}

QString PropertiesPanel::aboutFunction() const {
    const FunctionPointer& function = session_.function();
    if (!function) {
        return tr("No function is open.");
    }
    std::vector<std::string> lines = session_.current().source()->signature().notes;
    lines.insert(lines.end(), function->notes.begin(), function->notes.end());
    return (function->is_boolean() ? tr("Choose a figure to see what it means.")
                                   : tr("These figures belong to Boolean functions, and this is a vector.")) +
           "\n\n" + toQt(joined(lines, "\n\n"));
}

void PropertiesPanel::explain() {
    const FigureGroup::Row* row = function_->rowOf(tree_->currentItem());
    row = row != nullptr ? row : box_->rowOf(tree_->currentItem());
    follow_->setText(row != nullptr && !row->figure ? tr("Com&pute") : tr("Show in &Plot"));
    if (row == nullptr) {
        details_->setText(aboutFunction());
        follow_->setEnabled(false);
        return;
    }
    QStringList lines{toQt(row->info.explanation), row->problem};
    if (const std::optional<Figure>& figure = row->figure) {
        lines.append(toQt(figure->refusal.empty() ? valueText(*figure) : figure->refusal));
        lines.append(figure->witness.is_null() ? QString() : tr("Witness: ") + witnessText(figure->witness));
        follow_->setEnabled(!witnessLink(*figure, *session_.function()).view.isEmpty());
    } else {
        follow_->setEnabled(!row->isBusy);
    }
    lines.removeAll(QString());
    details_->setText(lines.join('\n'));
}

void PropertiesPanel::follow() {
    for (FigureGroup* group : {box_, function_}) {
        const FigureGroup::Row* row = group->rowOf(tree_->currentItem());
        if (row == nullptr || !follow_->isEnabled()) {
            continue;
        }
        if (const std::optional<Figure>& figure = row->figure) {
            const WitnessLink link = witnessLink(*figure, *session_.function());
            session_.current().setMarks(link.marks);
            session_.reveal(link.view);
        } else {
            group->request({std::string(row->info.name)});
        }
    }
}

} // namespace dyadic::ui
